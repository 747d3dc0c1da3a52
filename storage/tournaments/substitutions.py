"""Stores who took whose place in an entry, and whose place is on offer."""

from typing import NamedTuple

from storage.sql import Store


class Substitution(NamedTuple):
    """A substitution puts one player in another's position in an entry.

    Those from before schema 6 lack the last three fields.
    """

    entry_id: int
    position: int
    leaving_id: int
    joining_id: int
    after_entry: int | None  # The tournament's latest entry at that time.
    action_id: int | None  # In the log, if an organiser made it.
    made_at: float | None


class Substitutions(Store):
    async def of(self, tournament_id: int) -> tuple[Substitution, ...]:
        """Returns the tournament's substitutions, oldest first."""
        rows = await self._run(
            f"""SELECT {", ".join(Substitution._fields)} FROM substitutions
            WHERE tournament_id = ? ORDER BY id""",
            (tournament_id,),
        )
        return tuple(Substitution(*row) for row in rows)

    async def add(self, tournament_id: int, substitution: Substitution) -> None:
        row = substitution._asdict() | {"tournament_id": tournament_id}
        await self._insert("substitutions", row)

    async def invite(self, tournament_id: int, person_id: int) -> None:
        """Offers the person's place, until the entry's players change or it goes out."""
        await self._run(
            """UPDATE entry_players SET substitute_wanted = 1
            WHERE tournament_id = ? AND person_id = ? AND live""",
            (tournament_id, person_id),
        )

    async def is_invited(self, tournament_id: int, person_id: int) -> bool:
        return await self._has_rows(
            """SELECT 1 FROM entry_players
            WHERE tournament_id = ? AND person_id = ? AND live AND substitute_wanted""",
            (tournament_id, person_id),
        )
