"""The one question about doubtful scores: it shows each one's readings, and has their buttons."""

from collections.abc import Sequence
from enum import StrEnum
from hashlib import blake2b
from typing import Self

from pydantic import BaseModel

from bot.chat.tournaments.room.buttons import AnswerScoreQuestion, GiveScore, Purpose
from bot.chat.tournaments.secretary.words import EnteredScores, ScoreLine, that_fit
from bot.chat.tournaments.text import TournamentText, private_heading
from bot.chat.ui.buttons import Button, Keyboard, button, keyboard
from bot.chat.ui.notice import Joined, Value, Words, say, worded
from bot.chat.ui.screen import PersonId, Reader, Rendered, Screen, unpack_screen
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import bold, lines, to_plain
from bot.texts.terms import and_more
from storage.database import Transaction

_OPEN_SECONDS = 1800


class Effect(StrEnum):
    """What giving a score would do to its match."""

    ENTERS = "enters"
    CORRECTS = "corrects"
    REPEATS = "repeats"
    REFUSED = "refused"


class Reading(BaseModel):
    """A score for one match, with what it would do."""

    action: GiveScore
    line: ScoreLine
    effect: Effect
    notes: tuple[Value, ...] = ()  # Its warnings, or why it is refused.
    replaces: tuple[int, ...] | None = None  # The score so far, so that a change to it shows.

    @property
    def needs_asking(self) -> bool:
        """Whether the reading must be confirmed even if it is the only one."""
        if self.effect is Effect.CORRECTS:
            is_from_pad = self.action.purpose is Purpose.CORRECT and self.action.confirmed is None
            return bool(self.notes) or not is_from_pad
        return bool(self.notes) and self.action.confirmed is None

    @property
    def refusal(self) -> Words:
        return Joined(parts=self.notes)

    @property
    def already_recorded(self) -> Words:
        return say("That result is already recorded. {match}", match=self.line)


Doubt = tuple[Reading, ...]  # The readings of one score.


def as_doubt(readings: Sequence[Reading]) -> Doubt:
    """Returns the readings as a doubt. Among several, a correction has no warnings yet."""
    return tuple(
        each.model_copy(update={"notes": ()})
        if each.effect is Effect.CORRECTS and len(readings) > 1
        else each
        for each in readings
    )


def _new_result(doubt: Doubt) -> Reading | None:
    """Returns the open match's reading, if the only doubt is whether a decided match was meant."""
    new = [reading for reading in doubt if reading.effect is Effect.ENTERS]
    return new[0] if len(new) == 1 and len(doubt) > 1 else None


def _digest(owner: int, doubts: Sequence[Doubt]) -> str:
    readings = [[each.model_dump_json(exclude_defaults=True) for each in doubt] for doubt in doubts]
    return blake2b(f"{owner} {readings}".encode(), digest_size=5).hexdigest()


