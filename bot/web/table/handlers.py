"""What a page may ask for at a table. Each calls the service that the chat's button does."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.services import errors
from bot.services.tables import absence, friends, lobby, play, review, talk
from bot.services.work import Work
from bot.web.table import frames
from bot.web.table.views import Json
from engine.errors import RuleError
from engine.moves import parse_move
from storage.people.groups import Group
from storage.people.people import Person
from storage.tables.tables import Table


@dataclass(frozen=True, slots=True)
class Asker:
    """A person on a page. They ask in no group, and so are no admin."""

    person: Person
    group: Group | None = None

    def is_admin(self, group: Group) -> bool:
        return False


async def move(work: Work, asker: Asker, frame: frames.Move) -> None:
    try:
        made = parse_move(frame.move)
    except RuleError:
        raise errors.NotYourCard from None
    turn = play.Turn(frame.table, frame.deal, frame.number)
    try:
        await play.make_move(work, asker.person, turn, made)
    except (errors.NotYourTurn, errors.StaleMove, errors.MatchOver, errors.MatchPaused):
        # A page that has reconnected cannot know whether its move arrived, and sends it again.
        if not await play.has_made(work, asker.person, turn, made):
            raise


async def signal(work: Work, asker: Asker, frame: frames.SendSignal) -> None:
    await play.send_signal(work, asker.person, frame.table, frame.signal)


async def hint(work: Work, asker: Asker, frame: frames.Hint) -> Json:
    found = await play.hint(work, asker.person, frame.table)
    return {"hint": {"move": str(found.move), "chance": found.chance}}


async def leave(work: Work, asker: Asker, frame: frames.Leave) -> None:
    await absence.leave_table(work, asker.person, await _table(work, asker, frame))


async def back(work: Work, asker: Asker, frame: frames.Back) -> None:
    await absence.come_back(work, asker.person, frame.table)


async def invite_substitute(work: Work, asker: Asker, frame: frames.InviteSubstitute) -> None:
    await absence.invite_substitute(work, asker.person, frame.table)


async def concede(work: Work, asker: Asker, frame: frames.Concede) -> None:
    await absence.concede(work, asker.person, frame.table)


async def set_level(work: Work, asker: Asker, frame: frames.SetLevel) -> None:
    await lobby.set_solo_level(work, asker.person, frame.table, frame.level)


async def ask_review(work: Work, asker: Asker, frame: frames.Review) -> None:
    await review.ask_for_review(work, asker.person, await _table(work, asker, frame), frame.deal)


async def rematch(work: Work, asker: Asker, frame: frames.Rematch) -> Json:
    table = await _table(work, asker, frame)
    return {"table": (await lobby.rematch(work, asker, table, one_more=frame.one_more)).id}


async def say(work: Work, asker: Asker, frame: frames.Say) -> None:
    await talk.speak(work, asker.person, frame.table, frame.text, frame.phrase)


async def mute(work: Work, asker: Asker, frame: frames.Mute) -> None:
    await talk.set_muted(work, asker.person, muted=frame.muted)


async def remove(work: Work, asker: Asker, frame: frames.Remove) -> None:
    table = await _table(work, asker, frame)
    if (person := dict(table.people()).get(frame.seat)) is None:
        raise errors.NotAvailable
    await friends.remove_player(work, asker.person, table, person.id)


async def _table(work: Work, asker: Asker, frame: frames.TableFrame) -> Table:
    return await lobby.table_for(work, asker, frame.table)


# What a handler returns goes into the `done` frame.
HANDLERS: Mapping[type[frames.Frame], Callable[[Work, Asker, Any], Awaitable[Json | None]]] = {
    frames.Move: move,
    frames.SendSignal: signal,
    frames.Hint: hint,
    frames.Leave: leave,
    frames.Back: back,
    frames.InviteSubstitute: invite_substitute,
    frames.Concede: concede,
    frames.SetLevel: set_level,
    frames.Review: ask_review,
    frames.Rematch: rematch,
    frames.Say: say,
    frames.Mute: mute,
    frames.Remove: remove,
}
