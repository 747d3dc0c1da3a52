"""Handles scores: the buttons of organisers and players, and `/result`."""

from bot.chat.tournaments.buttons import OpenPage, Page
from bot.chat.tournaments.choosing import candidates, which
from bot.chat.tournaments.news import Heading, MatchLine, reason, too_late
from bot.chat.tournaments.panel.questions import consequences
from bot.chat.tournaments.panel.screen import Panel
from bot.chat.tournaments.room.buttons import (
    AnswerReport,
    GiveScore,
    PickScore,
    Purpose,
    ReportScore,
)
from bot.chat.tournaments.room.pad import ScorePad, deciding, match_of, reporting
from bot.chat.tournaments.secretary.words import ScoreLine
from bot.chat.ui.buttons import Dismiss
from bot.chat.ui.notice import Choice, Joined, Notice, Value, Words, confirmation, say, say_plural
from bot.chat.ui.request import Answer, Quietly, Refused, Request
from bot.chat.ui.screen import Destination, show, unpack_screen
from bot.chat.updates import Command, Tap
from bot.reading.names import fitting
from bot.reading.results import (
    NamedResult,
    ResultFault,
    ResultLine,
    TableResult,
    UnreadResult,
    read_results,
)
from bot.services.errors import CorrectionTooLate, NothingToReport, Refusal, TournamentMovedOn
from bot.services.tournaments import access, scores
from bot.services.tournaments.organiser import perform
from bot.services.tournaments.state import TournamentState, computer_name
from bot.texts.names import clean
from bot.views.room import seated
from engine.bracket import BracketError, EntryId, Pairing
from engine.competition import MOST_SCORE

MOST_LINES = 24
_MOST_CHOICES = 8
_MOST_ECHOED = 50
_HOW_TO_TYPE = say(
    "Send /result Rossi 2-1 Bianchi, or by table: /result 3 2-1. Several go one to a line."
)
_FAULTS = {
    ResultFault.NO_SCORE: say("I see no score such as 2-1."),
    ResultFault.SEVERAL_SCORES: say("It has more than one score."),
    ResultFault.NO_MATCH: say("It needs two names, or a table's number."),
    ResultFault.TOO_LONG: say("It is too long."),
}


async def report_score(request: Request, action: ReportScore) -> Answer:
    state = await access.as_follower(request.work, request, action.tournament)
    if not (own := scores.own_matches(state, request.person.id)):
        raise NothingToReport
    if action.offset is None:
        return await _show_pad(request, ScorePad(at=reporting(state, own[0], request.person.id)))
    return await _show_pad(request, ScorePad(listing=action))


async def pick_score(request: Request, action: PickScore) -> Answer:
    state, pairing = await _open(request, action)
    if pairing.is_decided and action.purpose is not Purpose.CORRECT:
        line = MatchLine(tournament=state.id, bout=pairing.id)
        raise Refused(say("That match already has its result. {match}", match=line))
    return await _show_pad(request, ScorePad(at=action))


async def give_score(request: Request, action: GiveScore) -> Answer:
    state, pairing = await _open(request, action)
    if scores.has_score(state.competition, pairing.id, action.scores):
        await request.dismiss()
        return say("That result is already in.")
    with state.refusing():
        if question := await _question(request, state, pairing, action):
            await request.show(question)
            return None
    is_final = await _take(request, state, pairing, action)
    await _tidy_up(request, state)
    return say("✅ The result is in.") if is_final else Quietly(say("Your report is sent."))


async def answer_report(request: Request, action: AnswerReport) -> Answer:
    state = await access.as_follower(request.work, request, action.tournament)
    said = {action.first: action.scored, action.second: action.conceded}
    me = request.person.id
    await scores.answer_report(request.work, state, me, action.bout, said, agrees=action.agrees)
    return say("✅ The result is in.") if action.agrees else say("The organiser will decide.")


async def read_score(request: Request, text: str) -> bool:
    """Takes a typed score, if that is the open question."""
    asked = await request.open_question()
    if isinstance(asked, Panel) and asked.at.page is Page.SCORE:
        state = await access.as_organiser(request.work, request, asked.at.tournament)
        pairing = state.competition.pairings.get(asked.at.subject or 0)
        if pairing is None or len(pairing.entries) != 2:
            raise TournamentMovedOn
        pick = deciding(state, pairing)
    elif isinstance(asked, ScorePad) and asked.at:
        pick = asked.at
    else:
        return False
    match read_results(f"table 1 {text}"):
        case [TableResult(score=totals)] if max(totals) <= MOST_SCORE:
            if isinstance(words := await give_score(request, pick.giving(*totals)), Words):
                await request.send(Notice(words=words, silent=True))
            return True
    raise Refused(say("A score is two whole numbers, like 2-1."))


