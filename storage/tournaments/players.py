"""A tournament's player is a person or a computer, and one series of ids covers both."""

from engine.tournament import FIRST_COMPUTER, PlayerId, is_computer

PLAYER = f"coalesce(person_id, {FIRST_COMPUTER} + computer)"  # SQL for a row's player.
REGISTRANT = f"coalesce(registered_id, {FIRST_COMPUTER} + computer)"  # Before any substitute.


def player_columns(player: PlayerId) -> tuple[int | None, int | None]:
    """Returns a row's `person_id` and `computer`."""
    return (None, player - FIRST_COMPUTER) if is_computer(player) else (player, None)
