"""`/add`: reads a pasted list or a file, enters it, and says what became of every line."""

import asyncio
from collections.abc import Iterator, Sequence

from bot.chat import api
from bot.chat.tournaments.buttons import EnterLate, OpenPage, Organise, Page
from bot.chat.tournaments.choosing import which
from bot.chat.tournaments.latecomers import Latecomers
from bot.chat.tournaments.news import Heading
from bot.chat.tournaments.panel.screen import Panel
from bot.chat.tournaments.secretary.words import EnteredList
from bot.chat.ui.notice import Choice, Joined, Notice, Words, say, say_plural
from bot.chat.ui.request import Refused, Request
from bot.chat.ui.screen import show_privately, unpack_screen
from bot.chat.updates import Document, Tap
from bot.reading import files
from bot.reading.entries import EntryList, ListedEntry, identity, read_file, read_text
from bot.reading.files import FileFault, UnreadableList
from bot.reading.partners import LineFault
from bot.services.errors import TournamentMovedOn
from bot.services.tournaments import access, guests
from bot.services.tournaments.guests import Added, Skipped
from bot.services.tournaments.organiser import Job
from bot.services.tournaments.state import TournamentState
from bot.texts.names import TITLE_LENGTH, clean
from storage.people.people import is_guest

_MOST_NAMED = 6
_MOST_NAME = 40
_MOST_UNREAD = 100
_UNREAD_A_MESSAGE = 20
_MOST_ECHOED = 80
_HELD_PLACES = say("To use the places that are held for latecomers, send those lines again.")
_FILE_FAULTS = {
    FileFault.TOO_BIG: say(
        "That file is too big: the limit is {size} MB.", size=files.MOST_BYTES >> 20
    ),
    FileFault.TOO_BIG_UNPACKED: say(
        "That file holds too much: the limit is {size} MB unpacked. Send only the list.",
        size=files.MOST_UNPACKED_BYTES >> 20,
    ),
    FileFault.TOO_MANY_ROWS: say("A list can have at most {most} lines.", most=files.MOST_ROWS),
    FileFault.OLD_EXCEL: say("Save it as .xlsx or .csv, with no password, and send it again."),
    FileFault.WRONG_TYPE: say("I read .txt, .csv and .xlsx files, and pasted lists."),
    FileFault.DAMAGED: say("That file is damaged. Save it again, or paste the list."),
}
_LINE_FAULTS = {
    LineFault.NO_NAME: say("I see no name."),
    LineFault.TOO_FEW_NAMES: say(
        "A name is missing. Put all its players on the line, joined with &."
    ),
    LineFault.TOO_MANY_NAMES: say("It has too many names."),
    LineFault.UNCLEAR_HYPHEN: say("I can't tell where one name ends. Join partners with &."),
    LineFault.NAME_TOO_LONG: say("A name is too long."),
    LineFault.TWO_TEAMS: say("It has two teams."),
}


async def add(request: Request) -> None:
    tournament = await which(
        request,
        lambda each: each.cards,
        lambda each: each.is_live and each.competition.can_be_entered,
        lambda each: access.is_organiser(request, each),
    )
    await _enter_list(request, tournament.id)


async def read_list(request: Request, text: str) -> bool:
    """Takes a list or a file, if that is the open question."""
    asked = await request.open_question()
    if not isinstance(asked, Panel) or asked.at.page is not Page.ADD:
        return False
    if await _enter_list(request, asked.at.tournament):
        await request.send(Panel(at=OpenPage(tournament=asked.at.tournament)))
    return True


async def enter_late(request: Request, action: EnterLate) -> None:
    work, tap = request.work, request.update
    state = await access.as_organiser(work, request, action.tournament)
    kept = isinstance(tap, Tap) and await work.tx.messages.shown_as(tap.chat.id, tap.message_id)
    asked = unpack_screen(kept.screen) if kept else None
    if not (isinstance(asked, Latecomers) and asked.tournament == state.id and asked.listed):
        raise TournamentMovedOn
    await request.show(Latecomers(tournament=state.id))
    if action.accepts:
        entries = (ListedEntry(n, *each) for n, each in enumerate(asked.listed, 1))
        await _enter(request, state, EntryList(tuple(entries)), beyond_size=True)


async def _enter_list(request: Request, tournament_id: int) -> bool:
    """Returns whether anyone was entered."""
    work, update = request.work, request.update
    assert not isinstance(update, Tap)
    state = await access.as_organiser(work, request, tournament_id)
    guests.check_takes_guests(state)
    if not (update.document or update.lines.strip()):
        await _ask_for_it(request, state)
        return False
    found = _read(request, update.document or update.lines, guests.names_to_a_line(state))
    return await _enter(request, state, found)


async def _enter(
    request: Request, state: TournamentState, found: EntryList, *, beyond_size: bool = False
) -> bool:
    """Enters what was read and answers. Returns whether anyone was entered."""
    work, job = request.work, Job(request.work, state, request.person)
    listed = [guests.Listed(entry.names, entry.team) for entry in found.entries]
    added = await guests.add(job, listed, identity, beyond_size=beyond_size)
    is_held_back = Skipped.NO_PLACE in added.skipped.values() and state.competition.held
    parts = (
        *_entered(state, added),
        *_skipped(found, added),
        *([_HELD_PLACES] if is_held_back else []),
        *_repeated(state, found, added),
        *_left_out(request, found),
    )
    undo = []
    if added.logged:
        take_back = Organise.of(state.id, guests.TakeBackList(logged=added.logged))
        undo.append(Choice.of(say("↩️ Undo this list"), take_back))
    answer = Notice(words=Joined(parts=parts), choices=(tuple(undo),), tournament=state.id)
    if parts:
        await request.send(answer)
    if added.late:
        late = tuple(listed[n] for n in added.late)
        await request.send(Latecomers(tournament=state.id, listed=late))
    for words in _unread(state, found):
        await show_privately(work, Notice(words=words), state.reachable([request.person.id]))
    return bool(added.entered)


