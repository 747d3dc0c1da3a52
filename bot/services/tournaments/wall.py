"""The link to a tournament's wall page, which an organiser turns on and off."""

from random import Random

from bot.services.events import WallChanged
from bot.services.tournaments.organiser import Job, OrganiserAction
from storage.database import Transaction
from storage.tournaments.log import ActionKind, Detail
from storage.tournaments.tournaments import Tournament

LAPSE_SECONDS = 7 * 24 * 3600  # After the tournament's end.
# It may have to be typed on a television, so no two signs look alike. Twenty make 99 bits.
_SIGNS, _TOKEN_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 20


class SetWall(OrganiserAction):
    """This action turns the wall page on or off. Turning it on again makes another link."""

    kind = ActionKind.WALL
    works_after_the_end = True
    on: bool = False

    async def apply(self, job: Job) -> None:
        tournament = job.tournament
        if self.on == (tournament.wall_token is not None):
            return
        tournament.wall_token = new_token(job.work.random) if self.on else None
        await job.work.tx.tournaments.save(tournament)
        await job.log(self.kind, detail=Detail(on=self.on))
        await job.work.emit(WallChanged(job.state))


def new_token(random: Random) -> str:
    return "".join(random.choice(_SIGNS) for _ in range(_TOKEN_LENGTH))


def has_lapsed(tournament: Tournament, now: float) -> bool:
    ended_at = None if tournament.is_live else tournament.ended_at
    return ended_at is not None and now >= ended_at + LAPSE_SECONDS


async def tournament_on_wall(tx: Transaction, token: str, now: float) -> Tournament | None:
    """Returns the wall's tournament, or None if the link is unknown, revoked or lapsed."""
    tournament = await tx.tournaments.with_wall(token)
    return None if tournament is None or has_lapsed(tournament, now) else tournament
