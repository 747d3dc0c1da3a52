"""Stores a tournament's `Competition`: its settings, entries and matches."""

import json
import sqlite3
from collections import defaultdict
from dataclasses import asdict
from functools import lru_cache
from secrets import randbits
from typing import Any

from engine.tournament import (
    Changes,
    Competition,
    Entry,
    EntryId,
    Match,
    Origin,
    Players,
    Result,
    Role,
    Round,
    Side,
    Source,
    Stage,
    Tie,
)
from storage.sql import Remembered, Store
from storage.tournaments.players import PLAYER, REGISTRANT, player_columns
from storage.tournaments.settings import TournamentSettings

_FLAGS = ("before_start", "closed", "cut_short")
_COUNTS = ("held", "planned_rounds", "called_round", "last_entry_id", "last_match_id")

_remembered = Remembered[Competition]()


class Competitions(Store):
    async def add(self, tournament_id: int, competition: Competition) -> None:
        await self._insert("competitions", _header(tournament_id, competition))
        await self._write_matches(tournament_id, tuple(competition.matches.values()))

    async def get(self, tournament_id: int) -> Competition:
        header = await self._first("SELECT * FROM competitions WHERE id = ?", (tournament_id,))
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
        rewritten = (match.id for match in change.saved_matches if match.id in before.matches)
        for sql, ids in (
            ("UPDATE entries SET removed = 1", change.removed_entries),
            ("DELETE FROM matches", (*change.removed_matches, *rewritten)),
        ):
            rows = [(tournament_id, n) for n in ids]
            await self._run_many(f"{sql} WHERE tournament_id = ? AND id = ?", rows)
        # In this order, nobody is in two live entries even for a moment.
        was_live, is_live = _live(before), _live(after)
        await self._set_live(tournament_id, was_live - is_live, live=False)
        await self._write_entries(tournament_id, change.saved_entries, now)
        await self._set_live(tournament_id, is_live - was_live, live=True)
        await self._write_matches(tournament_id, change.saved_matches)
        if before.unpaired != after.unpaired:
            await self._run("DELETE FROM unpaired WHERE tournament_id = ?", (tournament_id,))
            waiting = [(tournament_id, *row) for row in enumerate(after.unpaired)]
            await self._run_many("INSERT INTO unpaired VALUES (?, ?, ?)", waiting)
        header = _header(tournament_id, after)
        await self._update("competitions", header)
        _remembered.put(tournament_id, header["stamp"], after)

    async def _read(self, header: dict[str, Any]) -> Competition:
        async def rows(columns: str, table: str, rest: str) -> list[sqlite3.Row]:
            sql = f"SELECT {columns} FROM {table} WHERE tournament_id = ? {rest}"
            return await self._run(sql, (header["id"],))

        players, registered = defaultdict[int, Players](tuple), defaultdict[int, Players](tuple)
        who = f"entry_id, {PLAYER}, {REGISTRANT}"
        for entry, player, registrant in await rows(who, "entry_players", "ORDER BY position"):
            players[entry] += (player,)
            registered[entry] += (registrant,)
        lineups, who = defaultdict[tuple[int, int], Players](tuple), f"match_id, side, {PLAYER}"
        for match, side, player in await rows(who, "match_players", "ORDER BY position"):
            lineups[match, side] += (player,)
        details = "id, lot, team_id, group_number, withdrawn_from, came"
        entries = await rows(details, "entries", "AND NOT removed ORDER BY id")
        stored = await self._value("SELECT settings FROM tournaments WHERE id = ?", (header["id"],))
        plain: dict[str, Any] = {name: header[name] for name in _COUNTS}
        plain |= {name: bool(header[name]) for name in _FLAGS}
        competition = Competition(
            TournamentSettings.model_validate_json(stored),
            entries={
                n: Entry(n, players[n], registered[n], lot, team, group, withdrawn, bool(came))
                for n, lot, team, group, withdrawn, came in entries
            },
            unpaired=tuple(p for (p,) in await rows("person_id", "unpaired", "ORDER BY position")),
            settled_ties=tuple(
                Tie(of_teams, frozenset(members), tuple(by_hand))
                for of_teams, members, by_hand in json.loads(header["settled_ties"])
            ),
            **plain,
        )
        matches = await rows("*", "matches", "ORDER BY id")
        return competition.with_matches(*(_match(row, lineups) for row in matches))

    async def _write_entries(
        self, tournament_id: int, entries: tuple[Entry, ...], now: float
    ) -> None:
        await self._run_many(
            """INSERT INTO entries (
                tournament_id, id, made_at, lot, team_id, group_number, withdrawn_from, came,
                fee, currency
            )
            SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, coalesce(json_extract(settings, '$.fee'), 0),
                coalesce(json_extract(settings, '$.currency'), '€')
            FROM tournaments WHERE id = ?1
            ON CONFLICT DO UPDATE SET (team_id, group_number, withdrawn_from, came) =
                (?5, ?6, ?7, ?8)""",
            [
                (tournament_id, e.id, now, e.lot, e.team, e.group, e.withdrawn_from, e.came)
                for e in entries
            ],
        )
        await self._run_many(
            """INSERT INTO entry_players
                (tournament_id, entry_id, position, person_id, computer, registered_id, live)
            VALUES (?, ?, ?, ?, ?, ?, 0)
            ON CONFLICT (tournament_id, entry_id, position) DO UPDATE SET
                substitute_wanted = substitute_wanted AND person_id IS excluded.person_id,
                person_id = excluded.person_id""",
            [
                (tournament_id, entry.id, n, *player_columns(player), player_columns(registrant)[0])
                for entry in entries
                for n, (player, registrant) in enumerate(
                    zip(entry.players, entry.registered, strict=True)
                )
            ],
        )

    async def _set_live(self, tournament_id: int, entries: set[EntryId], *, live: bool) -> None:
        await self._run_many(
            "UPDATE entry_players SET live = ? WHERE tournament_id = ? AND entry_id = ?",
            [(live, tournament_id, entry) for entry in entries],
        )

    async def _write_matches(self, tournament_id: int, matches: tuple[Match, ...]) -> None:
        await self._run_many(
            "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [(tournament_id, *_columns(match)) for match in matches],
        )
        await self._run_many(
            "INSERT INTO match_players VALUES (?, ?, ?, ?, ?, ?)",
            [
                (tournament_id, match.id, n, position, *player_columns(player))
                for match in matches
                for n, side in enumerate(match.sides)
                for position, player in enumerate(side.players)
            ],
        )