async def _ask_for_it(request: Request, state: TournamentState) -> None:
    page = OpenPage(tournament=state.id, page=Page.ADD)
    if request.group:
        words = say(
            "Put the list under /add in the same message, one entry a line, or send a file with "
            "/add as its caption."
        )
        raise Refused(words, Choice.of(say("➕ Add entries"), page))
    await request.send(Panel(at=page))


def _read(request: Request, source: Document | str, size: int) -> EntryList:
    """Off the event loop, and outside the transaction. The file stays in memory only."""

    async def fetch() -> EntryList:
        if isinstance(source, str):
            return await asyncio.to_thread(read_text, source, size)
        files.check_file(source.name, source.size)
        content = await api.download(request.bot, source.file_id, files.MOST_BYTES)
        return await asyncio.to_thread(read_file, source.name, content, size)

    try:
        return request.work.outside(("list", size), fetch)
    except UnreadableList as error:
        raise Refused(_FILE_FAULTS[error.fault]) from None
    except api.FileTooBig:
        raise Refused(_FILE_FAULTS[FileFault.TOO_BIG]) from None
    except api.FileUnavailable:
        raise Refused(say("I couldn't fetch that file from Telegram. Send it again.")) from None


def _entered(state: TournamentState, added: Added) -> Iterator[Words | str]:
    if not added.entered:
        if not added.late:
            yield say("Nobody was entered.")
        return
    yield say_plural("✅ {count} entry added:", "✅ {count} entries added:", len(added.entered))
    yield EnteredList(tournament=state.id, entries=tuple(added.entered.values()))


def _skipped(found: EntryList, added: Added) -> Iterator[Words]:
    for why in Skipped:
        entries = [found.entries[n] for n, reason in added.skipped.items() if reason is why]
        names = _some([" & ".join(entry.names) for entry in entries])
        if entries:
            yield {
                Skipped.NO_PLACE: say("⚠️ No place is left for: {names}.", names=names),
                Skipped.ALREADY_IN: say("⚠️ Already in, so skipped: {names}.", names=names),
                Skipped.NO_REENTRY: say("⚠️ No re-entry is left for: {names}.", names=names),
                Skipped.UNKNOWN_USERNAME: say(
                    "⚠️ Skipped, as I don't know that username in the group: {names}.", names=names
                ),
            }[why]


def _repeated(state: TournamentState, found: EntryList, added: Added) -> Iterator[Words]:
    new = EntryList(tuple(found.entries[n] for n in added.entered if n not in added.returning))
    earlier = (person for person in state.people.values() if is_guest(person.id))
    if repeated := new.repeated(guest.first_name for guest in earlier):
        names = _some([each.name for each in repeated])
        yield say("⚠️ Entered twice, unless they are namesakes: {names}.", names=names)


def _left_out(request: Request, found: EntryList) -> Iterator[Words]:
    """A line may hold a phone number, so the group hears only which ones they are."""
    if found.sheet:
        yield say("I read the sheet “{name}”.", name=clean(found.sheet, TITLE_LENGTH))
    if found.titles and request.group:
        yield say_plural(
            "I took {count} line for a title.",
            "I took {count} lines for a title.",
            len(found.titles),
        )
    elif found.titles:
        yield say("Taken for a title: {names}.", names=_some(found.titles))
    if found.unused_columns:
        yield say("I left out a column of words. If it holds the teams, head it “Team”.")
    if found.unread:
        numbers = _some([str(line.line) for line in found.unread])
        yield say_plural(
            "⚠️ I couldn't read line {numbers}.",
            "⚠️ I couldn't read lines {numbers}.",
            len(found.unread),
            numbers=numbers,
        )
        if request.group and request.person.reachable:
            yield say("The reasons are in our private chat.")


def _unread(state: TournamentState, found: EntryList) -> Iterator[Words]:
    reasons = [
        say(
            "Line {number}, “{line}”: {reason}",
            number=line.line,
            line=clean(line.text, _MOST_ECHOED, keeps_numbers=True),
            reason=_LINE_FAULTS[line.fault],
        )
        for line in found.unread[:_MOST_UNREAD]
    ]
    for start in range(0, len(reasons), _UNREAD_A_MESSAGE):
        some = reasons[start : start + _UNREAD_A_MESSAGE]
        yield Joined(parts=(say("⚠️ Not entered:"), *some, Heading(tournament=state.id)))


def _some(items: Sequence[str]) -> Words:
    rest = len(items) - _MOST_NAMED
    more = [say_plural("… and {count} more", "… and {count} more", rest)] * (rest > 0)
    shown = (clean(item, _MOST_NAME) for item in items[:_MOST_NAMED])
    return Joined(parts=(*shown, *more), separator=", ")
