"""Tables and their seats."""

import json
from typing import Any

from pydantic import BaseModel

from storage.groups import Group
from storage.people import Person
from storage.sql import Parameters, Store, insertion
from storage.table import Seat, Table

_SEAT_COLUMNS = ("table_id", "seat", "person_id", *(f for f in Seat.model_fields if f != "person"))


def _as_json(model: type[BaseModel], table: str, **nested: str) -> str:
    """SQL for an object with the model's fields, from the columns of the same names."""
    fields = (
        f"'{name}', " + (f"json(({nested[name]}))" if name in nested else f"{table}.{name}")
        for name in model.model_fields
    )
    return f"json_object({', '.join(fields)})"


# Each card reads its table several times, so that takes a single trip.
_PERSON = f"SELECT {_as_json(Person, 'people')} FROM people WHERE people.id = seats.person_id"
_SEAT = _as_json(Seat, "seats", person=_PERSON)
_WHOLE = _as_json(
    Table,
    "tables",
    stage="tables.stage",
    group=f"SELECT {_as_json(Group, 'groups')} FROM groups WHERE groups.id = tables.group_id",
    seats=f"SELECT json_group_object(seat || '', {_SEAT}) FROM seats WHERE table_id = tables.id",
)


class Tables(Store):
    async def find(self, table_id: int) -> Table | None:
        found = await self._load("id = ?", (table_id,))
        return found[0] if found else None

    async def get(self, table_id: int) -> Table:
        table = await self.find(table_id)
        if table is None:
            raise LookupError(f"no table {table_id}")
        return table

    async def casual_in(self, group_id: int) -> list[Table]:
        """The group's casual tables that have not ended, oldest first."""
        return await self._load(
            "group_id = ? AND status != 'ended' AND tournament_id IS NULL ORDER BY id", (group_id,)
        )

    async def of_person(self, person_id: int) -> list[Table]:
        """Where the person sits now, oldest first."""
        return await self._load(
            """id IN (SELECT table_id FROM seats WHERE person_id = ?) AND status != 'ended'
            ORDER BY id""",
            (person_id,),
        )

    async def add(self, table: Table) -> None:
        table.id = await self._insert("tables", _columns(table) | {"id": None})
        await self._write_seats(table)

    async def save(self, table: Table) -> None:
        await self._update("tables", _columns(table))
        await self._run("DELETE FROM seats WHERE table_id = ?", (table.id,))
        await self._write_seats(table)

    async def start_clock(self, table: Table) -> None:
        table.clock_started = True
        await self._run("UPDATE tables SET clock_started = 1 WHERE id = ?", (table.id,))

    async def remember_former_seat(self, table: Table, person_id: int, seat: int) -> None:
        await self._run(
            "INSERT OR IGNORE INTO former_seats VALUES (?, ?, ?)", (table.id, person_id, seat)
        )

    async def former_seat(self, table: Table, person_id: int) -> int | None:
        seat: int | None = await self._value(
            "SELECT seat FROM former_seats WHERE table_id = ? AND person_id = ?",
            (table.id, person_id),
        )
        return seat

    async def _load(self, condition: str, parameters: Parameters) -> list[Table]:
        rows = await self._run(f"SELECT {_WHOLE} FROM tables WHERE {condition}", parameters)
        return [Table.model_validate_json(whole) for (whole,) in rows]

    async def _write_seats(self, table: Table) -> None:
        await self._run_many(
            insertion("seats", _SEAT_COLUMNS),
            [
                seat.model_dump(exclude={"person"})
                | {"table_id": table.id, "seat": n, "person_id": seat.person and seat.person.id}
                for n, seat in table.seats.items()
            ],
        )


def _columns(table: Table) -> dict[str, Any]:
    return table.model_dump(exclude={"group", "seats"}) | {
        "group_id": table.group and table.group.id,
        "stage": json.dumps(table.stage),
    }
