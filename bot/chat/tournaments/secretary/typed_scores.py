"""Handles `/result`: it enters each line that has one meaning, and asks about the rest."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from bot.chat.tournaments.buttons import OpenPage, PageName
from bot.chat.tournaments.choosing import candidates, which
from bot.chat.tournaments.panel.screen import Panel
from bot.chat.tournaments.room.buttons import GiveScore, PickScore, Purpose
from bot.chat.tournaments.secretary.score_question import Doubt, Effect, ScoreQuestion, as_doubt
from bot.chat.tournaments.secretary.scoring import check_size, how_to_score, take_all, weigh
from bot.chat.tournaments.secretary.words import EnteredScores, ScoreLine
from bot.chat.ui.notice import Choice, Joined, Notice, Words, say
from bot.chat.ui.request import Refused, Request
from bot.chat.updates import Tap
from bot.reading.meanings import KnownEntrant, KnownMatch, meanings
from bot.reading.results import (
    NamedResult,
    ResultFault,
    ResultLine,
    TableResult,
    UnreadResult,
    read_results,
)
from bot.services.tournaments import access, room, scores
from bot.services.tournaments.state import TournamentState, computer_name
from bot.services.work import Work
from bot.texts.names import clean
from engine.tournament import EntryId, Match, Status

MOST_LINES = 24
_MOST_READINGS = 8
_MOST_ECHOED = 50
_REMARKS_A_MESSAGE = 12
_HOW_TO_TYPE = say(
    "Send /result Rossi 2-1 Bianchi, or by table: /result 3 2-1. Several go one to a line."
)
_HOW_TO_TYPE_TOTALS = say(
    "Send the table, and then its totals in the order of /tables: /result 3 6 3 0 -3 -6."
)
_NO_RESULT = (ResultFault.NO_SCORE, ResultFault.TOO_LONG)  # Any other line is meant as one.
_FAULTS = {
    ResultFault.NO_SCORE: say("I see no score such as 2-1."),
    ResultFault.SEVERAL_SCORES: say("It has more than one score."),
    ResultFault.NO_MATCH: say("It needs two names, or a table's number."),
    ResultFault.TOO_LONG: say("It is too long."),
}


@dataclass(frozen=True)
class _Known:
    """The matches and entries that a line may name, at one moment."""

    matches: list[KnownMatch]
    entrants: list[KnownEntrant]
    now: float

    @classmethod
    async def of(cls, work: Work, *states: TournamentState) -> Self:
        known = cls([], [], work.now)
        for state in states:
            entrants = _entrants(state)
            matches = await _matches(work, state, entrants)
            known.entrants.extend({*entrants.values(), *(s for m in matches for s in m.sides)})
            known.matches.extend(matches)
        return known

    def meant_by(self, line: ResultLine) -> list[KnownMatch]:
        if isinstance(line, UnreadResult):
            return []
        return meanings(line, self.matches, self.entrants, self.now)


async def result(request: Request) -> None:
    """Handles /result. Each line stands alone, so a slip in one does not hold up the others."""
    work = request.work
    typed = read_results("" if isinstance(request.update, Tap) else request.update.lines)
    if len(typed) > MOST_LINES:
        raise Refused(say("Send at most {most} results at a time.", most=MOST_LINES))
    state = await _tournament_meant(request, typed)
    if not typed:
        matches = Choice.of(say("✍️ Results"), OpenPage(tournament=state.id, page=PageName.RESULTS))
        raise Refused(_HOW_TO_TYPE_TOTALS if _has_totals(state) else _HOW_TO_TYPE, matches)
    entered, remarks, doubtful = list[ScoreLine](), list[Words](), list[tuple[GiveScore, ...]]()
    # Results that do not depend on each other are entered as one change, which costs far less.
    waiting = list[GiveScore]()
    at_first = latest = await _Known.of(work, state)
    for line in typed:
        await work.give_way()
        # A free table is given to the next match at once, which a bare number cannot mean yet.
        is_bare_table = isinstance(line, TableResult) and line.round is None
        meant = (at_first if is_bare_table else latest).meant_by(line)
        if waiting and not _stands_apart(state, meant, waiting):
            state, waiting = await take_all(request, state, waiting), []
            latest = await _Known.of(work, state)
            meant = meant if is_bare_table else latest.meant_by(line)
        try:
            first, *others = readings = await _readings(work, state, meant, line)
        except Refused as refused:
            echo = clean(line.text, _MOST_ECHOED)
            remarks.append(say("⚠️ “{line}”: {reason}", line=echo, reason=refused.words))
            continue
        if others or first.needs_asking:
            doubtful.append(tuple(reading.action for reading in readings))
        elif first.effect is Effect.REPEATS:
            remarks.append(first.already_recorded)
        else:
            waiting.append(first.action)
            entered.append(first.line)
    state = await take_all(request, state, waiting) if waiting else state
    await _answer(request, state, entered, remarks)
    doubts = []
    for actions in dict.fromkeys(doubtful):  # Weighed again, since later lines were entered.
        doubts.append(as_doubt([await weigh(work, state, action) for action in actions]))
    if doubts:
        await request.send(ScoreQuestion.of(request.person.id, doubts, work.now))


def _stands_apart(
    state: TournamentState, meant: Sequence[KnownMatch], waiting: Sequence[GiveScore]
) -> bool:
    """Returns whether a line means just one open match, whose entries have no result waiting."""
    matches = state.competition.matches
    if len(meant) != 1 or (match := matches.get(meant[0].id)) is None or match.is_decided:
        return False
    return all(set(match.entries).isdisjoint(matches[each.match].entries) for each in waiting)


async def read_bare_result(request: Request, text: str) -> bool:
    """Takes an organiser's private text as `/result`, during a night with real cards."""
    work = request.work
    lines = read_results("" if isinstance(request.update, Tap) else request.update.lines)
    if all(isinstance(each, UnreadResult) and each.fault in _NO_RESULT for each in lines):
        return False
    if await work.tx.tables.of_person(request.person.id):
        return False
    with suppress(Refused):  # A question that has lapsed is not in the way.
        if await request.open_question():
            return False
    for each in await access.nearby(work, request):
        is_on = each.cards and each.is_live and each.competition.is_drawn
        if is_on and access.is_organiser(request, each):
            await result(request)
            return True
    return False


