"""A tournament's results and substitutions, as they were when they happened."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property

from storage.sql import Remembered, Store
from storage.tables.tables import Round
from storage.tournaments.bout_tables import PLAYER, player_columns


@dataclass(frozen=True, slots=True)
class ResultSide:
    """One entry's part in a decided match."""

    players: tuple[int, ...]
    score: int | None = None  # None for a forfeit or a bye.
    points: int | None = None  # Only for a match of a single deal.
    came: bool = False  # It was at the table, even if it then forfeited.


@dataclass(frozen=True, slots=True)
class MatchResult:
    round: Round | None  # None where schema 4 did not keep it.
    sides: Mapping[int, ResultSide]  # By entry.


@dataclass(frozen=True, slots=True)
class Substitution:
    """One player taking another's position in an entry. Schema 4 kept none of the last three."""

    entry_id: int
    position: int
    leaving_id: int
    joining_id: int
    after_entry: int | None  # The tournament's latest entry at that time.
    action_id: int | None  # In the log, if an organiser made it.
    made_at: float | None


@dataclass(frozen=True)
class History:
    results: Mapping[int, MatchResult] = field(default_factory=dict)  # By match.
    substitutions: tuple[Substitution, ...] = ()  # Oldest first.

    @cached_property
    def came(self) -> frozenset[int]:
        """The entries that were at the table in some decided match."""
        results = self.results.values()
        return frozenset(e for result in results for e, side in result.sides.items() if side.came)


_remembered = Remembered[History]()


class Histories(Store):
    async def of(self, tournament_id: int) -> History:
        stamp = await self._value(
            "SELECT history_stamp FROM tournaments WHERE id = ?", (tournament_id,)
        )
        if not stamp:  # Nothing has been written yet.
            return History()
        history = _remembered.get(tournament_id, stamp) or await self._read(tournament_id)
        _remembered.put(tournament_id, stamp, history)
        return history

    async def save_results(
        self, tournament_id: int, decided: Mapping[int, MatchResult], undone: Collection[int]
    ) -> History:
        """Stores these matches' results, and removes those of the matches in `undone`."""
        before = await self.of(tournament_id)
        await self._run_many(
            "DELETE FROM match_results WHERE tournament_id = ? AND match_id = ?",
            [(tournament_id, match) for match in (*undone, *decided)],
        )
        await self._run_many(
            "INSERT INTO match_results VALUES (?, ?, ?)",
            [(tournament_id, n, r.round and r.round.model_dump_json()) for n, r in decided.items()],
        )
        sides = [
            ((tournament_id, match, entry), side)
            for match, result in decided.items()
            for entry, side in result.sides.items()
        ]
        await self._run_many(
            "INSERT INTO match_sides VALUES (?, ?, ?, ?, ?, ?)",
            [(*key, side.score, side.points, side.came) for key, side in sides],
        )
        await self._run_many(
            "INSERT INTO match_players VALUES (?, ?, ?, ?, ?, ?)",
            [
                (*key, position, *player_columns(player))
                for key, side in sides
                for position, player in enumerate(side.players)
            ],
        )
        results = dict(before.results)
        for match in undone:
            results.pop(match, None)
        after = History({**results, **decided}, before.substitutions)
        _remembered.put(tournament_id, await self._restamp(tournament_id), after)
        return after

    async def add_substitution(self, tournament_id: int, substitution: Substitution) -> None:
        await self._insert("substitutions", asdict(substitution) | {"tournament_id": tournament_id})
        await self._restamp(tournament_id)

    async def _restamp(self, tournament_id: int) -> int:
        sql = "UPDATE tournaments SET history_stamp = random() WHERE id = ? RETURNING history_stamp"
        return int(await self._value(sql, (tournament_id,)))

    async def _read(self, tournament_id: int) -> History:
        players = defaultdict[tuple[int, int], tuple[int, ...]](tuple)
        for match, entry, player in await self._run(
            f"""SELECT match_id, entry_id, {PLAYER} FROM match_players WHERE tournament_id = ?
            ORDER BY match_id, entry_id, position""",
            (tournament_id,),
        ):
            players[match, entry] += (player,)
        rounds, sides = {}, defaultdict[int, dict[int, ResultSide]](dict)
        for match, stored_round, entry, score, points, came in await self._run(
            """SELECT match_id, round, entry_id, score, points, came
            FROM match_results JOIN match_sides USING (tournament_id, match_id)
            WHERE tournament_id = ?""",
            (tournament_id,),
        ):
            rounds[match] = Round.model_validate_json(stored_round) if stored_round else None
            sides[match][entry] = ResultSide(players[match, entry], score, points, bool(came))
        substitutions = await self._run(
            """SELECT entry_id, position, leaving_id, joining_id, after_entry, action_id, made_at
            FROM substitutions WHERE tournament_id = ? ORDER BY id""",
            (tournament_id,),
        )
        return History(
            {match: MatchResult(rounds[match], sides[match]) for match in rounds},
            tuple(Substitution(*row) for row in substitutions),
        )
