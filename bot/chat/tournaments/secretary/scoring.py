"""Handles a score for one known match: its buttons, its typed answer, and any question about it."""

from collections.abc import Iterable

from bot.chat.tournaments.buttons import PageName
from bot.chat.tournaments.news import MatchLine, reason, too_late
from bot.chat.tournaments.panel.questions import consequences
from bot.chat.tournaments.panel.screen import Panel
from bot.chat.tournaments.room.buttons import (
    AnswerReport,
    AnswerScoreQuestion,
    GiveScore,
    PickScore,
    Purpose,
    ReportScore,
    scores_in,
)
from bot.chat.tournaments.room.pad import ScorePad, example, match_of, reporting
from bot.chat.tournaments.secretary.score_question import Doubt, Effect, Reading, ScoreQuestion
from bot.chat.tournaments.secretary.words import EnteredScores, ScoreLine
from bot.chat.ui.notice import Notice, Value, Words, say
from bot.chat.ui.request import QUESTION_SECONDS, Answer, Quietly, Refused, Request
from bot.chat.ui.screen import Destination, kept_screen, show
from bot.chat.updates import Tap
from bot.reading.results import TableResult, read_results
from bot.services.errors import (
    CorrectionTooLate,
    NothingToReport,
    Refusal,
    ReportChanged,
    TournamentMovedOn,
)
from bot.services.tournaments import access, room, scores
from bot.services.tournaments.organiser import perform
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.tournament import MOST_SCORE, CompetitionError, Match, MatchId, Scores


async def report_score(request: Request, action: ReportScore) -> Answer:
    state = await access.as_follower(request.work, request, action.tournament)
    if not (own := scores.own_matches(state, request.person.id)):
        raise NothingToReport
    if action.offset is None:
        return await _show_pad(request, ScorePad(at=reporting(state, own[0], request.person.id)))
    return await _show_pad(request, ScorePad(listing=action))


async def pick_score(request: Request, action: PickScore) -> Answer:
    state, match = await _open(request, action)
    if match.is_decided and action.purpose is not Purpose.CORRECT:
        line = MatchLine(tournament=state.id, match=match.id)
        raise Refused(say("That match already has its result. {match}", match=line))
    return await _show_pad(request, ScorePad(at=action))


async def give_score(request: Request, action: GiveScore) -> Answer:
    state, _ = await _open(request, action)
    if action.purpose is Purpose.CORRECT and await _is_late(request, state):
        action = action.but(purpose=Purpose.ENTER)  # So that it is asked about.
    reading = await weigh(request.work, state, action)
    if reading.effect is Effect.REPEATS:
        await request.dismiss()
        return reading.already_recorded
    if reading.effect is Effect.REFUSED:
        raise Refused(reading.refusal)
    if reading.needs_asking:
        await request.show(ScoreQuestion.of(request.person.id, [(reading,)], request.work.now))
        return None
    is_final = await take(request, state, action)
    await request.dismiss()
    if not is_final:
        return Quietly(say("Your report is sent."))
    if isinstance(request.update, Tap):
        return say("✅ The result is in.")
    return EnteredScores(tournament=state.id, scores=(reading.line,))


async def answer_question(request: Request, action: AnswerScoreQuestion) -> Answer:
    """Takes an answer. A reading that would now do other than was shown is asked about again."""
    work = request.work
    question = await ScoreQuestion.find(work.tx, action.question, request.origin.chat_id)
    if question and question.owner != request.person.id:
        raise Refused(say("That question is for someone else."))
    if question is None or question.version != action.version:
        raise Refused(say("That question is already answered."))
    if question.has_lapsed(work.now):
        await show(work, question, request.origin)
        return say("I asked that a while ago, so I have changed nothing.")
    left, entered = list[Doubt](), list(question.entered)
    answer: Words = say("Nothing is changed.")
    for doubt in question.doubts[: action.doubts]:
        if (shown := question.chosen(doubt, action)) is None:
            left += [doubt] * action.all_new
            continue
        state = await _allowed(request, shown.action)
        reading = await weigh(work, state, shown.action)
        if reading.effect is Effect.REPEATS:
            answer = reading.already_recorded
        elif reading != shown or reading.effect is Effect.REFUSED:
            left.append((reading,))
            answer = say("Nothing is changed yet. Please read the question again.")
        elif await take(request, state, shown.action):
            entered.append(reading.line)
            answer = say("✅ The result is in.")
        else:
            answer = say("Your report is sent.")
    after = {"doubts": (*left, *question.doubts[action.doubts :]), "entered": tuple(entered)}
    await show(work, question.model_copy(update=after), request.origin)
    return answer


