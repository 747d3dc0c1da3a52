"""The buttons with which a score is given, and the message that asks for it to be confirmed."""

from collections.abc import Sequence

from bot.chat.tournaments.room.buttons import (
    AnswerReport,
    GiveScore,
    PickScore,
    Purpose,
    ReportScore,
    is_for,
)
from bot.chat.tournaments.text import TournamentText, private_heading
from bot.chat.ui.buttons import Button, Keyboard, button, in_rows, keyboard
from bot.chat.ui.paging import from_offset
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.tournaments import scores
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import bold, dotted, figure, italic, lines, score
from bot.texts.terms import format_name
from engine.match import Format
from engine.tournament import MOST_SCORE, Match
from engine.tournament.results import could_end_on
from storage.database import Transaction
from storage.tournaments.reports import Report

_MOST_SCORES = 10
_MOST_TOTAL = 999  # On the keypad, since six larger ones would not fit a button.


def usual_scores(match: Format, most: int) -> list[tuple[int, int]]:
    """Returns up to `most` of the scores that a match can end on, the first side's best first."""
    totals = range(0 if match.counts_points else match.target + 2)
    found = [(a, b) for a in totals for b in totals if could_end_on(match, (a, b))]
    if len(found) > most:  # Neither side may get a score that the other lacks.
        likeliest = sorted(found, key=lambda s: (abs(s[0] - s[1]), -sum(s)))[:most]
        found = [(a, b) for a, b in likeliest if (b, a) in likeliest]
    return sorted(found, key=lambda s: s[1] - s[0])


def match_of(state: TournamentState, at: PickScore | GiveScore | AnswerReport) -> Match | None:
    """Returns the button's match, or None if it has gone or has other entries now."""
    match = state.competition.matches.get(at.match)
    return match if match and is_for(at, match) else None


def score_question(text: TournamentText, match: Match, at: PickScore) -> str:
    t, call = text.t, text.state.calls.get(match.id)
    names = [bold(text.side_name(match, side)) for side in at.sides_in(match)]
    length = text.state.competition.format_of(match)
    question = t("What is the score? The first number is for {pair}.", pair=names[0])
    return lines(
        dotted(
            t("Table {number}", number=call.number) if call else None,
            text.round_of(match),
            format_name(t, length),
        ),
        text.against(names),
        t("Now: {match}", match=text.line(text.match(match.id))) if match.is_decided else None,
        "",
        t("What are their totals, in that order?") if names[2:] else question,
        italic(t("You can also type it, like {score}.", score=example(text.state, match))),
    )


def example(state: TournamentState, match: Match) -> str:
    """Returns a score that could be typed for this match."""
    if match.sides[2:]:
        return "6 3 0 0 -3 -6" if match.sides[5:] else "6 3 0 -3 -6"
    length = state.competition.format_of(match)
    return f"{length.target + 6}-{length.target - 20}" if length.counts_points else "2-1"


def score_rows(
    text: TournamentText, at: PickScore, most: int = _MOST_SCORES
) -> list[Sequence[Button]]:
    """Returns a row each of the first side's wins, draws and defeats, and the keypad's button."""
    competition = text.state.competition
    match = competition.matches[at.match]
    usual = [] if match.sides[2:] else usual_scores(competition.format_of(match), most)
    rows = [
        [button(score(s), at.giving(*s)) for s in usual if (s[0] > s[1]) - (s[0] < s[1]) == sign]
        for sign in (1, 0, -1)
    ]
    other = text.t("🔢 Another score") if usual else text.t("🔢 Keypad")
    return [*rows, [button(other, at.but(side=0))]]


def said_by(text: TournamentText, report: Report) -> str:
    match = text.state.competition.matches[report.match]
    given = _as_given(text.state, report)
    result = text.scored([text.side_name(match, s) for s in given.sides_in(match)], given.totals)
    return text.t("From {pair}: {result}", pair=text.side_name(match, report.entry), result=result)


def _as_given(state: TournamentState, report: Report) -> GiveScore:
    """Returns the button with which an organiser would enter what the report says."""
    match = state.competition.matches[report.match]
    pick = PickScore.of(state.id, match, Purpose.ENTER, report.entry)
    return pick.giving(*(report.scores[side] for side in pick.sides_in(match)))


class ScorePad(Screen, kind="score_pad", key="score_pad"):
    """The pad shows one match's scores or its keypad, or a player's matches to choose from."""

    at: PickScore | None = None
    listing: ReportScore | None = None  # With neither, the message goes.

    @property
    def question(self) -> PickScore | None:
        return self.at

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        if (asked := self.at or self.listing) is None or reader.person is None:
            return None
        t, state = reader.t, await TournamentState.load(tx, asked.tournament)
        text, own = TournamentText(t, state), scores.own_matches(state, reader.person.id)
        if isinstance(asked, ReportScore):
            body, rows = _own_matches(text, asked, own, reader.person.id)
        elif (match := match_of(state, asked)) is None or (
            match.is_decided and asked.purpose is not Purpose.CORRECT
        ):
            return None
        elif asked.side is not None:
            body, rows = _keypad(text, match, asked)
        else:
            others = button(t("Another match ›"), ReportScore(tournament=state.id, offset=0))
            has_others = asked.purpose is Purpose.REPORT and len(own) > 1
            body = score_question(text, match, asked)
            rows = keyboard(*score_rows(text, asked), [others if has_others else None])
        heading = private_heading(t, state.tournament)
        return Rendered(lines(f"✍️ {body}", "", heading), rows, silent=True, live=True)


