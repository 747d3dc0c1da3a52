"""`/add`: reads a pasted list or a file, enters it, and says what became of every line."""

import asyncio
from collections.abc import Iterator, Sequence

from bot.chat import api
from bot.chat.tournaments import regulars
from bot.chat.tournaments.buttons import (
    EnterLate,
    EnterLine,
    OpenPage,
    Organise,
    PageName,
    PickColumns,
)
from bot.chat.tournaments.choosing import which
from bot.chat.tournaments.latecomers import Latecomers
from bot.chat.tournaments.list_questions import (
    MOST_COLUMNS,
    OddLines,
    WhichColumns,
    count_erased,
    fingerprint,
    readings,
)
from bot.chat.tournaments.namesakes import AnswerNamesake, Namesakes
from bot.chat.tournaments.news import Heading
from bot.chat.tournaments.panel.screen import Panel
from bot.chat.tournaments.secretary.words import EnteredList
from bot.chat.tournaments.text import say_and_more
from bot.chat.ui.notice import Choice, Joined, Notice, Words, say, say_plural
from bot.chat.ui.request import Refused, Request
from bot.chat.ui.screen import kept_screen, show_privately
from bot.chat.updates import Document, Tap
from bot.reading.apart import open_file
from bot.reading.entries import EntryList, ListedEntry, UnreadLine, read_rows
from bot.reading.partners import LineFault, without_contacts
from bot.reading.rows import (
    MOST_BYTES,
    MOST_ROWS,
    MOST_UNPACKED_BYTES,
    FileFault,
    Row,
    UnreadableList,
    check_file,
    rows_of,
)
from bot.services.errors import TournamentMovedOn
from bot.services.tournaments import access, guests
from bot.services.tournaments.guests import Added, Skipped
from bot.services.tournaments.organiser import Job
from bot.services.tournaments.state import TournamentState
from bot.texts.names import TITLE_LENGTH, clean

_Sheets = dict[str, tuple[list[Row], EntryList]]

_MOST_NAMED = 6
_MOST_NAME = 40
_MOST_UNREAD = 100
_UNREAD_A_MESSAGE = 20
_MOST_ECHOED = 80
_HELD_PLACES = say("To use the places that are held for latecomers, send those lines again.")
_FILE_FAULTS = {
    FileFault.TOO_BIG: say("That file is too big: the limit is {size} MB.", size=MOST_BYTES >> 20),
    FileFault.TOO_BIG_UNPACKED: say(
        "That file holds too much: the limit is {size} MB unpacked. Send only the list.",
        size=MOST_UNPACKED_BYTES >> 20,
    ),
    FileFault.TOO_MANY_ROWS: say("A list can have at most {most} lines.", most=MOST_ROWS),
    FileFault.PASSWORD: say("That file has a password. Save it without one, and send it again."),
    FileFault.WRONG_TYPE: say("I read .txt, .csv, .xlsx, .xls and .ods files, and pasted lists."),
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
    LineFault.UNLIKE_THE_REST: say("It is unlike the rest, and no place is left."),
}


async def add(request: Request) -> None:
    tournament = await which(
        request,
        lambda each: each.cards,
        lambda each: each.can_be_entered,
        lambda each: access.is_organiser(request, each),
    )
    await _enter_list(request, tournament.id)


async def read_list(request: Request, text: str) -> bool:
    """Takes a list or a file, if that is the open question."""
    asked = await request.open_question()
    if not isinstance(asked, Panel) or asked.at.page is not PageName.ADD:
        return False
    if await _enter_list(request, asked.at.tournament):
        await request.send(Panel.of(asked.at.tournament))
    return True


async def pick_columns(request: Request, action: PickColumns) -> None:
    state = await access.as_organiser(request.work, request, action.tournament)
    asked = await request.tapped_screen()
    if not (
        isinstance(asked, WhichColumns)
        and asked.tournament == state.id
        and fingerprint(asked.rows) == action.rows
    ):
        raise TournamentMovedOn
    if action.column is not None:
        await request.show(asked.with_column(action.column, action.choice))
        return
    await request.show(WhichColumns(tournament=state.id))
    if action.choice == "enter":
        size = guests.names_to_a_line(state)
        found = request.work.outside(
            ("columns", action.rows, size, asked.columns),
            lambda: asyncio.to_thread(read_rows, asked.rows, size, asked.columns),
        )
        await _enter(request, state, found)


