"""The people around a tournament: players, would-be players and organisers."""

from storage.people import Person
from storage.sql import Store


class Follower(Person):
    organises: bool = False
    gone_home: bool = False  # They have said that they will not enter again.


class Followers(Store):
    async def add(self, tournament_id: int, person_id: int, *, organises: bool = False) -> None:
        await self._run(
            """INSERT INTO followers VALUES (?, ?, ?, 0)
            ON CONFLICT DO UPDATE SET organises = max(organises, excluded.organises)""",
            (tournament_id, person_id, organises),
        )

    async def includes(self, tournament_id: int, person_id: int) -> bool:
        return bool(
            await self._value(
                "SELECT 1 FROM followers WHERE tournament_id = ? AND person_id = ?",
                (tournament_id, person_id),
            )
        )

    async def set_gone_home(self, tournament_id: int, person_id: int, *, gone: bool) -> None:
        await self._run(
            "UPDATE followers SET gone_home = ? WHERE tournament_id = ? AND person_id = ?",
            (gone, tournament_id, person_id),
        )

    async def of(self, tournament_id: int) -> dict[int, Follower]:
        rows = await self._run(
            """SELECT people.*, organises, gone_home FROM followers
            JOIN people ON people.id = person_id WHERE tournament_id = ? ORDER BY person_id""",
            (tournament_id,),
        )
        return {row["id"]: Follower.model_validate(dict(row)) for row in rows}
