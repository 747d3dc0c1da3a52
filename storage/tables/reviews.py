"""What the coach has been asked, and what it found."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from engine.moves import parse_move
from engine.players.coach import Mistake
from storage.sql import Store


@dataclass(frozen=True, slots=True)
class Review:
    id: int
    person_id: int
    table_id: int
    deal: int
    asked_at: float
    mistakes: tuple[Mistake, ...] | None  # None until the coach has answered.


class Reviews(Store):
    async def find(self, review_id: int) -> Review | None:
        return await self._load("id = ?", review_id)

    async def of_deal(self, person_id: int, table_id: int, deal: int) -> Review | None:
        return await self._load(
            "person_id = ? AND table_id = ? AND deal = ?", person_id, table_id, deal
        )

    async def awaited_by(self, person_id: int) -> Review | None:
        return await self._load("person_id = ? AND mistakes IS NULL", person_id)

    async def add(self, person_id: int, table_id: int, deal: int, now: float) -> int:
        return await self._insert(
            "reviews", {"person_id": person_id, "table_id": table_id, "deal": deal, "asked_at": now}
        )

    async def answer(self, review: Review, mistakes: Sequence[Mistake]) -> None:
        stored = [(m.trick, str(m.played), str(m.better), m.cost) for m in mistakes]
        await self._update("reviews", {"id": review.id, "mistakes": json.dumps(stored)})

    async def remove(self, review: Review) -> None:
        await self._run("DELETE FROM reviews WHERE id = ?", (review.id,))

    async def computer_moves(self, table_id: int, deal: int) -> set[int]:
        return await self._set(
            "SELECT move FROM moves WHERE table_id = ? AND deal = ? AND by_computer",
            (table_id, deal),
        )

    async def _load(self, condition: str, *parameters: int) -> Review | None:
        row = await self._first(f"SELECT * FROM reviews WHERE {condition}", parameters)
        if row is None:
            return None
        if row["mistakes"] is not None:
            row["mistakes"] = tuple(
                Mistake(trick, parse_move(played), parse_move(better), cost)
                for trick, played, better, cost in json.loads(row["mistakes"])
            )
        return Review(**row)
