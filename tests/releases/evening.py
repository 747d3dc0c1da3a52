"""Who is in the fixtures. The playground numbers people as they come, so the order is fixed."""

from tests.support.night import Night


def cast(club):
    """A tournament's three pairs, and two friends in another group."""
    night = Night(club, pairs=3)
    friends = [club.person(name) for name in ("Ida", "Nora")]
    return night, friends, club.group(friends, "Circolo")