async def answer_report(request: Request, action: AnswerReport) -> Answer:
    state = await access.as_follower(request.work, request, action.tournament)
    if (match := match_of(state, action)) is None:
        raise ReportChanged
    me, said = request.person.id, scores_in(action, match)
    await scores.answer_report(request.work, state, me, action.match, said, agrees=action.agrees)
    return say("✅ The result is in.") if action.agrees else say("The organiser will decide.")


async def read_score(request: Request, text: str) -> bool:
    """Takes a typed score, if that is the open question."""
    asked = await request.open_question()
    if isinstance(asked, Panel) and asked.at.page is PageName.SCORE:
        state = await access.as_organiser(request.work, request, asked.at.tournament)
        match = state.competition.matches.get(asked.at.subject or 0)
        if match is None or not match.is_complete:
            raise TournamentMovedOn
        # The players may have confirmed a score meanwhile, so a correction is asked about.
        pick = PickScore.of(state.id, match, Purpose.ENTER)
    elif isinstance(asked, ScorePad) and asked.at:
        pick = asked.at
        state, match = await _open(request, pick)
    else:
        return False
    match read_results(f"table 1 {text}"):
        case [TableResult(score=totals, round=None)] if len(totals) == len(match.sides):
            check_size(totals)
            if isinstance(words := await give_score(request, pick.giving(*totals)), Words):
                await request.send(Notice(words=words, silent=True))
            return True
    raise Refused(how_to_score(state, match))


def check_size(totals: tuple[int, ...]) -> None:
    if max(map(abs, totals)) > MOST_SCORE:
        raise Refused(say("A score can be at most {most}.", most=MOST_SCORE))


def how_to_score(state: TournamentState, match: Match) -> Words:
    """Says how many numbers this match's score has."""
    if len(match.sides) == 2:
        return say("A score is two whole numbers, like 2-1.")
    return say(
        "That table needs {count} totals, in the order of /tables, like {score}.",
        count=len(match.sides),
        score=example(state, match),
    )


async def weigh(work: Work, state: TournamentState, action: GiveScore) -> Reading:
    """Works out what giving this score would do now. It changes nothing."""
    match = match_of(state, action)
    line = ScoreLine(
        tournament=state.id,
        entries=action.sides_in(match)
        if match
        else (action.first, action.second, *[0] * len(action.more)),
        totals=action.totals,
        match=action.match,
        table_number=(await room.table_numbers(work.tx, state)).get(action.match),
    )
    # The result that a correction was meant for may have been undone since.
    if match is None or (action.purpose is Purpose.CORRECT and not match.is_decided):
        gone = say("The tournament has moved on since that button.")
        return Reading(action=action, line=line, effect=Effect.REFUSED, notes=(gone,))
    given = scores_in(action, match)
    if scores.has_score(match, given):
        return Reading(action=action, line=line, effect=Effect.REPEATS)
    effect = Effect.CORRECTS if match.is_decided else Effect.ENTERS
    try:
        notes = await _warnings(work, state, match, given)
    except CorrectionTooLate as refusal:
        effect, notes = Effect.REFUSED, (too_late(refusal),)
    except CompetitionError as error:
        effect, notes = Effect.REFUSED, (reason(state.tournament, error, None),)
    except Refusal:  # A yes will say why not.
        notes = ()
    replaces = state.competition.score(match) if match.is_decided else None
    return Reading(action=action, line=line, effect=effect, notes=notes, replaces=replaces)


