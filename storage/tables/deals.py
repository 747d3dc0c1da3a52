"""A deal is stored as its deck and its moves; its state is their replay."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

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
        ((dealer, deck, salt, doubled, moves),) = await self._run(
            """SELECT dealer, deck, salt, doubled, (
                SELECT group_concat(card, ' ') FROM (
                    SELECT card FROM moves WHERE table_id = :table AND deal = :deal ORDER BY move
                )
            ) FROM deals WHERE table_id = :table AND number = :deal""",
            {"table": table.id, "deal": number},
        )
        start = (deck, table.players, dealer, table.options, table.auction_options, bool(doubled))
        deal = _replay(*start).after(moves or "")
        if table.has_signals and not deal.is_over:
            deal = deal.with_signals(*await self._signals(table))
        return StoredDeal(deal, salt)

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
        await self._run(
            "INSERT INTO deals VALUES (?, ?, ?, ?, ?, ?)",
            (table.id, table.deal_number, deal.dealer, spell(deal.deck), salt, deal.doubled),
        )

    async def take_back(self, table: Table) -> None:
        """Removes the latest deal, in which no card may have been played."""
        await self._run(
            "DELETE FROM deals WHERE table_id = ? AND number = ?", (table.id, table.deal_number)
        )

    async def add_move(self, table: Table, number: int, move: Move, by_computer: bool) -> None:
        self.cards_added += isinstance(move, Card)
        await self._run(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?)",
            (table.id, table.deal_number, number, str(move), by_computer),
        )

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

    async def _signals(self, table: Table) -> list[SentSignal]:
        rows = await self._run(
            "SELECT seat, move, signal FROM signals WHERE table_id = ? ORDER BY id", (table.id,)
        )
        return [SentSignal(seat, move, Signal(signal)) for seat, move, signal in rows]


class _Replay:
    """One deal as it was last read, so that a busy table replays only its newest move."""

    def __init__(self, deck: str, *rules: Any) -> None:
        self._start = self._deal = Deal.start(parse_cards(deck), *rules)
        self._moves = ""

    def after(self, moves: str) -> Deal:
        if moves != self._moves:
            goes_on = moves.startswith(f"{self._moves} ")
            deal, rest = (
                (self._deal, moves[len(self._moves) :]) if goes_on else (self._start, moves)
            )
            self._deal, self._moves = deal.after([_parse_move(m) for m in rest.split()]), moves
        return self._deal


_replay = lru_cache(maxsize=4096)(_Replay)  # More deals than a core has in play, or none would hit.
_parse_move = cache(parse_move)