def _header(tournament_id: int, competition: Competition) -> dict[str, Any]:
    return {
        "id": tournament_id,
        "stamp": randbits(63),
        "settled_ties": json.dumps(competition.settled_ties, default=sorted),
        **{name: getattr(competition, name) for name in (*_FLAGS, *_COUNTS)},
    }


def _columns(match: Match) -> tuple[object, ...]:
    scores, forfeits, by_withdrawal = match.result or Result()
    return (
        *(match.id, match.stage, json.dumps([side.sources for side in match.sides])),
        *(match.round, match.role, match.started, match.relaid),
        json.dumps(scores) if scores else None,
        json.dumps(sorted(forfeits)) if forfeits else None,
        by_withdrawal,
        json.dumps(asdict(match.decided_in)) if match.decided_in else None,
    )


def _match(row: sqlite3.Row, lineups: dict[tuple[int, int], Players]) -> Match:
    scores, forfeits = (json.loads(row[name] or "[]") for name in ("scores", "forfeits"))
    result = Result(tuple(scores), frozenset(forfeits), bool(row["by_withdrawal"]))
    sides = (
        Side.coming_from(*(Source(Origin(origin), ref) for origin, ref in sources))
        for sources in json.loads(row["sides"])
    )
    return Match(
        row["id"],
        Stage(row["stage"]),
        tuple(side._replace(players=lineups[row["id"], n]) for n, side in enumerate(sides)),
        row["round"],
        Role(row["role"]),
        result if scores or forfeits else None,
        bool(row["started"]),
        bool(row["relaid"]),
        _round(row["decided_in"]),
    )


@lru_cache(maxsize=256)  # Most matches share their round with many others.
def _round(stored: str | None) -> Round | None:
    return Round(**json.loads(stored)) if stored else None


def _live(competition: Competition) -> set[EntryId]:
    return {entry for entry, progress in competition.progress.items() if progress.is_live}
