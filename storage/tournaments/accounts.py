"""Every entry that was ever made in a tournament, with its status, its fee and its payment."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum

from engine.tournament import is_computer
from storage.sql import Store
from storage.tournaments.players import PLAYER, REGISTRANT


class EntryStatus(StrEnum):
    ENTERED = "entered"
    WITHDRAWN = "withdrawn"
    STRUCK_OFF = "struck_off"  # By an undo.
    LEFT_OUT = "left_out"  # It was not there when check-in ended.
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
    fee: int  # In hundredths: what it has paid, or else what it is to pay.
    currency: str
    paid_at: float | None
    taker_id: int | None  # The organiser who took the payment.

    @property
    def has_left(self) -> bool:
        return self.removed or self.status is EntryStatus.WITHDRAWN

    @property
    def is_charged(self) -> bool:
        """Whether it has to pay: it has not left, and is not made of computer players."""
        return not self.has_left and not all(map(is_computer, self.players))


class Accounts(Store):
    async def of(self, tournament_id: int) -> dict[int, Account]:
        """Returns the tournament's accounts by entry, oldest first."""
        players = defaultdict[int, tuple[int, ...]](tuple)
        registered = defaultdict[int, tuple[int, ...]](tuple)
        for entry, player, registrant in await self._run(
            f"""SELECT entry_id, {PLAYER}, {REGISTRANT}
            FROM entry_players WHERE tournament_id = ? ORDER BY entry_id, position""",
            (tournament_id,),
        ):
            players[entry] += (player,)
            registered[entry] += (registrant,)
        rows = await self._run(
            """SELECT id, made_at, paid, status, removed, fee, currency, paid_at, taker_id
            FROM entries
            WHERE tournament_id = ? AND status NOT IN (?, ?) ORDER BY made_at, id""",
            (tournament_id, EntryStatus.REINSTATED, EntryStatus.TAKEN_BACK),
        )
        return {
            n: Account(
                at, bool(paid), EntryStatus(status), bool(gone), players[n], registered[n], *payment
            )
            for n, at, paid, status, gone, *payment in rows
        }

    async def set_payment(
        self, tournament_id: int, entry: int, at: float | None = None, taker_id: int | None = None
    ) -> None:
        """Records that the entry paid its fee then or, with no time, that it has not paid."""
        await self._run(
            """UPDATE entries SET paid = ?1 NOT NULL, paid_at = ?1, taker_id = ?2
            WHERE tournament_id = ?3 AND id = ?4""",
            (at, taker_id, tournament_id, entry),
        )

    async def change_fee(self, tournament_id: int, old: int, new: int, currency: str) -> None:
        """Gives the new fee to every entry that has the old amount."""
        await self._run(
            "UPDATE entries SET fee = ?, currency = ? WHERE tournament_id = ? AND fee = ?",
            (new, currency, tournament_id, old),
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
            """UPDATE entries SET (made_at, paid, fee, currency, paid_at, taker_id) = (
                SELECT made_at, paid, fee, currency, paid_at, taker_id FROM entries
                WHERE tournament_id = :tournament AND id = :old
            ) WHERE tournament_id = :tournament AND id = :new""",
            """UPDATE entries SET paid = 0, paid_at = NULL, taker_id = NULL
            WHERE tournament_id = :tournament AND id = :old""",
            """UPDATE substitutions SET entry_id = :new
            WHERE tournament_id = :tournament AND entry_id = :old""",
        ):
            await self._run(sql, keys)
        await self.set_status(tournament_id, old, EntryStatus.REINSTATED)
