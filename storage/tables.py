"""Tables and their seats."""

import json
from typing import Any

from storage.groups import Groups
from storage.sql import Parameters, Store, insertion
from storage.table import Seat, Table

_SEAT_COLUMNS = ("table_id", "seat", "person_id", *(f for f in Seat.model_fields if f != "person"))


class Tables(Store):
    async def find(self, table_id: int) -> Table | None:
        found = await self._load("SELECT * FROM tables WHERE id = ?", (table_id,))
        return found[0] if found else None

    async def get(self, table_id: int) -> Table:
        table = await self.find(table_id)
        if table is None:
            raise LookupError(f"no table {table_id}")
        return table

    async def casual_in(self, group_id: int) -> list[Table]:
        """The group's casual tables that have not ended, oldest first."""
        return await self._load(
            """SELECT * FROM tables WHERE group_id = ? AND status != 'ended'
            AND tournament_id IS NULL ORDER BY id""",
            (group_id,),
        )

    async def of_person(self, person_id: int) -> list[Table]:
        """Where the person sits now, oldest first."""
        return await self._load(
            """SELECT tables.* FROM seats JOIN tables ON tables.id = table_id
            WHERE person_id = ? AND status != 'ended' ORDER BY table_id""",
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

    async def _load(self, sql: str, parameters: Parameters) -> list[Table]:
        return [await self._assemble(dict(row)) for row in await self._run(sql, parameters)]

    async def _assemble(self, row: dict[str, Any]) -> Table:
        seats = await self._run(
            """SELECT seats.level AS computer_level, people.*, seat, computer_name, away,
                substitute_invited, time_outs, has_had_turn, tapped_at
            FROM seats LEFT JOIN people ON people.id = person_id WHERE table_id = ?""",
            (row["id"],),
        )
        row["seats"] = {
            seat["seat"]: seat
            | {"person": seat if seat["id"] else None, "level": seat["computer_level"]}
            for seat in map(dict, seats)
        }
        row["group"] = row["group_id"] and await Groups(self._connection).get(row["group_id"])
        row["stage"] = json.loads(row["stage"])
        return Table.model_validate(row)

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
