"""A bracket's header, entries and bouts, and which table plays which bout."""

import sqlite3
from secrets import randbits
from typing import Any, NamedTuple

from engine.bracket import (
    Bout,
    BoutId,
    Bracket,
    Changes,
    Entry,
    EntryId,
    Kind,
    Origin,
    PlayerId,
    Role,
    Source,
)
from engine.match import Format, Match
from storage.sql import Store

FIRST_COMPUTER = 1 << 60  # Computer players are numbered from here, past any id of Telegram's.
PLAYER = f"coalesce(person_id, {FIRST_COMPUTER} + computer)"  # SQL for a row's player.
_FLAGS = ("third_place", "before_start", "closed")
_COUNTS = ("size", "max_reentries", "held", "last_entry_id", "last_bout_id")
_MOST_REMEMBERED = 64
# Each tournament's latest, with its stamp. No stamp is used twice, so a rollback cannot mislead.
_remembered: dict[int, tuple[int, Bracket]] = {}


def is_computer(player: PlayerId) -> bool:
    return player >= FIRST_COMPUTER


def player_columns(player: PlayerId) -> tuple[int | None, int | None]:
    """A row's `person_id` and `computer`."""
    return (None, player - FIRST_COMPUTER) if is_computer(player) else (player, None)


class Brackets(Store):
    async def add(self, tournament_id: int, bracket: Bracket) -> None:
        await self._insert("brackets", _header(tournament_id, bracket))
        await self._write_bouts(tournament_id, bracket.bouts)

    async def get(self, tournament_id: int) -> Bracket:
        header = await self._first("SELECT * FROM brackets WHERE id = ?", (tournament_id,))
        assert header is not None
        known = _remembered.get(tournament_id)
        bracket = known[1] if known and known[0] == header["stamp"] else await self._read(header)
        _remember(header, bracket)
        return bracket

    async def save(
        self, tournament_id: int, before: Bracket, after: Bracket, change: Changes, now: float
    ) -> None:
        await self._run_many(
            "UPDATE entries SET removed = 1 WHERE tournament_id = ? AND id = ?",
            [(tournament_id, removed) for removed in change.removed_entries],
        )
        await self._run_many(
            "DELETE FROM bouts WHERE tournament_id = ? AND id = ?",
            [(tournament_id, removed) for removed in change.removed_bouts],
        )
        # In this order, nobody is in two live entries even for a moment.
        was_live, is_live = _live(before), _live(after)
        await self._set_live(tournament_id, was_live - is_live, live=False)
        for entry in change.saved_entries:
            await self._write_entry(tournament_id, entry, now)
        saved = {entry.id for entry in change.saved_entries}
        await self._set_live(tournament_id, is_live - (was_live - saved), live=True)
        await self._write_bouts(tournament_id, change.saved_bouts)
        header = _header(tournament_id, after)
        await self._update("brackets", header)
        _remember(header, after)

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

    async def _read(self, header: dict[str, Any]) -> Bracket:
        players = await self._run(
            """SELECT entry_id, coalesce(person_id, :first + computer),
                coalesce(registered_id, :first + computer)
            FROM entry_players WHERE tournament_id = :id
                AND entry_id IN (SELECT id FROM entries WHERE tournament_id = :id AND NOT removed)
            ORDER BY entry_id, position""",
            {"id": header["id"], "first": FIRST_COMPUTER},
        )
        bouts = await self._run(
            "SELECT * FROM bouts WHERE tournament_id = ? ORDER BY id", (header["id"],)
        )
        fields: dict[str, Any] = {name: bool(header[name]) for name in _FLAGS}
        return Bracket(
            kind=Kind(header["kind"]),
            entries=tuple(
                Entry(first[0], (first[1], second[1]), (first[2], second[2]))
                for first, second in zip(players[::2], players[1::2], strict=True)
            ),
            bouts=tuple(map(_bout, bouts)),
            **fields | {name: header[name] for name in _COUNTS},
        )

    async def _write_entry(self, tournament_id: int, entry: Entry, now: float) -> None:
        await self._run(
            """INSERT INTO entries (tournament_id, id, made_at) VALUES (?, ?, ?)
            ON CONFLICT DO NOTHING""",
            (tournament_id, entry.id, now),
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
                for position, player in enumerate(entry.players)
            ],
        )

    async def _set_live(self, tournament_id: int, entries: set[EntryId], *, live: bool) -> None:
        await self._run_many(
            "UPDATE entry_players SET live = ? WHERE tournament_id = ? AND entry_id = ?",
            [(live, tournament_id, entry) for entry in entries],
        )

    async def _write_bouts(self, tournament_id: int, bouts: tuple[Bout, ...]) -> None:
        await self._run_many(
            "INSERT OR REPLACE INTO bouts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                (
                    *(tournament_id, bout.id),
                    *(part for source in bout.sources for part in (source.origin, source.ref)),
                    *(bout.role, bout.won_by, *bout.forfeits, bout.relaid),
                )
                for bout in bouts
            ],
        )


