"""Moves each bout and fixture into `matches`, with its result and the players that it had."""

import json
import sqlite3
from collections import defaultdict
from typing import Any

_Row = dict[str, Any]
_UNDECIDED, _BYE = 0, -1  # These stand in for an entry's id.


def upgrade(connection: sqlite3.Connection) -> None:
    for (tournament,) in connection.execute("SELECT id FROM brackets").fetchall():
        _Tournament(connection, tournament).convert()


class _Tournament:
    def __init__(self, connection: sqlite3.Connection, tournament: int) -> None:
        self.connection, self.id = connection, tournament
        self.rounds = {row["match_id"]: row["round"] for row in self.rows("match_results")}
        self.players: dict[tuple[int | None, int], list[_Row]] = defaultdict(list)
        for table in ("entry_players", "old_match_players"):
            for row in self.rows(table, "ORDER BY position"):
                self.players[row.get("match_id"), row["entry_id"]].append(row)

    def rows(self, table: str, order: str = "") -> list[_Row]:
        sql = f"SELECT * FROM {table} WHERE tournament_id = ? {order}"
        cursor = self.connection.execute(sql, (self.id,))
        return [dict(zip([c[0] for c in cursor.description], row, strict=True)) for row in cursor]

    def convert(self) -> None:
        gone = {row["id"]: row["withdrawn_from"] for row in self.rows("entries")}
        for fixture in self.rows("fixtures"):
            self.add_fixture(fixture, gone)
        sent_on = {("bye", 0): _BYE}
        for bout in self.rows("bouts", "ORDER BY role = 'third', id"):
            self.add_bout(bout, sent_on)

    def add_fixture(self, row: _Row, gone: dict[int, int | None]) -> None:
        """Schema 5 did not store the forfeits of an entry that had withdrawn."""
        entries = [row["entry_0"], row["entry_1"] or _BYE]
        sources = [["bye", 0] if entry == _BYE else ["entry", entry] for entry in entries]
        is_open = not (_scores(row) or _forfeits(row) or _BYE in entries)
        absent = [n for n in (0, 1) if is_open and 0 < (gone[entries[n]] or 0) <= row["round"]]
        row |= {"stage": "rounds", "role": "round", "relaid": 0, "by_withdrawal": bool(absent)}
        self.add(row | {f"forfeit_{n}": 1 for n in absent}, sources)
        if absent or not is_open:
            self.add_players(row["id"], entries)

    def add_bout(self, row: _Row, sent_on: dict[tuple[str, int], int]) -> None:
        """`sent_on` has the winner and the loser of each earlier bout that is decided."""
        sources = [(row[f"origin_{n}"], row[f"ref_{n}"]) for n in (0, 1)]
        entries = [
            ref if origin == "entry" else sent_on.get((origin, ref), _UNDECIDED)
            for origin, ref in sources
        ]
        if (won_by := row["won_by"]) is not None and row["score_0"] is None:
            row |= {f"score_{n}": int(n == won_by) for n in (0, 1)}
        elif won_by is None:
            row |= {"score_0": None}
        self.add(
            row | {"stage": "knock-out", "round": 1, "started": 0, "by_withdrawal": 0}, sources
        )
        present = [e for n, e in enumerate(entries) if e != _BYE and n not in _forfeits(row)]
        if _UNDECIDED in entries or (won_by is None and len(present) == 2):
            return
        ends = (*present, _BYE, _BYE) if won_by is None else (entries[won_by], entries[1 - won_by])
        sent_on["winner", row["id"]], sent_on["loser", row["id"]] = ends[:2]
        self.add_players(row["id"], entries)

    def add(self, row: _Row, sources: list[Any]) -> None:
        scores, forfeits = _scores(row), _forfeits(row)
        self.connection.execute(
            """INSERT INTO matches VALUES (:tournament_id, :id, :stage, :sides, :round, :role,
                :started, :relaid, :scores, :forfeits, :by_withdrawal, :decided_in)""",
            {
                **row,
                "sides": json.dumps([[source] for source in sources]),
                "scores": json.dumps(scores) if scores else None,
                "forfeits": json.dumps(forfeits) if forfeits else None,
                "decided_in": self.rounds.get(row["id"]),
            },
        )

    def add_players(self, match: int, entries: list[int]) -> None:
        """Schema 4 kept the players only of a match that had a table. Others take the entry's."""
        self.connection.executemany(
            "INSERT INTO match_players VALUES (?, ?, ?, ?, ?, ?)",
            [
                (self.id, match, side, position, row["person_id"], row["computer"])
                for side, entry in enumerate(entries)
                for position, row in enumerate(
                    self.players[match, entry] or self.players[None, entry]
                )
            ],
        )


def _scores(row: _Row) -> list[int]:
    return [] if row["score_0"] is None else [row["score_0"], row["score_1"]]


def _forfeits(row: _Row) -> list[int]:
    return [n for n in (0, 1) if row[f"forfeit_{n}"]]
