"""When each seat changed hands, and so who held it for each card."""

from dataclasses import dataclass, replace

from storage.people.people import PERSON, Person
from storage.sql import Store
from storage.tables.tables import Table


@dataclass(frozen=True, slots=True)
class Handover:
    """A handover says that the person held the seat until just before this move of this deal."""

    seat: int
    person: Person
    deal: int
    move: int


@dataclass(frozen=True, slots=True)
class Holders:
    """Everyone who has sat at a table."""

    table: Table
    handovers: tuple[Handover, ...]  # Oldest first.

    def at(self, seat: int, deal: int, move: int) -> Person | None:
        """Returns who held the seat at that move, or None for a computer's seat."""
        later = (h for h in self.handovers if h.seat == seat and (h.deal, h.move) > (deal, move))
        return next((handover.person for handover in later), self.table.seats[seat].person)

    def of_seat(self, seat: int) -> list[Person]:
        """Returns the people who have held the seat, in order."""
        former = [handover.person for handover in self.handovers if handover.seat == seat]
        present = self.table.seats[seat].person
        return [*former, present] if present else former

    def seat_of(self, person_id: int) -> int | None:
        """Returns the seat that the person holds, or once held."""
        former = (h.seat for h in self.handovers if h.person.id == person_id)
        return next(former, self.table.seat_of(person_id))

    def table_at(self, deal: int, moves: dict[int, int]) -> Table:
        """Returns the table with each seat held as it was at the move that `moves` gives for it."""
        seats = {
            n: replace(seat, person=self.at(n, deal, moves[n]))
            for n, seat in self.table.seats.items()
        }
        return replace(self.table, seats=seats)


class Handovers(Store):
    async def add(self, table: Table, seat: int, person_id: int) -> None:
        """Notes that the person gives up the seat now."""
        await self._run(
            """INSERT INTO handovers (table_id, seat, person_id, deal, move)
            SELECT :table, :seat, :person, :deal, count(*) FROM moves
            WHERE table_id = :table AND deal = :deal""",
            {"table": table.id, "seat": seat, "person": person_id, "deal": table.deal_number},
        )

    async def holders(self, table: Table) -> Holders:
        rows = await self._run(
            """SELECT seat, deal, move, people.* FROM handovers
            JOIN people ON people.id = person_id WHERE table_id = ? ORDER BY handovers.id""",
            (table.id,),
        )
        found = (Handover(r[0], PERSON.read(r), r[1], r[2]) for r in rows)
        return Holders(table, tuple(found))