def reporting(state: TournamentState, match: Match, player: int) -> PickScore:
    """Returns the pad on which a player reports a score, with their own side first."""
    own = match.side_of(state.competition.live_players[player].entry.id)
    return PickScore.of(state.id, match, Purpose.REPORT, own.id)


def deciding(state: TournamentState, match: Match) -> PickScore:
    """Returns the pad on which an organiser enters the result or, if there is one, corrects it."""
    purpose = Purpose.CORRECT if match.is_decided else Purpose.ENTER
    return PickScore.of(state.id, match, purpose)


def _own_matches(
    text: TournamentText, at: ReportScore, own: list[Match], player: int
) -> tuple[str, Keyboard]:
    shown, arrows = from_offset(own, at.offset or 0, lambda offset: at.but(offset=offset))
    rows = []
    for match in shown:
        pick = reporting(text.state, match, player)
        rows.append(
            [button(dotted(text.side_name(match, pick.second), text.round_of(match)), pick)]
        )
    return text.t("Whom did you play?"), keyboard(*rows, arrows)


def _keypad(text: TournamentText, match: Match, at: PickScore) -> tuple[str, Keyboard]:
    """Asks for each side's number in turn. More than two have signs, and add up to zero."""
    t, sides, is_signed = text.t, at.sides_in(match), len(match.sides) > 2
    side = min(at.side or 0, len(at.totals), len(sides) - 1)
    earlier, typed = at.totals[:side], next(iter(at.totals[side:]), None)
    sign = -1 if at.minus or (typed or 0) < 0 else 1
    so_far = (*earlier, typed or 0)

    def key(digit: int) -> Button:
        longer = 10 * abs(typed or 0) + digit
        fits = longer <= (_MOST_TOTAL if is_signed else MOST_SCORE)
        return button(str(digit), at.typing(side, (*earlier, sign * longer) if fits else so_far))

    if shorter := abs(typed or 0) // 10:
        back = at.typing(side, (*earlier, sign * shorter))
    elif typed is not None or at.minus:
        back = at.typing(side, earlier)
    else:
        back = at.typing(side - 1, earlier) if side else at.but(side=None)
    if is_signed and typed is None:  # There is no room for a thirteenth key.
        onward = button(t("± Sign"), at.but(minus=not at.minus or None))
    elif side == len(sides) - 1:
        onward = button(t("✅ Send"), at.giving(*so_far), "success")
    else:
        is_worked_out = is_signed and side == len(sides) - 2 and abs(sum(so_far)) <= MOST_SCORE
        following = at.typing(side + 1, (*so_far, -sum(so_far)) if is_worked_out else so_far)
        onward = button(t("Next ›"), following, "primary")
    figures = [*(figure(n, signed=is_signed) for n in at.totals), "−…" if at.minus else "…"]
    totals = (
        f"{'👉 ' * (n == side)}{text.side_name(match, entry)}: {bold(shown)}"
        for n, (entry, shown) in enumerate(zip(sides, figures + ["…"] * len(sides), strict=False))
    )
    how = t("Tap each side's number, or type both, like 2-1.")
    if is_signed:
        how = t("Tap each total, with ± first if it is below zero. I work out the last one.")
    digits = in_rows([key(digit) for digit in range(1, 10)], 3)
    return lines(how, *totals), keyboard(*digits, [button("⌫", back), key(0), onward])


class ReportQuestion(Screen, kind="score_report", key="report:{tournament}:{match}"):
    """This screen asks the opponents to confirm a reported score, or an organiser to decide."""

    tournament: int
    match: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        if not (reports := (await tx.reports.of(state.id)).get(self.match)):
            return None
        text, me = TournamentText(t, state), reader.person.id if reader.person else None
        theirs = next((r for r in reports if me in scores.opponents_in(state, r)), None)
        # It comes to the group only when no organiser can be reached.
        organises = me is None or (me in state.people and state.people[me].organises)
        is_stuck, rows = scores.needs_organiser(state, reports), keyboard()
        if is_stuck and organises:
            note, rows = t("Which score shall I take?"), _decisions(text, reports)
        elif theirs:
            note = t("It is for the organiser to decide.") if is_stuck else t("Is that right?")
            rows = _answers(text, theirs)
        elif is_stuck:
            note = t("It is for the organiser to decide.")
        else:
            note = t("⏳ It counts once the other side confirms it.")
            if state.competition.matches[self.match].sides[2:]:
                note = t("⏳ It counts once another player confirms it.")
        body = lines(
            bold(t("⚠️ The score is disputed") if reports[0].disputed else t("✍️ Score reported")),
            *(said_by(text, report) for report in reports),
            note,
            "",
            dotted(
                private_heading(t, state.tournament),
                text.round_of(state.competition.matches[self.match]),
            ),
        )
        return Rendered(body, rows, silent=True, live=True)


def _answers(text: TournamentText, report: Report) -> Keyboard:
    yes = AnswerReport(**dict(_as_given(text.state, report)), agrees=True)
    no = None if report.disputed else button(text.t("✖️ That's wrong"), yes.but(agrees=False))
    return keyboard([button(text.t("✅ Confirm"), yes, "success"), no])


def _decisions(text: TournamentText, reports: list[Report]) -> Keyboard:
    rows, state = [], text.state
    match = state.competition.matches[reports[0].match]
    for report in reports:
        given, name = _as_given(state, report), text.side_name(match, report.entry)
        # The reporter has already tapped twice if it is an unusual one.
        rows.append([button(f"✅ {name} {text.margin(given.totals)}", given.but(confirmed=1))])
    pick = PickScore.of(state.id, match, Purpose.ENTER, reports[-1].entry)
    return keyboard(*rows, [button(text.t("🔢 Another score"), pick)])