async def _warnings(
    work: Work, state: TournamentState, match: Match, given: Scores
) -> tuple[Value, ...]:
    """Raises whatever taking the score would."""
    found = list[Value]()
    if not state.competition.is_usual_score(match, given):
        unusual = say("⚠️ A match in this format doesn't end on that score.")
        uneven = say("⚠️ The totals add up to {sum}, not to zero.", sum=sum(given.values()))
        found.append(uneven if match.sides[2:] else unusual)
    if match.is_decided:
        preview = await scores.CorrectResult(match=match.id, scores=given).preview(work, state)
        return (*found, *consequences(state, await work.tx.accounts.of(state.id), preview))
    state.competition.with_result(match.id, given)
    if state.table_of(match):
        found.append(say("⚠️ It is still being played on phones, and that table would end."))
    return tuple(found)


async def take(request: Request, state: TournamentState, action: GiveScore) -> bool:
    """Returns whether the score is now the result. An organiser's report needs no confirmation."""
    work, me, match_id = request.work, request.person.id, action.match
    given = scores_in(action, state.competition.match(match_id))
    await _tidy_up(request, state, match_id)
    if action.purpose is Purpose.REPORT and not state.people[me].organises:
        return await scores.report(work, state, me, match_id, given)
    if state.competition.match(match_id).is_decided:
        await perform(work, request, state.id, scores.CorrectResult(match=match_id, scores=given))
    else:
        await perform(work, request, state.id, scores.EnterResults(scores={match_id: given}))
    return True


async def take_all(
    request: Request, state: TournamentState, actions: Iterable[GiveScore]
) -> TournamentState:
    """Enters an organiser's scores for matches that have none, as one change. Returns the state."""
    given = {each.match: scores_in(each, state.competition.match(each.match)) for each in actions}
    for match_id in given:
        await _tidy_up(request, state, match_id)
    await perform(request.work, request, state.id, scores.EnterResults(scores=given))
    return await TournamentState.load(request.work.tx, state.id)


async def _allowed(request: Request, action: PickScore | GiveScore) -> TournamentState:
    """Refuses someone who may not give this match's score."""
    if action.purpose is not Purpose.REPORT:
        return await access.as_organiser(request.work, request, action.tournament)
    state = await access.as_follower(request.work, request, action.tournament)
    if action.match not in (m.id for m in scores.own_matches(state, request.person.id)):
        raise NothingToReport
    return state


async def _open(request: Request, action: PickScore | GiveScore) -> tuple[TournamentState, Match]:
    state = await _allowed(request, action)
    if (match := match_of(state, action)) is None:
        raise TournamentMovedOn
    return state, match


async def _is_late(request: Request, state: TournamentState) -> bool:
    """Returns whether the pad was opened long ago, or before an organiser's latest action."""
    work = request.work
    if (asked := await work.tx.questions.of(request.person.id)) is None:
        return True
    (_, asked_at), latest = asked, await work.tx.log.latest(state.id, 1)
    return work.now - asked_at > QUESTION_SECONDS or any(a.made_at > asked_at for a in latest)


async def _tidy_up(request: Request, state: TournamentState, match_id: MatchId) -> None:
    """Removes this match's pad, and turns the panel from this match to the list of results."""
    work, me = request.work, request.person.id
    pad = await kept_screen(work.tx, ScorePad(), me)
    if pad and pad.at and (pad.at.tournament, pad.at.match) == (state.id, match_id):
        await show(work, ScorePad(), Destination(me))
    results = Panel.of(state.id, PageName.RESULTS)
    panel = await kept_screen(work.tx, results, me)
    if panel and (panel.at.page, panel.at.subject) == (PageName.SCORE, match_id):
        await show(work, results, Destination(me))


async def _show_pad(request: Request, pad: ScorePad) -> Answer:
    kept = await request.work.tx.messages.find(pad.key or "", request.person.id)
    tap = request.update
    if kept and isinstance(tap, Tap) and not request.group and kept.message_id == tap.message_id:
        await request.show(pad)
        return None
    return await request.send_privately(pad)
