"""A tournament's `Competition`: its settings, entries and matches."""

import sqlite3
from collections import defaultdict
from dataclasses import astuple
from secrets import randbits
from typing import Any

from engine.bracket import Bout, Entry, EntryId, Origin, Role, Source
from engine.competition import Changes, Competition, Details, Fixture, Score, restore
from engine.competition.base import as_pair
from storage.sql import Remembered, Store
from storage.tournaments.bout_tables import FIRST_COMPUTER, PLAYER, is_computer
from storage.tournaments.settings import TournamentSettings

_FLAGS = ("before_start", "closed", "cut_short")
_COUNTS = ("held", "planned_rounds", "called_round", "last_entry_id", "last_bout_id")
_NO_SCORE = (None, None)

_remembered = Remembered[Competition]()


class Competitions(Store):
    async def add(self, tournament_id: int, competition: Competition) -> None:
        await self._insert("brackets", _header(tournament_id, competition))
        await self._write_bouts(tournament_id, competition, competition.bouts)

    async def get(self, tournament_id: int) -> Competition:
        header = await self._first("SELECT * FROM brackets WHERE id = ?", (tournament_id,))
        assert header is not None
        competition = _remembered.get(tournament_id, header["stamp"]) or await self._read(header)
        _remembered.put(tournament_id, header["stamp"], competition)
        return competition

    async def save(
        self,
        tournament_id: int,
        before: Competition,
        after: Competition,
        change: Changes,
        now: float,
    ) -> None:
        if after.settings is not before.settings:
            settings = after.settings.model_dump_json()
            await self._update("tournaments", {"id": tournament_id, "settings": settings})
        for sql, removed in (
            ("UPDATE entries SET removed = 1", change.removed_entries),
            ("DELETE FROM bouts", change.removed_bouts),
            ("DELETE FROM fixtures", change.removed_fixtures),
        ):
            rows = [(tournament_id, n) for n in removed]
            await self._run_many(f"{sql} WHERE tournament_id = ? AND id = ?", rows)
        # In this order, nobody is in two live entries even for a moment.
        was_live, is_live = _live(before), _live(after)
        await self._set_live(tournament_id, was_live - is_live, live=False)
        await self._write_entries(tournament_id, after, change.saved_entries, now)
        saved = {entry.id for entry in change.saved_entries}
        await self._set_live(tournament_id, is_live - (was_live - saved), live=True)
        await self._write_bouts(tournament_id, after, change.saved_bouts)
        await self._write_fixtures(tournament_id, change.saved_fixtures)
        if before.unpaired != after.unpaired:
            await self._run("DELETE FROM unpaired WHERE tournament_id = ?", (tournament_id,))
            waiting = [(tournament_id, *row) for row in enumerate(after.unpaired)]
            await self._run_many("INSERT INTO unpaired VALUES (?, ?, ?)", waiting)
        header = _header(tournament_id, after)
        await self._update("brackets", header)
        _remembered.put(tournament_id, header["stamp"], after)

    async def want_substitute(self, tournament_id: int, person_id: int) -> None:
        """The request lapses when the entry's players change, or it goes out."""
        await self._run(
            """UPDATE entry_players SET substitute_wanted = 1
            WHERE tournament_id = ? AND person_id = ? AND live""",
            (tournament_id, person_id),
        )

    async def wants_substitute(self, tournament_id: int, person_id: int) -> bool:
        return bool(
            await self._value(
                """SELECT substitute_wanted FROM entry_players
                WHERE tournament_id = ? AND person_id = ? AND live""",
                (tournament_id, person_id),
            )
        )

    async def _read(self, header: dict[str, Any]) -> Competition:
        async def rows(columns: str, table: str, rest: str) -> list[sqlite3.Row]:
            sql = f"SELECT {columns} FROM {table} WHERE tournament_id = ? {rest}"
            return await self._run(sql, (header["id"],))

        players, registered = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
        who = f"entry_id, {PLAYER}, coalesce(registered_id, {FIRST_COMPUTER} + computer)"
        for entry, player, registrant in await rows(who, "entry_players", "ORDER BY position"):
            players[entry].append(player)
            registered[entry].append(registrant)
        details = "id, lot, team_id, group_number, withdrawn_from"
        entries = await rows(details, "entries", "AND NOT removed ORDER BY id")
        bouts = await rows("*", "bouts", "ORDER BY id")
        stored = await self._value("SELECT settings FROM tournaments WHERE id = ?", (header["id"],))
        return restore(
            TournamentSettings.model_validate_json(stored),
            entries=tuple(
                Entry(n, as_pair(tuple(players[n])), as_pair(tuple(registered[n])))
                for n, *_ in entries
            ),
            details={n: Details(lot, *rest) for n, lot, *rest in entries if lot is not None},
            unpaired=tuple(p for (p,) in await rows("person_id", "unpaired", "ORDER BY position")),
            fixtures=tuple(map(_fixture, await rows("*", "fixtures", "ORDER BY id"))),
            bouts=tuple(map(_bout, bouts)),
            bout_scores={row["id"]: score for row in bouts if (score := _score(row))},
            **{name: bool(header[name]) for name in _FLAGS},
            **{name: header[name] for name in _COUNTS},
        )

    async def _write_entries(
        self, tournament_id: int, competition: Competition, entries: tuple[Entry, ...], now: float
    ) -> None:
        details = (competition.details.get(entry.id) for entry in entries)
        await self._run_many(
            """INSERT INTO entries
                (tournament_id, id, made_at, lot, team_id, group_number, withdrawn_from)
            VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET (lot, team_id, group_number, withdrawn_from) =
                (excluded.lot, excluded.team_id, excluded.group_number, excluded.withdrawn_from)""",
            [
                (tournament_id, entry.id, now, *(astuple(more) if more else (None,) * 4))
                for entry, more in zip(entries, details, strict=True)
            ],
        )
        await self._run_many(
            """INSERT INTO entry_players VALUES (?, ?, ?, ?, ?, ?, 0, 0)
            ON CONFLICT (tournament_id, entry_id, position) DO UPDATE SET
                substitute_wanted = substitute_wanted AND person_id IS excluded.person_id,
                person_id = excluded.person_id""",
            [
                (tournament_id, entry.id, position, None, None, player - FIRST_COMPUTER)
                if is_computer(player)
                else (tournament_id, entry.id, position, player, entry.registered[position], None)
                for entry in entries
                for position, player in enumerate(entry.players)
            ],
        )

    async def _set_live(self, tournament_id: int, entries: set[EntryId], *, live: bool) -> None:
        await self._run_many(
            "UPDATE entry_players SET live = ? WHERE tournament_id = ? AND entry_id = ?",
            [(live, tournament_id, entry) for entry in entries],
        )

    async def _write_bouts(
        self, tournament_id: int, competition: Competition, bouts: tuple[Bout, ...]
    ) -> None:
        await self._run_many(
            "INSERT OR REPLACE INTO bouts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                (
                    *(tournament_id, bout.id),
                    *(part for source in bout.sources for part in (source.origin, source.ref)),
                    *(bout.role, bout.won_by, *bout.forfeits, bout.relaid),
                    *competition.bout_scores.get(bout.id, _NO_SCORE),
                )
                for bout in bouts
            ],
        )

    async def _write_fixtures(self, tournament_id: int, fixtures: tuple[Fixture, ...]) -> None:
        await self._run_many(
            "INSERT OR REPLACE INTO fixtures VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                (
                    *(tournament_id, f.id, f.round, f.first, f.second, f.started),
                    *(*(f.score or _NO_SCORE), *f.forfeits),
                )
                for f in fixtures
            ],
        )


def _header(tournament_id: int, competition: Competition) -> dict[str, Any]:
    return {
        "id": tournament_id,
        "stamp": randbits(63),
        **{name: getattr(competition, name) for name in (*_FLAGS, *_COUNTS)},
    }


def _score(row: sqlite3.Row) -> Score | None:
    return None if row["score_0"] is None else (row["score_0"], row["score_1"])


def _forfeits(row: sqlite3.Row) -> tuple[bool, bool]:
    return bool(row["forfeit_0"]), bool(row["forfeit_1"])


def _bout(row: sqlite3.Row) -> Bout:
    first, second = (Source(Origin(row[f"origin_{n}"]), row[f"ref_{n}"]) for n in (0, 1))
    role, relaid = Role(row["role"]), bool(row["relaid"])
    return Bout(row["id"], (first, second), role, row["won_by"], _forfeits(row), relaid)


def _fixture(row: sqlite3.Row) -> Fixture:
    sides, started = (row["entry_0"], row["entry_1"]), bool(row["started"])
    return Fixture(row["id"], row["round"], *sides, started, _score(row), _forfeits(row))


def _live(competition: Competition) -> set[EntryId]:
    return {entry for entry, standing in competition.standings.items() if standing.is_live}
