"""A tournament's player is a person or a computer, and one series of ids covers both."""

from engine.tournament import PlayerId

FIRST_COMPUTER = 1 << 60  # Computer players are numbered from here, past any id of Telegram's.
PLAYER = f"coalesce(person_id, {FIRST_COMPUTER} + computer)"  # SQL for a row's player.


def is_computer(player: PlayerId) -> bool:
    return player >= FIRST_COMPUTER


def player_columns(player: PlayerId) -> tuple[int | None, int | None]:
    """Returns a row's `person_id` and `computer`."""
    return (None, player - FIRST_COMPUTER) if is_computer(player) else (player, None)
