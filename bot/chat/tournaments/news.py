"""A tournament's notices: the words that they are made of, and the news of its matches."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import partial
from typing import Self

from bot.chat.tables.buttons import look_back_row
from bot.chat.tables.text import TableText
from bot.chat.tournaments.text import (
    MatchSnapshot,
    TournamentText,
    at_most,
    private_heading,
)
from bot.chat.ui.buttons import keyboard
from bot.chat.ui.notice import Joined, Value, Words, say, say_plural, worded
from bot.chat.ui.screen import PersonId, Reader, Rendered, Screen
from bot.services.errors import CorrectionTooLate, ListHasPlayed, SwapTooLate
from bot.services.events import (
    Cause,
    CompetitionChanged,
    Decision,
    HeldMatchesStarted,
    Substitution,
    Withdrawal,
)
from bot.services.tournaments.state import TournamentState
from bot.texts import texts_for
from bot.texts.markup import bold, dotted, lines
from bot.texts.tables import group_title
from bot.texts.terms import action_name, and_more, entrants_count, kind_name, round_name
from bot.views.podium import final_outcome, medal_matches
from bot.views.tournament import TournamentView
from engine.tournament import CompetitionError, EntryId, Kind, MatchId, Round, Status, errors
from storage.database import Transaction
from storage.tournaments.followers import Follower
from storage.tournaments.log import ActionKind
from storage.tournaments.tournaments import Tournament

_MOST_RESULTS = 8  # In one message, even with the longest names.
_MOST_MATCHES = 16


class TournamentWords(Words):
    tournament: int

    async def text(self, tx: Transaction, reader: Reader) -> str:
        state = await TournamentState.load(tx, self.tournament)
        return self.of(TournamentText(reader.t, state), reader.now)

    @abstractmethod
    def of(self, text: TournamentText, now: float) -> str: ...


class Heading(Words, kind="tournament"):
    """The tournament's name and its group's, for a private chat."""

    tournament: int

    async def text(self, tx: Transaction, reader: Reader) -> str:
        text = TournamentText(reader.t, await TournamentState.load(tx, self.tournament))
        tournament = text.state.tournament
        needs_terms = not tournament.settings.name and await _has_another(tx, tournament)
        return dotted(private_heading(text.t, tournament), text.terms() if needs_terms else None)


class Headed(Words, kind="headed"):
    """These words are news for a group. If it has two tournaments, they name theirs."""

    tournament: int
    words: Value

    async def text(self, tx: Transaction, reader: Reader) -> str:
        words = await worded(self.words, tx, reader)
        return words and lines(await _own_name(tx, reader, self.tournament), words)


async def _has_another(tx: Transaction, tournament: Tournament) -> bool:
    """Returns whether another tournament is live in the same group."""
    live = await tx.tournaments.live_in(tournament.group.id)
    return any(other.id != tournament.id for other in live)


async def _own_name(tx: Transaction, reader: Reader, tournament_id: int) -> str | None:
    if not await _has_another(tx, await tx.tournaments.get(tournament_id)):
        return None
    return f"🏆 {bold(await TournamentName(tournament=tournament_id).text(tx, reader))}"


class TournamentName(TournamentWords, kind="tournament_name"):
    """A tournament's name or else its terms and, in private, its group's name."""

    async def text(self, tx: Transaction, reader: Reader) -> str:
        name, tournament = await super().text(tx, reader), await tx.tournaments.get(self.tournament)
        return dotted(name, None if reader.group else group_title(reader.t, tournament.group))

    def of(self, text: TournamentText, now: float) -> str:
        return text.title if text.state.tournament.settings.name else text.terms()


class PlayerNames(Words, kind="players"):
    tournament: int
    players: tuple[PersonId, ...]

    @classmethod
    def of(cls, tournament: int, *players: int) -> Self:
        return cls(tournament=tournament, players=players)

    async def text(self, tx: Transaction, reader: Reader) -> str:
        state = await TournamentState.load(tx, self.tournament)
        # A refusal may name someone who became a follower only in the refused transaction.
        for player in set(self.players) - state.people.keys():
            if person := await tx.people.find(player):
                state.people[player] = Follower(**asdict(person))
        return TournamentText(reader.t, state).names(self.players)


class InviteeName(TournamentWords, kind="invitee"):
    """The username that someone has invited. It is looked up late, so that erasure reaches it."""

    inviter: PersonId

    def of(self, text: TournamentText, now: float) -> str:
        invitation = text.state.invitations.get(self.inviter)
        return text.invitee(invitation) if invitation and not invitation.is_open else "…"


class MatchLine(TournamentWords, kind="match"):
    match: MatchId

    def of(self, text: TournamentText, now: float) -> str:
        match = text.find_match(self.match)
        return text.line_with_round(match) if match else ""


class LocalTime(TournamentWords, kind="time"):
    at: float

    def of(self, text: TournamentText, now: float) -> str:
        return text.time(self.at, now)


class RoundName(Words, kind="round"):
    round: Round

    async def text(self, tx: Transaction, reader: Reader) -> str:
        return round_name(reader.t, self.round)


class KindName(Words, kind="kind"):
    of: Kind

    async def text(self, tx: Transaction, reader: Reader) -> str:
        return kind_name(reader.t, self.of)


class EntrantsCount(Words, kind="entrants"):
    entry_size: int
    count: int

    @classmethod
    def fewest(cls, tournament: Tournament) -> Self:
        """Returns the fewest entrants that can play that tournament."""
        competition = tournament.competition
        return cls(entry_size=competition.settings.entry_size, count=competition.kind.sizes[0])

    async def text(self, tx: Transaction, reader: Reader) -> str:
        return entrants_count(reader.t, self.entry_size, self.count)


class ActionName(Words, kind="action"):
    action: ActionKind

    async def text(self, tx: Transaction, reader: Reader) -> str:
        return action_name(reader.t, self.action)


def reason(tournament: Tournament, error: CompetitionError, player: int | None) -> Words:
    """Returns a competition's refusal, worded for that player or else for an organiser."""
    match error:
        case errors.AlreadyIn() if error.player == player:
            not_yet = say("You are still in the tournament, so you can't enter again yet.")
            may_return = tournament.competition.allows_reentry
            return not_yet if may_return else say("You are already in the tournament.")
        case errors.AlreadyIn():
            name = PlayerNames.of(tournament.id, error.player)
            return say("{name} is already in the tournament.", name=name)
        case errors.CapReached() if error.player == player:
            return say("You have used all your re-entries.")
        case errors.CapReached():
            name = PlayerNames.of(tournament.id, error.player)
            return say("{name} has used all their re-entries.", name=name)
        case errors.AlreadyPlayed():
            line = MatchLine(tournament=tournament.id, match=error.match)
            return say(
                "Too late to undo: a later match has a result or a card. {match}", match=line
            )
        case errors.TooFewEntries():
            fewest = EntrantsCount.fewest(tournament)
            return say("This tournament needs at least {entrants}.", entrants=fewest)
        case errors.Rematch(entries=(first, second)):
            one, other = (_entry_names(tournament, entry) for entry in (first, second))
            return say("{first} and {second} have already met.", first=one, second=other)
        case errors.SecondBye():
            pair = _entry_names(tournament, error.entry)
            return say("That would be a second bye for {pair}.", pair=pair)
        case errors.NoPlaceLeft() if tournament.competition.held:
            return say("The places that are left are held for latecomers.")
    simple: dict[type, Words] = {
        errors.NoPlaceLeft: say("The last place has gone: registration is closed."),
        errors.RegistrationClosed: say("Registration is closed."),
        errors.OwnPartner: say(
            "You can't be your own partner. Name someone else, or tap Register."
        ),
        errors.CannotSwap: say("Those two can't change places in this draw."),
        errors.NeedsWinner: say("A knock-out match can't end level."),
        errors.PlayHasBegun: say("It's too late for that: play has gone too far."),
    }
    return simple.get(type(error), say("The tournament has moved on since that button."))