async def _answer(
    request: Request, state: TournamentState, entered: Sequence[ScoreLine], remarks: Sequence[Words]
) -> None:
    parts = [EnteredScores(tournament=state.id, scores=tuple(entered))] * bool(entered)
    every = (*parts, *remarks)
    for start in range(0, len(every), _REMARKS_A_MESSAGE):
        words = Joined(parts=every[start : start + _REMARKS_A_MESSAGE])
        await request.send(Notice(words=words, tournament=state.id))
    panel = Panel.of(state.id)
    if entered and await request.work.tx.messages.find(panel.key, request.origin.chat_id):
        await request.send(panel)  # Or else a night's answers would push it out of sight.


async def _tournament_meant(request: Request, typed: list[ResultLine]) -> TournamentState:
    """Picks, of several tournaments, the one that they organise and whose matches the lines fit."""
    work, fits = request.work, set[int]()
    theirs = await candidates(request, lambda each: access.is_organiser(request, each))
    if len(theirs) > 1:
        known = await _Known.of(work, *[await TournamentState.of(work.tx, each) for each in theirs])
        fits = {match.tournament for line in typed for match in known.meant_by(line)}
    tournament = await which(
        request,
        lambda each: access.is_organiser(request, each),
        lambda each: each.id in fits,
        lambda each: fits or each.competition.reportable,
    )
    return await access.as_organiser(work, request, tournament.id)


