"""A tournament's own row: its settings and its phase."""

from enum import StrEnum
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, InstanceOf

from engine.tournament import Competition
from storage.people.groups import Group, Groups
from storage.sql import Parameters, Store
from storage.tournaments.competitions import Competitions
from storage.tournaments.followers import Followers
from storage.tournaments.settings import TournamentSettings, settings_of


class Phase(StrEnum):
    LIVE = "live"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Cancellation(StrEnum):
    """Why a tournament ended before it was played out."""

    BY_ORGANISER = "organiser"
    IDLE = "idle"  # It stood still, with no result and no payment.
    PUT_ASIDE = "put_aside"  # It stood still, with a result or a payment.


class Tournament(BaseModel):
    id: int = 0
    group: Group
    competition: InstanceOf[Competition]
    thread_id: int | None = None
    opener_id: int
    co_organisers: tuple[int, ...] = ()  # `Followers` saves them.
    phase: Phase = Phase.LIVE
    cancellation: Cancellation | None = None
    paused: bool = False
    offered_size: int | None = None  # The places that a knock-out had before it shrank to fit.
    wall_token: str | None = Field(default=None, repr=False)  # The secret in its wall page's link.
    opened_at: float
    ended_at: float | None = None

    @property
    def settings(self) -> TournamentSettings:
        return settings_of(self.competition)

    @property
    def cards(self) -> bool:
        """Whether it is played with real cards."""
        return self.settings.cards

    @property
    def is_live(self) -> bool:
        return self.phase is Phase.LIVE

    @property
    def can_be_taken_up(self) -> bool:
        """Whether it ended only because it stood still, so that an organiser may go on with it."""
        return self.cancellation in (Cancellation.IDLE, Cancellation.PUT_ASIDE)

    @property
    def takes_entries(self) -> bool:
        return self.is_live and self.competition.is_open

    @property
    def can_be_entered(self) -> bool:
        """Whether it takes entries, if only those of latecomers."""
        return self.is_live and self.competition.can_be_entered


class Earlier(NamedTuple):
    """An earlier tournament, as a list shows it."""

    id: int
    name: str
    opened_at: float
    is_finished: bool


class Tournaments(Store):
    async def find(self, tournament_id: int) -> Tournament | None:
        found = await self._load("WHERE id = ?", (tournament_id,))
        return found[0] if found else None

    async def get(self, tournament_id: int) -> Tournament:
        tournament = await self.find(tournament_id)
        if tournament is None:
            raise LookupError(f"no tournament {tournament_id}")
        return tournament

    async def with_wall(self, token: str) -> Tournament | None:
        found = await self._load("WHERE wall_token = ?", (token,))
        return found[0] if found else None

    async def live_in(self, group_id: int) -> list[Tournament]:
        """Returns the group's live tournaments, newest first."""
        return await self._load(
            "WHERE group_id = ? AND phase = 'live' ORDER BY id DESC", (group_id,)
        )

    async def latest_in(self, group_id: int) -> list[Tournament]:
        """Returns the group's live tournaments, newest first, or else the last to end."""
        return await self.live_in(group_id) or await self._load(
            "WHERE group_id = ? ORDER BY ended_at DESC, id DESC LIMIT 1", (group_id,)
        )

    async def last_opened(self, group_id: int) -> int | None:
        query = "SELECT max(id) FROM tournaments WHERE group_id = ?"
        latest: int | None = await self._value(query, (group_id,))
        return latest

    async def to_bring_from(self, tournament: Tournament) -> list[Earlier]:
        """Returns the other tournaments of its group that have entries, the newest first."""
        rows = await self._run(
            """SELECT id, coalesce(json_extract(settings, '$.name'), ''), opened_at,
                phase = 'finished'
            FROM tournaments WHERE group_id = ? AND id != ? AND EXISTS (
                SELECT 1 FROM entries WHERE tournament_id = tournaments.id AND NOT removed
            ) ORDER BY id DESC""",
            (tournament.group.id, tournament.id),
        )
        return [Earlier(*row) for row in rows]

    async def played_by(self, people: list[int]) -> list[int]:
        """Returns the ids of the live tournaments in which any of these people is still in."""
        rows = await self._run(
            f"""SELECT DISTINCT id FROM entry_players JOIN tournaments ON id = tournament_id
            WHERE person_id IN ({", ".join("?" * len(people))}) AND live AND phase = 'live'
            ORDER BY id""",
            people,
        )
        return [tournament_id for (tournament_id,) in rows]

    async def followed_by(self, person_id: int) -> list[Tournament]:
        """Returns the person's live tournaments, newest first, or else their latest one."""
        theirs = "WHERE id IN (SELECT tournament_id FROM followers WHERE person_id = ?)"
        live = await self._load(f"{theirs} AND phase = 'live' ORDER BY id DESC", (person_id,))
        return live or await self._load(f"{theirs} ORDER BY id DESC LIMIT 1", (person_id,))

    async def add(self, tournament: Tournament) -> None:
        first = {"id": None, "settings": tournament.settings.model_dump_json()}
        tournament.id = await self._insert("tournaments", _columns(tournament) | first)
        await Competitions(self._connection).add(tournament.id, tournament.competition)

    async def save(self, tournament: Tournament) -> None:
        """Saves all but its competition and settings, which `Competitions` saves."""
        await self._update("tournaments", _columns(tournament))

    async def _load(self, condition: str, parameters: Parameters) -> list[Tournament]:
        rows = await self._run(f"SELECT * FROM tournaments {condition}", parameters)
        return [await self._assemble(dict(row)) for row in rows]

    async def _assemble(self, row: dict[str, Any]) -> Tournament:
        row["group"] = await Groups(self._connection).get(row["group_id"])
        row["competition"] = await Competitions(self._connection).get(row["id"])
        row["co_organisers"] = await Followers(self._connection).appointed(row["id"])
        return Tournament.model_validate(row)


def _columns(tournament: Tournament) -> dict[str, Any]:
    columns = tournament.model_dump(exclude={"group", "competition", "co_organisers"})
    return columns | {"group_id": tournament.group.id}
