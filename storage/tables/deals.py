"""A deal is stored as its deck and its moves; its state is their replay."""

from dataclasses import dataclass, field, replace

from engine.cards import Card, parse_cards, spell
from engine.deal import Deal
from engine.fingerprint import fingerprint
from engine.moves import Move, parse_move
from engine.signals import SentSignal, Signal
from engine.view import PublicView, SeatView, public_view, seat_view
from storage.sql import Store
from storage.tables.tables import Table


@dataclass(frozen=True, slots=True)
class StoredDeal:
    deal: Deal
    salt: str = field(repr=False)

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.deal.deck, self.salt)


class Deals(Store):
    cards_added = 0  # In this transaction, for the metrics.

    async def get(self, table: Table, number: int) -> StoredDeal:
        """Hidden cards and all. A screen asks for a view instead."""
        stored: StoredDeal | None = self._memory.deals.values.get((table.id, number))
        if stored is None:
            stored = await self._replay(table, number)
            self._memory.deals.put((table.id, number), stored)
        if table.has_signals and not stored.deal.is_over:
            return StoredDeal(stored.deal.with_signals(*await self._signals(table)), stored.salt)
        return stored

    async def latest(self, table: Table) -> Deal:
        return (await self.get(table, table.deal_number)).deal

    async def seen_from(self, table: Table, seat: int) -> tuple[SeatView, str]:
        """The latest deal as that seat sees it, and its fingerprint."""
        stored = await self.get(table, table.deal_number)
        return seat_view(stored.deal, seat), stored.fingerprint

    async def seen_by_all(self, table: Table) -> tuple[PublicView, str]:
        stored = await self.get(table, table.deal_number)
        return public_view(stored.deal), stored.fingerprint

    async def last_finished(self, table: Table) -> PublicView | None:
        """How the latest finished deal ended, as all saw it."""
        if not table.finished_deals:
            return None
        return public_view((await self.get(table, table.finished_deals)).deal)

    async def add(self, table: Table, deal: Deal, salt: str) -> None:
        self._run_known(
            "INSERT INTO deals VALUES (?, ?, ?, ?, ?, ?)",
            (table.id, table.deal_number, deal.dealer, spell(deal.deck), salt, deal.doubled),
        )

    async def take_back(self, table: Table) -> None:
        """Removes the latest deal, in which no card may have been played."""
        self._memory.deals.forget((table.id, table.deal_number))
        self._run_known(
            "DELETE FROM deals WHERE table_id = ? AND number = ?", (table.id, table.deal_number)
        )

    async def add_move(self, table: Table, move: Move, by_computer: bool) -> Deal:
        """Makes the next move of the latest deal, and returns that deal. The rules may refuse."""
        stored = await self.get(table, table.deal_number)
        deal = stored.deal.after([move])
        self._run_known(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?)",
            (table.id, table.deal_number, stored.deal.move, str(move), by_computer),
        )
        self.cards_added += isinstance(move, Card)
        bare = replace(deal, signals=()) if deal.signals else deal
        self._memory.deals.put((table.id, table.deal_number), StoredDeal(bare, stored.salt))
        return deal

    async def add_signal(self, table: Table, sent: SentSignal) -> None:
        await self._run(
            "INSERT INTO signals (table_id, seat, move, signal) VALUES (?, ?, ?, ?)",
            (table.id, sent.seat, sent.move, sent.signal),
        )

    async def forget_signals(self, table: Table) -> None:
        await self._run("DELETE FROM signals WHERE table_id = ?", (table.id,))

    async def file_signals(self, table: Table) -> None:
        """Keeps those of the deal that has just ended, for its reviews."""
        await self._run(
            """INSERT INTO past_signals SELECT table_id, ?, id, seat, move, signal FROM signals
            WHERE table_id = ?""",
            (table.deal_number, table.id),
        )
        await self.forget_signals(table)

    async def past_signals(self, table: Table, deal: int) -> list[SentSignal]:
        rows = await self._run(
            """SELECT seat, move, signal FROM past_signals WHERE table_id = ? AND deal = ?
            ORDER BY number""",
            (table.id, deal),
        )
        return [SentSignal(seat, move, Signal(signal)) for seat, move, signal in rows]

    async def has_card_by_a_person(self, table: Table) -> bool:
        return bool(
            await self._value(
                "SELECT 1 FROM moves WHERE table_id = ? AND NOT by_computer LIMIT 1", (table.id,)
            )
        )

    async def _replay(self, table: Table, number: int) -> StoredDeal:
        ((dealer, deck, salt, doubled, moves),) = await self._run(
            """SELECT dealer, deck, salt, doubled, (
                SELECT group_concat(card, ' ') FROM (
                    SELECT card FROM moves WHERE table_id = :table AND deal = :deal ORDER BY move
                )
            ) FROM deals WHERE table_id = :table AND number = :deal""",
            {"table": table.id, "deal": number},
        )
        rules = table.options, table.auction_options, bool(doubled)
        start = Deal.start(parse_cards(deck), table.players, dealer, *rules)
        return StoredDeal(start.after(map(parse_move, (moves or "").split())), salt)

    async def _signals(self, table: Table) -> list[SentSignal]:
        rows = await self._run(
            "SELECT seat, move, signal FROM signals WHERE table_id = ? ORDER BY id", (table.id,)
        )
        return [SentSignal(seat, move, Signal(signal)) for seat, move, signal in rows]