async def enter_line(request: Request, action: EnterLine) -> None:
    state = await access.as_organiser(request.work, request, action.tournament)
    asked = await request.tapped_screen()
    if not (isinstance(asked, OddLines) and asked.tournament == state.id):
        raise TournamentMovedOn
    if action.entry is None:
        await request.show(OddLines(tournament=state.id))
        return
    offered = {
        fingerprint(each): (doubt, each) for doubt in asked.doubts for each in readings(doubt)
    }
    if action.entry not in offered:
        raise TournamentMovedOn
    doubt, entry = offered[action.entry]
    rest = tuple(other for other in asked.doubts if other != doubt)
    await request.show(asked.model_copy(update={"doubts": rest}))
    await _enter(request, state, EntryList((doubt._replace(team=entry.team),)))


async def answer_namesake(request: Request, action: AnswerNamesake) -> None:
    state = await access.as_organiser(request.work, request, action.tournament)
    asked = await request.tapped_screen()
    listed = asked.listed if isinstance(asked, Namesakes) and asked.tournament == state.id else ()
    if not listed or len(listed) != action.left:
        raise TournamentMovedOn
    await request.show(
        Namesakes(tournament=state.id, listed=() if action.skips_all else listed[1:])
    )
    if action.enters:
        found = EntryList((ListedEntry(1, *listed[0]),))
        await _enter(request, state, found, beyond_size=True, as_namesakes=True)


async def enter_late(request: Request, action: EnterLate) -> None:
    state = await access.as_organiser(request.work, request, action.tournament)
    asked = await request.tapped_screen()
    if not (isinstance(asked, Latecomers) and asked.tournament == state.id and asked.listed):
        raise TournamentMovedOn
    await request.show(Latecomers(tournament=state.id))
    if action.accepts:
        entries = (ListedEntry(n, *each) for n, each in enumerate(asked.listed, 1))
        await _enter(request, state, EntryList(tuple(entries)), beyond_size=True)


async def _enter_list(request: Request, tournament_id: int) -> bool:
    """Returns whether anyone was entered, with nothing left to ask."""
    work, update = request.work, request.update
    assert not isinstance(update, Tap)
    state = await access.as_organiser(work, request, tournament_id)
    guests.check_takes_guests(state)
    if not (update.document or update.lines.strip()):
        await _ask_for_it(request, state)
        return False
    size = guests.names_to_a_line(state)
    sheets = _read(request, update.document or update.lines, size)
    if not sheets:
        raise Refused(say("That list is empty."))
    best = max(sheets, key=lambda name: len(sheets[name][1].entries))
    rows, found = sheets[best]
    if others := [name for name in sheets if name != best]:
        words = say(
            "I read the sheet “{name}”, and left out: {names}.",
            name=clean(best, TITLE_LENGTH),
            names=_some(others),
        )
        await request.send(Notice(words=words, tournament=state.id))
    if found.columns.is_certain:
        return await _enter(request, state, found)
    offered = sorted(found.labels, key=lambda label: label[0] not in found.columns.players)
    question = WhichColumns(
        tournament=state.id,
        erased=await count_erased(work.tx, state.id),
        size=size,
        rows=tuple(rows),
        labels=tuple((n, without_contacts(label)) for n, label in sorted(offered[:MOST_COLUMNS])),
        players=found.columns.players,
        team=found.columns.team,
    )
    await request.send(question)
    return False


async def _enter(
    request: Request,
    state: TournamentState,
    found: EntryList,
    *,
    beyond_size: bool = False,
    as_namesakes: bool = False,
) -> bool:
    """Enters what was read and answers. Returns whether anyone was, with nothing left to ask."""
    work, job = request.work, Job(request.work, state, request.person)
    listed = [guests.Listed(entry.names, entry.team) for entry in found.entries]
    added = await guests.add(job, listed, beyond_size=beyond_size, as_namesakes=as_namesakes)
    can_ask = (await work.tx.tournaments.get(state.id)).competition.can_be_entered
    if not can_ask:
        odd = (UnreadLine(each.line, each.text, LineFault.UNLIKE_THE_REST) for each in found.doubts)
        found = found._replace(doubts=(), unread=(*found.unread, *odd))
    is_held_back = Skipped.NO_PLACE in added.skipped.values() and state.competition.held
    notes = (
        *_skipped(found, added),
        *([_HELD_PLACES] if is_held_back else []),
        *_left_out(request, found),
    )
    await request.send(list_answer(state, added, *notes))
    if added.late:
        late = tuple(listed[n] for n in added.late)
        await request.send(Latecomers(tournament=state.id, listed=late))
    await regulars.ask_about_names(request, state.id, listed, added)
    for words in _unread(state, found, is_private=request.person.reachable):
        if request.person.reachable:
            await show_privately(work, Notice(words=words), [request.person.id])
        else:
            await request.send(Notice(words=words))
    if found.doubts:
        await _ask_about_lines(request, state, found)
    return bool(added.entered) and not (found.doubts or added.namesakes or added.slips)


