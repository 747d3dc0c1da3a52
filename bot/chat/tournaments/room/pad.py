"""The buttons with which a score is given, and the message that asks for it to be confirmed."""

from collections.abc import Sequence

from bot.chat.tournaments.room.buttons import (
    AnswerReport,
    GiveScore,
    PickScore,
    Purpose,
    ReportScore,
)
from bot.chat.tournaments.text import TournamentText, private_heading
from bot.chat.ui.buttons import Button, Keyboard, button, in_rows, keyboard
from bot.chat.ui.paging import from_offset
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.tournaments import scores
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import bold, dotted, italic, lines, score
from bot.texts.terms import format_name
from engine.match import Format
from engine.tournament import MOST_SCORE, Match
from engine.tournament.results import could_end_on
from storage.database import Transaction
from storage.tournaments.reports import Report

_MOST_SCORES = 10


def usual_scores(match: Format, most: int) -> list[tuple[int, int]]:
    """From the first side's best to its worst. Of too many, the closest. None for points."""
    totals = range(0 if match.counts_points else match.target + 2)
    found = [(a, b) for a in totals for b in totals if could_end_on(match, (a, b))]
    if len(found) > most:  # Neither side may get a score that the other lacks.
        likeliest = sorted(found, key=lambda s: (abs(s[0] - s[1]), -sum(s)))[:most]
        found = [(a, b) for a, b in likeliest if (b, a) in likeliest]
    return sorted(found, key=lambda s: s[1] - s[0])


def match_of(state: TournamentState, at: PickScore | GiveScore) -> Match | None:
    """None if it has gone, or has other entries now."""
    match = state.competition.matches.get(at.match)
    return match if match and sorted(match.side_ids) == sorted(at.entries) else None


def score_question(text: TournamentText, match: Match, at: PickScore) -> str:
    t, call = text.t, text.state.calls.get(match.id)
    first, second = map(text.pair, at.entries)
    length = text.state.competition.format_of(match)
    example = f"{length.target + 6}-{length.target - 20}" if length.counts_points else "2-1"
    return lines(
        dotted(
            t("Table {number}", number=call.number) if call else None,
            text.round_of(match),
            format_name(t, length),
        ),
        f"{bold(first)} {t('vs')} {bold(second)}",
        t("Now: {match}", match=text.line(text.match(match.id))) if match.is_decided else None,
        "",
        t("What is the score? The first number is for {pair}.", pair=bold(first)),
        italic(t("You can also type it, like {score}.", score=example)),
    )


def score_rows(
    text: TournamentText, at: PickScore, most: int = _MOST_SCORES
) -> list[Sequence[Button]]:
    """A row of the first side's wins, one of draws, one of its defeats, and the keypad's button."""
    competition = text.state.competition
    usual = usual_scores(competition.format_of(competition.matches[at.match]), most)
    rows = [
        [button(score(s), at.giving(*s)) for s in usual if (s[0] > s[1]) - (s[0] < s[1]) == sign]
        for sign in (1, 0, -1)
    ]
    other = text.t("🔢 Another score") if usual else text.t("🔢 Keypad")
    return [*rows, [button(other, at.but(side=0))]]


def said_by(text: TournamentText, report: Report) -> str:
    own, other = map(text.pair, report.scores)
    result = f"{own} {bold(score([*report.scores.values()]))} {other}"
    return text.t("From {pair}: {result}", pair=own, result=result)


class ScorePad(Screen, kind="score_pad", key="score_pad"):
    """In private: one match's scores or its keypad, or else a player's matches to choose from."""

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
            body, rows = _keypad(text, asked)
        else:
            others = button(t("Another match ›"), ReportScore(tournament=state.id, offset=0))
            has_others = asked.purpose is Purpose.REPORT and len(own) > 1
            body = score_question(text, match, asked)
            rows = keyboard(*score_rows(text, asked), [others if has_others else None])
        heading = private_heading(t, state.tournament)
        return Rendered(lines(f"✍️ {body}", "", heading), rows, silent=True, live=True)


def reporting(state: TournamentState, match: Match, player: int) -> PickScore:
    """With the player's own side first."""
    entries = sorted(match.entries, key=lambda entry: player not in state.players_of([entry]))
    return PickScore.of(state.id, match.id, tuple(entries), Purpose.REPORT)


def deciding(state: TournamentState, match: Match) -> PickScore:
    """An organiser's: it enters the result or, if there is one, corrects it."""
    purpose = Purpose.CORRECT if match.is_decided else Purpose.ENTER
    return PickScore.of(state.id, match.id, match.side_ids, purpose)


def _own_matches(
    text: TournamentText, at: ReportScore, own: list[Match], player: int
) -> tuple[str, Keyboard]:
    shown, arrows = from_offset(own, at.offset or 0, lambda offset: at.but(offset=offset))
    rows = []
    for match in shown:
        pick = reporting(text.state, match, player)
        rows.append([button(dotted(text.pair(pick.second), text.round_of(match)), pick)])
    return text.t("Whom did you play?"), keyboard(*rows, arrows)


def _keypad(text: TournamentText, at: PickScore) -> tuple[str, Keyboard]:
    t, field = text.t, "conceded" if at.side else "scored"
    typed: int | None = getattr(at, field)

    def key(digit: int) -> Button:
        longer = 10 * (typed or 0) + digit
        return button(str(digit), at.but(**{field: longer if longer <= MOST_SCORE else typed}))

    if typed is not None:
        back = at.but(**{field: typed // 10 or None})
    else:
        back = at.but(side=0 if at.side else None)
    if at.side:
        onward = button(t("✅ Send"), at.giving(at.scored or 0, typed or 0), "success")
    else:
        onward = button(t("Next ›"), at.but(side=1, scored=typed or 0), "primary")
    totals = (
        f"{'👉 ' * (side == at.side)}{text.pair(entry)}: {bold('…' if n is None else str(n))}"
        for side, (entry, n) in enumerate(zip(at.entries, (at.scored, at.conceded), strict=True))
    )
    body = lines(t("Tap each side's number, or type both, like 2-1."), *totals)
    digits = in_rows([key(digit) for digit in range(1, 10)], 3)
    return body, keyboard(*digits, [button("⌫", back), key(0), onward])


class ReportQuestion(Screen, kind="score_report", key="report:{tournament}:{match}"):
    """A reported score: for the opponents to confirm or, failing that, an organiser to decide."""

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
    (first, scored), (second, conceded) = report.scores.items()
    yes = AnswerReport(
        tournament=text.state.id,
        match=report.match,
        first=first,
        second=second,
        scored=scored,
        conceded=conceded,
        agrees=True,
    )
    no = None if report.disputed else button(text.t("✖️ That's wrong"), yes.but(agrees=False))
    return keyboard([button(text.t("✅ Confirm"), yes, "success"), no])


def _decisions(text: TournamentText, reports: list[Report]) -> Keyboard:
    rows, state = [], text.state
    for report in reports:
        pick = PickScore.of(state.id, report.match, tuple(report.scores), Purpose.ENTER)
        totals = tuple(report.scores.values())
        # The reporter has already tapped twice if it is an unusual one.
        accept = pick.giving(*totals).but(confirmed=state.competition.last_entry_id)
        rows.append([button(f"✅ {text.pair(report.entry)} {score(totals)}", accept)])
    return keyboard(*rows, [button(text.t("🔢 Another score"), pick)])