def _entry_names(tournament: Tournament, entry: EntryId) -> Words:
    return PlayerNames.of(tournament.id, *tournament.competition.entries[entry].players)


def cause_words(state: TournamentState, cause: Cause) -> Words:
    """Returns the words for who changed the competition, and how."""
    names = partial(PlayerNames.of, state.id)
    match cause:
        case Withdrawal():
            return say_plural(
                "🚪 {pair} has withdrawn.",
                "🚪 {pair} have withdrawn.",
                len(cause.players),
                pair=names(*cause.players),
            )
        case Substitution():
            joining, leaving = names(cause.joining), names(cause.leaving)
            change = say("🔄 {name} takes over from {absent}.", name=joining, absent=leaving)
            return decided(state, cause.organiser_id, change)
        case Decision():
            pairs = Joined(parts=tuple(names(*pair) for pair in cause.pairs), separator=", ")
            what = Joined(
                parts=(ActionName(action=cause.kind), *[pairs] * bool(cause.pairs)), separator=" · "
            )
            struck_off = (
                say("The later entry of {pair} is taken back.", pair=names(*pair))
                for pair in cause.struck_off
            )
            return Joined(parts=(decided(state, cause.organiser_id, what), *struck_off))


def decided(state: TournamentState, organiser_id: int | None, what: Words) -> Words:
    """Returns `what`, in the name of the organiser if one decided it."""
    if organiser_id is None:
        return what
    name = PlayerNames.of(state.id, organiser_id)
    return say("⚖️ {name}, as organiser: {what}", name=name, what=what)