async def _ask_about_lines(request: Request, state: TournamentState, found: EntryList) -> None:
    """Asks about a list's odd lines. A chat has one such question, so earlier lines stay in it."""
    tx, question = request.work.tx, OddLines(tournament=state.id)
    earlier = await kept_screen(tx, question, request.origin.chat_id) or question
    doubts = {
        doubt.names: doubt._replace(text=without_contacts(doubt.text))
        for doubt in (*found.doubts, *earlier.doubts)
    }
    erased = await count_erased(tx, state.id)
    await request.send(OddLines(tournament=state.id, erased=erased, doubts=(*doubts.values(),)))


async def _ask_for_it(request: Request, state: TournamentState) -> None:
    page = OpenPage(tournament=state.id, page=PageName.ADD)
    if request.group:
        words = say(
            "Put the list under /add in the same message, one entry a line, or send a file with "
            "/add as its caption."
        )
        raise Refused(words, Choice.of(say("➕ Add entries"), page))
    await request.send(Panel(at=page))


def _read(request: Request, source: Document | str, size: int) -> _Sheets:
    """Reads off the event loop, and outside the transaction. The file stays in memory only."""

    def read(sheets: dict[str, list[Row]]) -> _Sheets:
        return {
            name: ([*map(_fit_to_keep, rows)], read_rows(rows, size))
            for name, rows in sheets.items()
            if rows
        }

    async def fetch() -> _Sheets:
        if isinstance(source, str):
            return await asyncio.to_thread(lambda: read({"": rows_of(source)}))
        check_file(source.name, source.size)
        content = await api.download(request.bot, source.file_id, MOST_BYTES)
        return await asyncio.to_thread(lambda: read(open_file(source.name, content)))

    try:
        return request.work.outside(("list", size), fetch)
    except UnreadableList as error:
        raise Refused(_FILE_FAULTS[error.fault]) from None
    except api.FileTooBig:
        raise Refused(_FILE_FAULTS[FileFault.TOO_BIG]) from None
    except api.FileUnavailable:
        raise Refused(say("I couldn't fetch that file from Telegram. Send it again.")) from None


def _fit_to_keep(row: Row) -> Row:
    """Returns the row without phone numbers and addresses. A cell that held only one is a dash."""
    cells = (cell and (without_contacts(cell) or "-") for cell in row.cells)
    return Row(row.number, without_contacts(row.text), tuple(cells))


def list_answer(state: TournamentState, added: Added, *notes: Words) -> Notice:
    """Returns the notice that says who was entered, with the button that takes them back."""
    undo = []
    if added.logged:
        take_back = Organise.of(state.id, guests.TakeBackList(logged=added.logged))
        undo.append(Choice.of(say("↩️ Undo this list"), take_back))
    words = Joined(parts=(*_entered(state, added), *notes))
    return Notice(words=words, choices=(tuple(undo),), tournament=state.id)


def _entered(state: TournamentState, added: Added) -> Iterator[Words | str]:
    if not added.entered:
        if not (added.late or added.namesakes):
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


def _left_out(request: Request, found: EntryList) -> Iterator[Words]:
    if found.titles:
        titles = [f"“{without_contacts(title)}”" for title in found.titles]
        yield say("Taken for a title: {names}.", names=_some(titles, _MOST_ECHOED))
    used = (*found.columns.players, found.columns.team)
    if labels := [f"“{without_contacts(label)}”" for n, label in found.labels if n not in used]:
        yield say("Columns left out: {names}.", names=_some(labels))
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


def _unread(state: TournamentState, found: EntryList, *, is_private: bool) -> Iterator[Words]:
    """Quotes the lines that were not read. A group is not shown their phone numbers."""
    reasons = [
        say(
            "Line {number}, “{line}”: {reason}",
            number=line.line,
            line=clean(
                line.text if is_private else without_contacts(line.text),
                _MOST_ECHOED,
                keeps_numbers=True,
            ),
            reason=_LINE_FAULTS[line.fault],
        )
        for line in found.unread[:_MOST_UNREAD]
    ]
    for start in range(0, len(reasons), _UNREAD_A_MESSAGE):
        some = reasons[start : start + _UNREAD_A_MESSAGE]
        yield Joined(parts=(say("⚠️ Not entered:"), *some, Heading(tournament=state.id)))


def _some(items: Sequence[str], most: int = _MOST_NAME) -> Words:
    shown = (clean(item, most) for item in items[:_MOST_NAMED])
    return Joined(parts=(*shown, *say_and_more(len(items) - _MOST_NAMED)), separator=", ")
