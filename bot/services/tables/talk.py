"""Table talk. Every player at the table hears it, and nobody else. It never touches a turn."""

from collections.abc import Iterable

from bot import limits
from bot.services import errors, members
from bot.services.events import (
    MaintenanceDue,
    MutingChanged,
    PersonErasing,
    TableEnded,
    TalkChanged,
)
from bot.services.tables.play import own_seat
from bot.services.work import Work
from engine.variants import VARIANTS
from storage.people.people import Person
from storage.tables.tables import Status, Table
from storage.tables.talk import Line, SetPhrase

_DRAFT_SECONDS = 300
_LINES_KEPT = max(VARIANTS) * limits.TALK_LINES_A_MINUTE  # The rate is counted from these.


async def speak(
    work: Work, person: Person, table_id: int, text: str = "", phrase: SetPhrase | None = None
) -> None:
    """Says the set phrase or, with none, the text."""
    table = await work.tx.tables.find(table_id)
    if not (table and table.status is Status.OPEN and table.seat_of(person.id) is not None):
        table, _ = await own_seat(work, person, table_id)
    elif table.group:
        await members.check_not_banned(work, table.group, person.id)
    if not table.has_talk:
        raise errors.TalkOff
    if not table.has_company:
        raise errors.NobodyToHear
    text = "" if phrase else _one_line(text)
    own = (line for line in await work.tx.talk.at(table.id) if line.person_id == person.id)
    if sum(work.now - line.said_at < 60 for line in own) >= limits.TALK_LINES_A_MINUTE:
        raise errors.TooMuchTalk
    line = Line(table_id=table.id, person_id=person.id, text=text, phrase=phrase, said_at=work.now)
    await work.tx.talk.add(line)
    await work.tx.talk.keep_latest(table.id, _LINES_KEPT)
    await work.emit(TalkChanged(table, line))


async def keep_draft(work: Work, person: Person, text: str) -> int:
    """Holds their words until they say which table is meant. Returns the draft's id."""
    draft = Line(table_id=None, person_id=person.id, text=_one_line(text), said_at=work.now)
    await work.tx.talk.take_draft(person.id)
    await work.tx.talk.add(draft)
    return draft.id


async def speak_draft(work: Work, person: Person, draft_id: int, table_id: int) -> None:
    draft = await work.tx.talk.take_draft(person.id)
    if draft is None or draft.id != draft_id or work.now - draft.said_at > _DRAFT_SECONDS:
        raise errors.DraftGone
    await speak(work, person, table_id, draft.text)


async def drop_draft(work: Work, person: Person, draft_id: int) -> None:
    await work.tx.talk.remove_draft(person.id, draft_id)


def heard_by(
    person_id: int, table: Table, lines: Iterable[Line], *, muted: bool
) -> list[tuple[int, Line]]:
    """Returns the lines that the person is shown, with their seats. Muting leaves their own."""
    seats = {person.id: seat for seat, person in table.people()}
    if person_id not in seats:
        return []
    heard = {person_id} if muted else seats
    return [(seats[line.person_id], line) for line in lines if line.person_id in heard]


async def set_muted(work: Work, person: Person, *, muted: bool) -> None:
    """Mutes talk or lets it be heard, at all their tables, in the chat and on the page."""
    person.mutes_talk = muted
    await work.tx.people.save(person)
    await work.emit(MutingChanged(person))


async def allow_in_tournament(work: Work, tournament_id: int, *, allowed: bool) -> None:
    """Turns a tournament's talk on or off, at once in the matches under way too."""
    for table in await work.tx.tables.allow_talk(tournament_id, allowed):
        await work.tx.tables.save(table)  # So that its pages hear of it.
        if not allowed:
            await _clear(work, table)


async def forget_table(work: Work, event: TableEnded) -> None:
    await _clear(work, event.table)
    for _, person in event.table.people():
        await work.tx.talk.take_draft(person.id)


async def forget_person(work: Work, event: PersonErasing) -> None:
    for table_id in await work.tx.talk.remove_by(event.person.id):
        await work.emit(TalkChanged(await work.tx.tables.get(table_id), None))


async def forget_drafts(work: Work, _: MaintenanceDue) -> None:
    await work.tx.talk.remove_drafts(work.now - _DRAFT_SECONDS)


async def _clear(work: Work, table: Table) -> None:
    if await work.tx.talk.keep_latest(table.id, 0):
        await work.emit(TalkChanged(table, None))


def _one_line(text: str) -> str:
    if not (line := " ".join(text.split())):
        raise errors.NothingSaid
    if len(line) > limits.TALK_LENGTH:
        raise errors.TalkTooLong
    return line