def _check_fit(matches: Sequence[KnownMatch], line: NamedResult | TableResult) -> None:
    """Refuses a line that fits no match, or too many."""
    if len(matches) > _MOST_READINGS:
        raise Refused(say("That fits too many matches. Type more of the names."))
    if not matches and line.round is not None:
        raise Refused(say("That fits no match of round {number}.", number=line.round))
    if not matches and isinstance(line, TableResult):
        raise Refused(say("No match is at table {number}.", number=line.table))
    if not matches:
        raise Refused(say("Those names fit no match."))


async def _readings(
    work: Work, state: TournamentState, matches: Sequence[KnownMatch], line: ResultLine
) -> Doubt:
    """Returns what the line could do, and refuses one that can do nothing."""
    if _has_totals(state) and not isinstance(line, TableResult):
        raise Refused(_HOW_TO_TYPE_TOTALS)
    if isinstance(line, UnreadResult):
        raise Refused(_FAULTS[line.fault])
    check_size(line.score)
    _check_fit(matches, line)
    readings = []
    for each in matches:
        match = state.competition.matches[each.id]
        if len(match.sides) == len(line.score):
            pick = PickScore.of(state.id, match, Purpose.ENTER, each.sides[0].entry)
            readings.append(await weigh(work, state, pick.giving(*line.score)))
        elif each is matches[0]:
            raise Refused(how_to_score(state, match))
    if all(reading.effect is Effect.REFUSED for reading in readings):
        raise Refused(Joined(parts=(readings[0].refusal, readings[0].line)))
    return tuple(readings)


def _entrants(state: TournamentState) -> dict[EntryId, KnownEntrant]:
    replaced = defaultdict[EntryId, list[int]](list)
    for change in state.substitutions:
        replaced[change.entry_id].append(change.leaving_id)
    found = {}
    for entry in state.competition.progress:
        players = (*state.players_of([entry]), *replaced[entry])
        names = [_full_name(state, player) for player in players]
        if state.competition.teams_are_names and entry in state.competition.teams:
            names.append(state.teams[state.competition.teams[entry]])
        found[entry] = KnownEntrant(state.id, entry, tuple(names))
    return found


def _full_name(state: TournamentState, player: int) -> str:
    if (person := state.people.get(player)) is None:
        return computer_name(player)
    return f"{person.first_name} {person.last_name}"


async def _matches(
    work: Work, state: TournamentState, entrants: dict[EntryId, KnownEntrant]
) -> list[KnownMatch]:
    """Lists the matches in the order that `meanings` needs."""
    tables, called = await room.table_numbers(work.tx, state), await room.call_times(work.tx, state)
    order = {match: n for n, match in enumerate(tables)}
    decided = sorted(scores.correctable(state), key=lambda match: -order.get(match.id, -1))
    return [
        KnownMatch(
            match.id,
            tuple(_joined([entrants[entry] for entry in side]) for side in match.meeting),
            _round_number(state, match),
            tables.get(match.id),
            match.is_decided,
            state.competition.score(match) if match.status is Status.PLAYED else None,
            called.get(match.id),
        )
        for match in (*scores.reportable(state), *decided)
    ]


def _joined(partners: Sequence[KnownEntrant]) -> KnownEntrant:
    """Returns a side's entries as one, so that any of its players' names will do."""
    return partners[0]._replace(names=tuple(name for each in partners for name in each.names))


def _has_totals(state: TournamentState) -> bool:
    return any(match.sides[2:] for match in state.competition.matches.values())


def _round_number(state: TournamentState, match: Match) -> int:
    """Returns the round's number as it is typed. A named round counts on from the groups' last."""
    which_one, competition = state.competition.round_of(match), state.competition
    if which_one.is_third_place:
        return competition.planned_rounds + competition.knock_out_rounds
    return which_one.number + competition.planned_rounds * (which_one.to_final in (0, 1, 2))
