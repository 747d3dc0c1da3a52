"""Every entry that was ever made in a tournament, with its status and whether it is paid."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum

from storage.sql import Store
from storage.tournaments.players import FIRST_COMPUTER, PLAYER


class EntryStatus(StrEnum):
    ENTERED = "entered"
    WITHDRAWN = "withdrawn"
    STRUCK_OFF = "struck_off"  # By an undo.
    REINSTATED = "reinstated"  # A later entry continues it, and has taken over its account.
    TAKEN_BACK = "taken_back"  # With a list that was a mistake. The books leave it out.


@dataclass(frozen=True, slots=True)
class Account:
    """An entry as the organiser's books have it. One that schema 4 deleted has no players."""

    made_at: float
    paid: bool
    status: EntryStatus
    removed: bool  # It has given up its place, so the bracket no longer has it.
    players: tuple[int, ...]
    registered: tuple[int, ...]


class Accounts(Store):
    async def of(self, tournament_id: int) -> dict[int, Account]:
        """By entry, oldest first."""
        players = defaultdict[int, tuple[int, ...]](tuple)
        registered = defaultdict[int, tuple[int, ...]](tuple)
        for entry, player, registrant in await self._run(
            f"""SELECT entry_id, {PLAYER}, coalesce(registered_id, {FIRST_COMPUTER} + computer)
            FROM entry_players WHERE tournament_id = ? ORDER BY entry_id, position""",
            (tournament_id,),
        ):
            players[entry] += (player,)
            registered[entry] += (registrant,)
        rows = await self._run(
            """SELECT id, made_at, paid, status, removed FROM entries
            WHERE tournament_id = ? AND status NOT IN (?, ?) ORDER BY made_at, id""",
            (tournament_id, EntryStatus.REINSTATED, EntryStatus.TAKEN_BACK),
        )
        return {
            n: Account(at, bool(paid), EntryStatus(status), bool(gone), players[n], registered[n])
            for n, at, paid, status, gone in rows
        }

    async def set_paid(self, tournament_id: int, entry: int, *, paid: bool) -> None:
        await self._run(
            "UPDATE entries SET paid = ? WHERE tournament_id = ? AND id = ?",
            (paid, tournament_id, entry),
        )

    async def set_status(self, tournament_id: int, entry: int, status: EntryStatus) -> None:
        await self._run(
            "UPDATE entries SET status = ? WHERE tournament_id = ? AND id = ?",
            (status, tournament_id, entry),
        )

    async def carry_over(self, tournament_id: int, old: int, new: int) -> None:
        """Gives a new entry the time, the payment and the substitutions of the one it restores."""
        keys = {"tournament": tournament_id, "old": old, "new": new}
        for sql in (
            """UPDATE entries SET (made_at, paid) = (
                SELECT made_at, paid FROM entries WHERE tournament_id = :tournament AND id = :old
            ) WHERE tournament_id = :tournament AND id = :new""",
            "UPDATE entries SET paid = 0 WHERE tournament_id = :tournament AND id = :old",
            """UPDATE substitutions SET entry_id = :new
            WHERE tournament_id = :tournament AND entry_id = :old""",
        ):
            await self._run(sql, keys)
        await self.set_status(tournament_id, old, EntryStatus.REINSTATED)