async def result(request: Request) -> None:
    """/result. Each line stands alone, so a slip in one does not hold up the others."""
    typed = read_results(request.update.lines if isinstance(request.update, Command) else "")
    if len(typed) > MOST_LINES:
        raise Refused(say("Send at most {most} results at a time.", most=MOST_LINES))
    state = await _meant(request, typed)
    if not typed:
        matches = Choice.of(say("✍️ Results"), OpenPage(tournament=state.id, page=Page.RESULTS))
        raise Refused(_HOW_TO_TYPE, matches)
    # A table is given to the next match at once, and the lines mean the ones that were there.
    at_tables = dict(seated(state))
    entered, faults, questions = list[Words](), list[Words](), list[Notice]()
    for line in typed:
        try:
            outcome = await _take_line(request, state, at_tables, line)
        except Refused as refused:
            echo = clean(line.text, _MOST_ECHOED)
            faults.append(say("⚠️ “{line}”: {reason}", line=echo, reason=refused.words))
            continue
        if isinstance(outcome, Notice):
            questions.append(outcome)
        else:
            entered.append(outcome)
            state = await TournamentState.load(request.work.tx, state.id)
    count = say_plural("✅ {count} result entered.", "✅ {count} results entered.", len(entered))
    # The group is about to hear each of them anyway.
    parts = (*[count] * bool(entered), *entered * (request.group is None), *faults)
    if parts:
        await request.send(Notice(words=Joined(parts=parts), tournament=state.id))
    panel = Panel(at=OpenPage(tournament=state.id))
    if entered and await request.work.tx.messages.find(panel.key, request.origin.chat_id):
        await request.send(panel)  # Or else a night's answers would push it out of sight.
    for question in questions:
        await request.send(question)


async def _meant(request: Request, typed: list[ResultLine]) -> TournamentState:
    """Of several tournaments, the one that they organise and whose matches the lines fit."""
    fits = set()
    nearby = await candidates(request)
    for tournament in nearby if len(nearby) > 1 else ():
        state = await TournamentState.of(request.work.tx, tournament)
        if any(_fits(state, line) for line in typed):
            fits.add(tournament.id)
    tournament = await which(
        request,
        lambda each: each.id in fits,
        lambda each: access.is_organiser(request, each),
        lambda each: each.competition.reportable,
    )
    return await access.as_organiser(request.work, request, tournament.id)


def _fits(state: TournamentState, line: ResultLine) -> bool:
    if isinstance(line, NamedResult):
        return bool(_named(state, scores.reportable(state), line))
    return isinstance(line, TableResult) and line.table in dict(seated(state))


async def _take_line(
    request: Request, state: TournamentState, at_tables: dict[int, Pairing], line: ResultLine
) -> Words | Notice:
    """The result that it entered, or else what it has to ask. A refusal changes nothing."""
    actions = _meanings(state, at_tables, line)
    if len(actions) > _MOST_CHOICES:
        raise Refused(say("That fits too many matches. Type more of the names."))
    if len(actions) > 1:
        neither = Choice.of(say("None of these"), Dismiss())
        rows = (*((Choice.of(_line(each), each),) for each in actions), (neither,))
        which_one = say("“{line}”: which match?", line=clean(line.text, _MOST_ECHOED))
        # A button may be too narrow for the names that tell them apart.
        return Notice(words=Joined(parts=(which_one, *map(_line, actions))), choices=rows)
    if not actions or (pairing := match_of(state, actions[0])) is None:
        raise Refused(say("Those names fit no match."))
    if scores.has_score(state.competition, pairing.id, actions[0].scores):
        raise Refused(say("That result is already in."))
    if pairing.is_decided:
        return await _ask_to_correct(request, state, pairing, actions[0])
    try:
        if question := await _question(request, state, pairing, actions[0]):
            return question
        state.competition.record(pairing.id, actions[0].scores)
    except BracketError as error:
        raise Refused(reason(state.tournament, error, None)) from None
    await _take(request, state, pairing, actions[0])
    return _line(actions[0])


async def _ask_to_correct(
    request: Request, state: TournamentState, pairing: Pairing, action: GiveScore
) -> Notice:
    try:
        question = await _question(request, state, pairing, action)
    except CorrectionTooLate as refusal:
        raise Refused(too_late(refusal)) from None
    except (Refusal, BracketError):  # A yes will say why not.
        question = None
    return question or _correction(state, action, ())


def _meanings(
    state: TournamentState, at_tables: dict[int, Pairing], line: ResultLine
) -> list[GiveScore]:
    """A match that has its result is meant only if no other fits."""
    if isinstance(line, UnreadResult):
        raise Refused(_FAULTS[line.fault])
    if max(line.score) > MOST_SCORE:
        raise Refused(say("A score can be at most {most}.", most=MOST_SCORE))
    if isinstance(line, NamedResult):
        found = _named(state, scores.reportable(state), line)
        found = found or _named(state, scores.correctable(state), line)
    elif line.table in at_tables:
        found = {at_tables[line.table].entries: at_tables[line.table]}
    else:
        raise Refused(say("No match is at table {number}.", number=line.table))
    return [
        PickScore.of(state.id, pairing.id, entries, Purpose.ENTER).giving(*line.score)
        for entries, pairing in found.items()
    ]