class ScoreQuestion(Screen, kind="score_question", key="score_question:{name}"):
    """This screen asks about doubtful scores one by one, and ends as the list of those taken."""

    tournament: int
    name: str
    owner: PersonId  # The only person who may answer.
    doubts: tuple[Doubt, ...]
    entered: tuple[ScoreLine, ...] = ()
    asked_at: float = 0

    @classmethod
    def of(cls, owner: int, doubts: Sequence[Doubt], now: float) -> Self:
        """Returns the question. The same doubts get the same name, so asking again replaces it."""
        tournament, name = doubts[0][0].action.tournament, _digest(owner, doubts)
        new_first = sorted(doubts, key=lambda doubt: _new_result(doubt) is None)
        return cls(
            tournament=tournament, name=name, owner=owner, doubts=tuple(new_first), asked_at=now
        )

    @classmethod
    async def find(cls, tx: Transaction, name: str, chat_id: int) -> Self | None:
        kept = await tx.messages.find(cls.key_for(name=name), chat_id)
        screen = unpack_screen(kept.screen) if kept else None
        return screen if isinstance(screen, cls) else None

    @property
    def version(self) -> str:
        return _digest(self.owner, self.doubts)

    def has_lapsed(self, now: float) -> bool:
        return now - self.asked_at > _OPEN_SECONDS

    @staticmethod
    def chosen(doubt: Doubt, answer: AnswerScoreQuestion) -> Reading | None:
        if answer.all_new:
            return _new_result(doubt)
        return dict(enumerate(doubt)).get(answer.reading) if answer.reading is not None else None

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        text = TournamentText(t, state)
        if not self.doubts:
            entered = EnteredScores(tournament=state.id, scores=self.entered)
            return Rendered(entered.of(text, reader.now)) if self.entered else None
        shown = that_fit([await _described(tx, reader, text, doubt) for doubt in self.doubts])
        hidden, count = len(self.doubts) - len(shown), len(self.entered)
        body = (
            None if reader.group else private_heading(t, state.tournament),
            t.plural("✅ {count} result entered.", "✅ {count} results entered.", count)
            if count
            else None,
            *shown[1:],
            and_more(t, hidden),
            f"{'👉' if len(self.doubts) > 1 else '❓'} {shown[0]}",  # Last, beside its buttons.
        )
        if self.has_lapsed(reader.now):  # The scores stay in sight, to be typed again.
            lapsed = t("I asked that a while ago, so I have changed nothing.")
            return Rendered("\n\n".join(filter(None, (*body, lapsed))))
        return Rendered("\n\n".join(filter(None, body)), self._buttons(text, len(shown)), live=True)

    def _buttons(self, text: TournamentText, shown: int) -> Keyboard:
        t, first = text.t, self.doubts[0]
        drop = AnswerScoreQuestion(question=self.name, version=self.version)
        new = sum(_new_result(doubt) is not None for doubt in self.doubts[:shown])
        rows = list[list[Button]]()
        if has_all := new > 1 and _new_result(first) is not None:
            label = t("New result for all {count}", count=new)
            rows.append([button(label, drop.but(all_new=True, doubts=shown), "primary")])
        for n, reading in enumerate(first):
            if reading.effect is not Effect.REFUSED:
                is_one_of_all = has_all and reading.effect is Effect.ENTERS
                label = t("Only 👉 is new") if is_one_of_all else _label(text, reading, first)
                rows.append([button(label, drop.but(reading=n))])
        if len(self.doubts) == 1:
            return keyboard(*rows, [button(t("None of these") if first[1:] else t("No"), drop)])
        drop_all = button(t("Skip them all"), drop.but(doubts=len(self.doubts)))
        return keyboard(*rows, [button(t("Skip 👉"), drop), drop_all])


async def _described(tx: Transaction, reader: Reader, text: TournamentText, doubt: Doubt) -> str:
    t, found = text.t, list[str]()
    for reading in doubt:
        line = reading.line.of(text, reader.now)
        match = text.state.competition.matches.get(reading.action.match)
        if reading.effect is Effect.CORRECTS and match:
            place, outcome = reading.line.place(text), reading.line.outcome(text)
            found.append(t("✏️ {match}. Correct it to {result}?", match=place, result=outcome))
            found.append(t("Now: {match}", match=text.line(text.match(match.id))))
        elif reading.effect is Effect.REPEATS:
            found.append(t("☑️ Already recorded · {result}", result=line))
        elif reading.effect is Effect.ENTERS:
            found.append(t("🆕 New result · {result}", result=line))
        else:
            found.append(f"🚫 {line}")
        found += [await worded(note, tx, reader) for note in reading.notes]
    if doubt[1:]:
        return lines(bold(t("Which match do you mean?")), *found)
    headings = {
        Effect.ENTERS: t("Take it all the same?"),
        Effect.CORRECTS: t("That match already has its result."),
    }
    return lines(bold(headings.get(doubt[0].effect, t("I can't take this score."))), *found)


def _label(text: TournamentText, reading: Reading, doubt: Doubt) -> str:
    """Returns a button's label, which tells its match from the others by players or by place."""
    t, effect = text.t, reading.effect
    if len(doubt) == 1:
        return t("Yes, correct it") if effect is Effect.CORRECTS else t("Yes, take it")
    if all(other.effect is Effect.ENTERS for other in doubt):
        return to_plain(reading.line.outcome(text))
    has_twin = sum(other.effect is effect for other in doubt) > 1
    match = to_plain(reading.line.outcome(text) if has_twin else reading.line.place(text))
    if effect is Effect.ENTERS:
        return t("New result: {match}", match=match)
    if effect is Effect.CORRECTS:
        return t("Correct: {match}", match=match)
    return t("Already recorded: {match}", match=match)