class BracketNews(Screen, kind="bracket_news"):
    """This screen tells the group of one change to the competition."""

    merges = True
    tournament: int
    opening: tuple[Value, ...]  # The cause, and what became of registration.
    results: tuple[MatchSnapshot, ...]
    finished_rounds: tuple[Round, ...]
    started: tuple[MatchSnapshot, ...]
    concerned: tuple[PersonId, ...]
    more_started: int = 0  # Than `started` names.
    rounds: tuple[Value, ...] = ()  # What became of the rounds before a knock-out.

    @classmethod
    def of(cls, event: CompetitionChanged) -> list[Self]:
        """Returns the news of that change, if any, in as many parts as its results need."""
        state, after, view = event.state, event.state.competition, _for_snapshots(event.state)
        on_podium = [match.id for match in medal_matches(view)] if after.is_finished else []
        results = [m for m in event.change.decided if len(m.entries) > 1 and m.id not in on_podium]
        results[:0] = event.change.corrected
        ended = {m.to_final for m in results if m.to_final and not state.undecided(m.to_final)}
        news = cls(
            tournament=state.id,
            opening=tuple(_opening(event)),
            results=tuple(MatchSnapshot.of(view.match(match.id)) for match in results),
            finished_rounds=tuple(map(state.competition.round_at, sorted(ended, reverse=True))),
            started=tuple(
                MatchSnapshot.of(view.match(m.id)) for m in event.starting[:_MOST_MATCHES]
            ),
            more_started=len(event.starting[_MOST_MATCHES:]),
            concerned=state.reachable(state.players_in(results)),
            rounds=tuple(_rounds(event)),
        )
        if not (news.opening or news.rounds or news.results or news.started):
            return []
        parts = []
        while news.results[_MOST_RESULTS:]:
            first, rest = news.results[:_MOST_RESULTS], news.results[_MOST_RESULTS:]
            later = {"finished_rounds": (), "started": (), "more_started": 0, "rounds": ()}
            parts.append(news.model_copy(update={"results": first, **later}))
            news = news.model_copy(update={"results": rest, "opening": ()})
        return [*parts, news]

    @classmethod
    def of_held_matches(cls, event: HeldMatchesStarted) -> Self:
        state, view = event.state, _for_snapshots(event.state)
        started = tuple(MatchSnapshot.of(view.match(match.id)) for match in event.matches)
        return cls(
            tournament=state.id,
            opening=(),
            results=(),
            finished_rounds=(),
            started=started,
            concerned=(),
        )

    @property
    def private_fallback(self) -> tuple[int, ...]:
        return self.concerned

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t = reader.t
        text = TournamentText(t, await TournamentState.load(tx, self.tournament))
        starts = [_start(text, match) for match in self.started]
        tables = [await tx.tables.get(match.table) for match in self.results if match.table]
        opening = [await worded(line, tx, reader) for line in self.opening]
        results = [_result(text, match) for match in self.results]
        finished = [
            t("☑️ {stage}: all matches are decided.", stage=round_name(t, ended))
            for ended in self.finished_rounds
        ]
        rounds = [await worded(line, tx, reader) for line in self.rounds]
        body = lines(
            await _own_name(tx, reader, self.tournament),
            *opening,
            *results,
            *finished,
            *rounds,
            *at_most(t, _MOST_MATCHES, starts),
            and_more(t, self.more_started),
        )
        # Half a row has room for one name, and a winner's is enough to tell the matches apart.
        winners = (TableText(t, x).names[x.winner or 0] if tables[1:] else None for x in tables)
        rows = map(partial(look_back_row, t), tables, winners)
        return Rendered(body, keyboard(*rows))


def _for_snapshots(state: TournamentState) -> TournamentView:
    """Returns a view in any language and with no names, since a snapshot has no words."""
    return TournamentView(texts_for(None), replace(state, people={}))