def _named(
    state: TournamentState, matches: list[Pairing], line: NamedResult
) -> dict[tuple[EntryId, ...], Pairing]:
    """For each two entries that the names fit, in the order typed, the first of their matches."""
    names = {
        entry: [_full_name(state, player) for player in state.players_of([entry])]
        for entry in {entry for pairing in matches for entry in pairing.entries}
    }
    firsts, seconds = (fitting(name, names) for name in line.names)
    found: dict[tuple[EntryId, ...], Pairing] = {}
    for pairing in matches:
        for entries in (pairing.entries, pairing.entries[::-1]):
            if entries[0] in firsts and entries[1] in seconds:
                found.setdefault(entries, pairing)
    return found


def _full_name(state: TournamentState, player: int) -> str:
    if (person := state.people.get(player)) is None:
        return computer_name(player)
    return f"{person.first_name} {person.last_name}"


async def _open(request: Request, action: PickScore | GiveScore) -> tuple[TournamentState, Pairing]:
    """Refuses someone who may not give this match's score."""
    if action.purpose is Purpose.REPORT:
        state = await access.as_follower(request.work, request, action.tournament)
        if action.bout not in (p.id for p in scores.own_matches(state, request.person.id)):
            raise NothingToReport
    else:
        state = await access.as_organiser(request.work, request, action.tournament)
    if (pairing := match_of(state, action)) is None:
        raise TournamentMovedOn
    return state, pairing


async def _question(
    request: Request, state: TournamentState, pairing: Pairing, action: GiveScore
) -> Notice | None:
    """None if the score can be taken as it is."""
    is_usual = state.competition.is_usual_score(pairing.id, action.scores)
    unusual = say("⚠️ A match in this format doesn't end on that score.")
    if not pairing.is_decided:
        on_phones = say("⚠️ It is still being played on phones, and that table would end.")
        doubts = (*[unusual] * (not is_usual), *[on_phones] * bool(state.table_of(pairing)))
        if not doubts or action.confirmed is not None:
            return None
        words = Joined(parts=(_line(action), *doubts, say("Take it all the same?")))
        yes = action.but(confirmed=state.competition.last_entry_id)
        return confirmation(words, say("Yes, take it"), yes, say("No"))
    preview = await scores.preview_correction(request.work, state, pairing.id, action.scores)
    accounts = await request.work.tx.accounts.of(state.id)
    warnings = (*[unusual] * (not is_usual), *consequences(state, accounts, preview))
    is_answered = action.confirmed is not None and preview.is_covered_by(action.confirmed)
    if action.purpose is Purpose.CORRECT and (is_answered or not warnings):
        return None
    return _correction(state, action, warnings, is_complete=True)


def _correction(
    state: TournamentState,
    action: GiveScore,
    warnings: tuple[Value, ...],
    *,
    is_complete: bool = False,
) -> Notice:
    """Unless the warnings are complete, a yes may lead to another question."""
    old = MatchLine(tournament=state.id, bout=action.bout)
    parts = (
        say("That match already has its result. {match}", match=old),
        say("Correct it to {result}?", result=_line(action)),
        *warnings,
        Heading(tournament=state.id),
    )
    latest = state.competition.last_entry_id if is_complete else None
    yes = action.but(purpose=Purpose.CORRECT, confirmed=latest)
    return confirmation(Joined(parts=parts), say("Yes, correct it"), yes, say("No"))


def _line(action: GiveScore) -> Words:
    totals = action.scored, action.conceded
    return ScoreLine(tournament=action.tournament, entries=action.entries, totals=totals)


async def _take(
    request: Request, state: TournamentState, pairing: Pairing, action: GiveScore
) -> bool:
    """Returns whether it is now the result. An organiser's own report needs no confirmation."""
    work, me = request.work, request.person.id
    if action.purpose is Purpose.REPORT and not state.people[me].organises:
        return await scores.report(work, state, me, pairing.id, action.scores)
    kind = scores.CorrectResult if pairing.is_decided else scores.EnterResult
    await perform(work, request, state.id, kind(bout=pairing.id, scores=action.scores))
    return True


async def _tidy_up(request: Request, state: TournamentState) -> None:
    """Removes the question and the pad, and turns the panel from this match to the next."""
    work, me = request.work, request.person.id
    await request.dismiss()
    if await work.tx.messages.find(ScorePad().key or "", me):
        await show(work, ScorePad(), Destination(me))
    main = Panel(at=OpenPage(tournament=state.id))
    kept = await work.tx.messages.find(main.key, me)
    panel = unpack_screen(kept.screen) if kept else None
    if isinstance(panel, Panel) and panel.at.page is Page.SCORE:
        await show(work, Panel(at=main.at.but(page=Page.RESULTS)), Destination(me))


async def _show_pad(request: Request, pad: ScorePad) -> Answer:
    kept = await request.work.tx.messages.find(pad.key or "", request.person.id)
    tap = request.update
    if kept and isinstance(tap, Tap) and not request.group and kept.message_id == tap.message_id:
        await request.show(pad)
        return None
    return await request.send_privately(pad)