def _header(tournament_id: int, bracket: Bracket) -> dict[str, Any]:
    fields = {name: getattr(bracket, name) for name in ("kind", *_FLAGS, *_COUNTS)}
    return fields | {"id": tournament_id, "stamp": randbits(63)}


def _bout(row: sqlite3.Row) -> Bout:
    first, second = (Source(Origin(row[f"origin_{n}"]), row[f"ref_{n}"]) for n in (0, 1))
    forfeits = (bool(row["forfeit_0"]), bool(row["forfeit_1"]))
    role, relaid = Role(row["role"]), bool(row["relaid"])
    return Bout(row["id"], (first, second), role, row["won_by"], forfeits, relaid)


def _live(bracket: Bracket) -> set[EntryId]:
    return {standing.entry.id for standing in bracket.live_players.values()}


def _remember(header: dict[str, Any], bracket: Bracket) -> None:
    _remembered.pop(header["id"], None)
    _remembered[header["id"]] = (header["stamp"], bracket)
    if len(_remembered) > _MOST_REMEMBERED:
        del _remembered[next(iter(_remembered))]


class BoutTable(NamedTuple):
    """A table as its bracket sees it. The sides are the table's, which the lot decided."""

    bout: BoutId
    table: int
    entry_0: EntryId
    entry_1: EntryId
    has_ended: bool
    winner: int | None
    target: int
    deals: int
    wins_0: int
    wins_1: int
    points_0: int
    points_1: int

    @property
    def entries(self) -> tuple[EntryId, EntryId]:
        return self.entry_0, self.entry_1

    @property
    def match(self) -> Match:
        wins, points = (self.wins_0, self.wins_1), (self.points_0, self.points_1)
        return Match(Format(self.target), self.deals, wins, points)

    def score_of(self, entry: EntryId) -> int:
        return self.match.score[self.entries.index(entry)]


_SELECT = """SELECT bout_id, table_id, entry_0, entry_1, status = 'ended', winner, target,
    finished_deals, wins_0, wins_1, points_0, points_1
FROM bout_tables JOIN tables ON tables.id = table_id"""


class BoutTables(Store):
    async def add(
        self, tournament_id: int, bout: BoutId, table_id: int, entries: list[EntryId]
    ) -> None:
        await self._run(
            "INSERT INTO bout_tables VALUES (?, ?, ?, ?, ?)",
            (tournament_id, bout, table_id, *entries),
        )

    async def remove(self, table_id: int) -> None:
        await self._run("DELETE FROM bout_tables WHERE table_id = ?", (table_id,))

    async def at(self, table_id: int) -> BoutTable | None:
        rows = await self._run(f"{_SELECT} WHERE table_id = ?", (table_id,))
        return BoutTable(*rows[0]) if rows else None

    async def of(self, tournament_id: int) -> dict[BoutId, BoutTable]:
        rows = await self._run(f"{_SELECT} WHERE bout_tables.tournament_id = ?", (tournament_id,))
        return {row[0]: BoutTable(*row) for row in rows}

    async def with_a_card_played(self, tournament_id: int) -> set[BoutId]:
        rows = await self._run(
            """SELECT bout_id FROM bout_tables WHERE tournament_id = ?
            AND EXISTS (SELECT 1 FROM moves WHERE moves.table_id = bout_tables.table_id)""",
            (tournament_id,),
        )
        return {bout for (bout,) in rows}

    async def slowest_first(self, tournament_id: int) -> list[tuple[BoutId, float]]:
        """The matches under way, each with when a person last played there, or it began."""
        rows = await self._run(
            """SELECT bout_id, coalesce(
                (SELECT max(tapped_at) FROM seats WHERE seats.table_id = tables.id), opened_at
            ) AS active_at
            FROM bout_tables JOIN tables ON tables.id = table_id
            WHERE bout_tables.tournament_id = ? AND status != 'ended'
            ORDER BY status = 'paused' DESC, active_at, bout_id""",
            (tournament_id,),
        )
        return [(bout, active_at) for bout, active_at in rows]