def _opening(event: CompetitionChanged) -> Iterator[Words]:
    state, before, after = event.state, event.before, event.state.competition
    if event.cause:
        yield cause_words(state, event.cause)
    unmade = {match.id for match in event.change.unmade}
    if stopped := [call.number for call in state.calls.values() if call.match in unmade]:
        yield say_plural(
            "✖️ The match at table {numbers} is called off.",
            "✖️ The matches at tables {numbers} are called off.",
            len(stopped),
            numbers=", ".join(map(str, stopped)),
        )
    left = say_plural("{count} place left", "{count} places left", after.places_left)
    for entry in event.change.saved_entries:
        if entry.id not in before.progress and state.is_reentry(entry.id):
            back = say_plural(
                "↻ {pair} is back in",
                "↻ {pair} are back in",
                len(entry.players),
                pair=PlayerNames.of(state.id, *entry.players),
            )
            yield Joined(parts=(back, left), separator=" · ") if after.is_open else back
    yield from _new_entries(event)
    if before.is_open and not after.is_open:
        if after.closed and not after.is_at_knock_out:
            yield say("🔒 Registration is closed.")
        elif after.closed:
            yield say("🔒 Registration is closed, and the empty places are settled. See /bracket.")
        else:
            yield say("🔒 Every place is taken: registration is closed.")
    has_started = before.before_start and not after.before_start
    if has_started and after.is_drawn and not state.tournament.paused:
        yield say("🔔 Play begins.")


def _new_entries(event: CompetitionChanged) -> Iterator[Words]:
    """Names the entries that the board would not make plain: pairs by lot, and latecomers."""
    state, before, after = event.state, event.before, event.state.competition
    # An organiser's Undo is told as that.
    back = () if event.cause else before.withdrawn.keys() - after.withdrawn.keys()
    new = [e for e in event.change.saved_entries if e.id not in before.progress or e.id in back]
    new = [entry for entry in new if entry.id in after.ranked]
    names = tuple(PlayerNames.of(state.id, *entry.players) for entry in new[:_MOST_MATCHES])
    listed = Joined(parts=names + ("…",) * (len(new) > len(names)), separator=", ")
    if new and before.unpaired != after.unpaired:
        yield say("🎲 The lot has made these pairs: {pairs}.", pairs=listed)
    elif new and before.takes_latecomers:
        yield say("➕ In from the next round: {pairs}.", pairs=listed)
    if after.unpaired and before.is_open and not after.is_open:
        name = PlayerNames.of(state.id, *after.unpaired)
        yield say("⚠️ Still without a partner, and so left out: {names}.", names=name)


def _rounds(event: CompetitionChanged) -> Iterator[Words]:
    state, before, after = event.state, event.before, event.state.competition
    if after.called_round > before.called_round and before.settings.called_rounds:
        yield say("🔔 Round {number} is called.", number=after.called_round)
    if after.is_drawn and after.called_round < before.called_round:
        yield say("↩️ Round {number} is no longer called.", number=before.called_round)
    if after.kind.is_for_individuals:
        yield from _rounds_of_individuals(event)
        return
    for match in event.change.decided:
        if match.status is Status.BYE and not after.is_at_knock_out:
            pair = PlayerNames.of(state.id, *state.players_of(match.entries))
            yield say(
                "☕ Round {number}: a bye for {pair}, which counts as a win.",
                number=match.round,
                pair=pair,
            )
    if after.cut_short and not before.cut_short:
        yield say("The rounds end here: another one would need a rematch or a second bye.")
    if after.bracket and before.in_rounds and not before.bracket:
        yield say("☑️ The rounds are over, and the knock-out is drawn. See /standings and /bracket.")


def _rounds_of_individuals(event: CompetitionChanged) -> Iterator[Words]:
    state, before, after = event.state, event.before, event.state.competition
    if resting := [match for match in event.change.decided if match.status is Status.BYE]:
        names = PlayerNames.of(state.id, *state.players_of(match.entries[0] for match in resting))
        yield say_plural(
            "☕ Round {number}: {names} sits out.",
            "☕ Round {number}: {names} sit out.",
            len(resting),
            number=resting[0].round,
            names=names,
        )
    if after.cut_short and not before.cut_short:
        yield say("The rounds end here: too few are left for a table.")
    if after.bracket and not before.bracket:
        yield say("☑️ The rounds are over, and the best five go to the final table.")


def _start(text: TournamentText, match: MatchSnapshot) -> str:
    sides = text.against(side.named(text).label for side in match.pairs)
    return f"▶️ {round_name(text.t, match.round)}: {sides}"


def _result(text: TournamentText, match: MatchSnapshot) -> str:
    champions = final_outcome(text.t, match.pairs[0].named(text) if match.has_winner else None)
    awaits_podium = match.round.to_final == 0 and text.state.tournament.is_live
    return lines(f"🏁 {text.result(match)}", champions if awaits_podium else None)


def too_late(refusal: SwapTooLate | CorrectionTooLate | ListHasPlayed) -> Words:
    line = MatchLine(tournament=refusal.tournament_id, match=refusal.match)
    if isinstance(refusal, SwapTooLate):
        return say("Too late to swap: this match has a result or a card. {match}", match=line)
    if isinstance(refusal, ListHasPlayed):
        return say("Too late to undo: this match has a result. {match}", match=line)
    return say(
        "Nothing is changed: a later match depends on it, and has a result or a card. {match}",
        match=line,
    )
