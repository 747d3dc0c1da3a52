"""A tournament's names, matches and lines, which the other views are made from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from bot.services.tournaments.state import TournamentState, computer_name
from bot.texts import Texts
from bot.texts.markup import bold, dotted, figure
from bot.texts.names import TITLE_LENGTH, clean, distinct_names
from bot.texts.terms import (
    entrants_count,
    format_label,
    format_name,
    kind_name,
    pair_name,
    round_name,
    size_name,
)
from bot.views.match import MatchView, SideView
from engine.tournament import (
    EntryId,
    Kind,
    Match,
    MatchId,
    Origin,
    PlayerId,
    Role,
    Settings,
    Status,
    is_computer,
)
from engine.tournament.state import DRAWS
from engine.variants import CHIAMATA_FOR_SIX
from storage.people.groups import local_time
from storage.tournaments.followers import Follower, Invitation
from storage.tournaments.tournaments import Tournament

_BAR_LENGTH = 8


def title_of(t: Texts, tournament: Tournament) -> str:
    name = tournament.settings.name
    return clean(name, len(name)) or t("Tournament")


def terms_of(t: Texts, settings: Settings, *, cards: bool, entered: int | None = None) -> str:
    """Returns a tournament's kind, size and format. `entered` is a count that replaces the size."""
    size, who = size_name(t, settings.kind, settings.size), None
    if entered:
        size = entrants_count(t, settings.entry_size, entered)
    elif settings.entry_size != 2 and not settings.kind.is_for_individuals:
        who = t("singles") if settings.entry_size == 1 else t("trios")
    return dotted(
        kind_name(t, settings.kind),
        size,
        (format_label if settings.kind is Kind.CHIAMATA else format_name)(t, settings.format),
        _rounds(t, settings, entered or settings.size),
        who,
        t("partners by lot") if settings.partners_by_lot else None,
        t("real cards") if cards else None,
    )


def _rounds(t: Texts, settings: Settings, entries: int) -> str | None:
    """Returns the number of rounds, unless it is a Swiss's usual one."""
    if not (settings.rounds or settings.kind.is_for_individuals):
        return None
    count = DRAWS[settings.kind].round_count(settings, entries)
    return t.plural("{count} round", "{count} rounds", count)


@lru_cache(maxsize=64)  # Each of a tournament's many messages needs the same ones.
def _names_of(people: tuple[Follower, ...], stand_in: str) -> Mapping[int, str]:
    names = distinct_names(people, stand_in)
    return {person.id: name for person, name in zip(people, names, strict=True)}


@dataclass(frozen=True)
class TournamentView:
    """A tournament as it is shown in one language."""

    t: Texts
    state: TournamentState
    _matches: dict[MatchId, MatchView] = field(default_factory=dict, init=False)

    @cached_property
    def _names(self) -> Mapping[int, str]:
        return _names_of(tuple(self.state.people.values()), self.t("Player"))

    @property
    def title(self) -> str:
        return title_of(self.t, self.state.tournament)

    @property
    def entry_size(self) -> int:
        return self.state.competition.settings.entry_size

    @property
    def has_bracket(self) -> bool:
        """Whether a knock-out is drawn."""
        return bool(self.state.competition.bracket)

    @property
    def has_results(self) -> bool:
        """Whether any match is decided, if only by a bye."""
        return any(match.is_decided for match in self.state.competition.matches.values())

    def bare_name(self, player: PlayerId) -> str:
        if is_computer(player):
            return computer_name(player)
        return self._names.get(player, self.t("Player"))

    def bare_names(self, players: Iterable[PlayerId]) -> str:
        return pair_name(self.t, [self.bare_name(player) for player in players])

    def name(self, player: PlayerId) -> str:
        return "🤖" * is_computer(player) + self.bare_name(player)

    def player_names(self, players: Iterable[PlayerId]) -> str:
        return pair_name(self.t, [self.name(player) for player in players])

    def names(self, players: Iterable[PlayerId]) -> str:
        """Returns the name of the entry that these players make, if it has one, or else theirs."""
        players = tuple(players)
        return self._named_players.get(frozenset(players)) or self.player_names(players)

    @cached_property
    def entry_names(self) -> dict[EntryId, str]:
        """The names that entries go by, where each team has just one entry."""
        competition = self.state.competition
        teams = competition.teams if competition.teams_are_names else {}
        return {n: self.team(team) for n, team in teams.items() if self.state.teams.get(team)}

    @cached_property
    def _named_players(self) -> dict[frozenset[PlayerId], str]:
        return {frozenset(self.state.players_of([n])): name for n, name in self.entry_names.items()}

    def pair(self, entry: EntryId) -> str:
        return self.names(self.state.competition.entries[entry].players)

    def invitee(self, invitation: Invitation) -> str:
        if invitation.invitee_id is None:
            return f"@{invitation.username}"
        return self.name(invitation.invitee_id)

    def side_name(self, match: Match | None, entry: EntryId) -> str:
        """Returns the names of an entry and of any that shares its side in that match."""
        entries = match.side_of(entry).entries if match and entry in match.entries else (entry,)
        return self.names(self.state.players_of(entries))

    def side(self, entry: EntryId, players: Iterable[PlayerId] = ()) -> SideView:
        """Returns an entry with those players, or else with its present ones."""
        players = tuple(players) or self.state.players_of([entry])
        names = tuple(map(self.bare_name, players))
        name, is_reentry = self.player_names(players), self.state.is_reentry(entry)
        if entry in self.entry_names and len(players) <= self.entry_size:
            name = self.entry_names[entry]
            names = (name, self.bare_names(players))
        return SideView(name, names, players, entry, is_reentry, entries=(entry,))

    def in_full(self, side: SideView) -> str:
        """Returns the side's label, with its players if it goes by another name."""
        players = self.player_names(side.players) if side.players else side.name
        return side.label if players == side.name else f"{side.label} ({players})"

    def match(self, match_id: MatchId) -> MatchView:
        if match_id not in self._matches:
            self._matches[match_id] = self._match(self.state.competition.matches[match_id])
        return self._matches[match_id]

    def find_match(self, match_id: MatchId) -> MatchView | None:
        """Returns the match, or None if it has gone since a button or a notice named it."""
        return self.match(match_id) if match_id in self.state.competition.matches else None

    def match_ids(self) -> list[MatchId]:
        """Returns every match drawn so far, the earliest first."""
        return [*self.state.competition.matches]

    def _match(self, match: Match) -> MatchView:
        state, which = self.state, self.state.competition.round_of(match)
        call, table = state.calls.get(match.id), state.table_of(match)
        is_in_play = match.status is Status.IN_PLAY
        return MatchView(
            id=match.id,
            sides=tuple(self._side_in(match, n) for n in range(len(match.sides))),
            round=which,
            round_name=round_name(self.t, which),
            note=self._note(match),
            is_decided=match.is_decided,
            is_in_play=is_in_play,
            is_live=is_in_play and state.tournament.is_live,
            is_knock_out=match.id in state.competition.bracket,
            is_final=match.role is Role.FINAL,
            next=match.next,
            table_id=table.table if table else None,
            table_number=call.number if call else None,
            ends_at=call.ends_at if call else None,
            seconds_left=call.seconds_left if call else None,
        )

    def _note(self, match: Match) -> str:
        if len(match.sides) != CHIAMATA_FOR_SIX.sides:
            return ""
        deals = format_name(self.t, self.state.competition.format_of(match))
        return self.t("{deals}, the dealer sits out", deals=deals)

    def _side_in(self, match: Match, n: int) -> SideView:
        t, side, forfeits = self.t, match.sides[n], n in match.forfeits
        if side.is_bye:
            word = t.context("a round without a match", "bye")
            return SideView(word, (word,), is_bye=True)
        if side.is_undecided:
            word = t("free place") if side.source.origin is Origin.OPEN else t("to be decided")
            return SideView(word, (word,))
        score = match.result.scores[n] if match.result and match.result.scores else None
        if not (match.is_decided or match.is_walkover) and (table := self.state.table_of(match)):
            score = table.score_of(side.id)
        forfeit = t.context("short for forfeit", "F") * forfeits
        return replace(
            self.side(side.id, side.players or self.state.players_of(side.entries)),
            entries=side.entries,
            score=score,
            points=self.state.points_of(match, side.id),
            figure=forfeit if score is None else figure(score, signed=len(match.sides) > 2),
            won=side.id in match.winners,
            forfeits=forfeits,
        )

    def team(self, team: int) -> str:
        name = clean(self.state.teams.get(team, ""), TITLE_LENGTH)
        return name or self.t("Team {number}", number=team)

    def round(self, to_final: int) -> str:
        return round_name(self.t, self.state.competition.round_at(to_final))

    def round_of(self, match: Match) -> str:
        """Returns the name of the match's round."""
        return round_name(self.t, self.state.competition.round_of(match))

    def time(self, moment: float, now: float) -> str:
        """Returns a time in the group's time zone, with its date unless that is today's."""
        when, today = (local_time(at, self.state.tournament.group) for at in (moment, now))
        return self.t.time(when) if when.date() == today.date() else self.t.day_and_time(when)

    def terms(self) -> str:
        competition = self.state.competition
        is_known = not (competition.is_open or competition.allows_reentry)
        entered = len(competition.ranked) if is_known else None
        cards = self.state.tournament.cards
        return terms_of(self.t, competition.settings, cards=cards, entered=entered)

    def places(self) -> str:
        t, competition = self.t, self.state.competition
        if competition.takes_latecomers:
            return t("Latecomers may still ask to join.")
        if not competition.is_open:
            return t("🔒 Registration is closed.")
        drawn = len(competition.unpaired) // self.entry_size  # The entries that the lot will make.
        entries, left = len(competition.entries) + drawn, competition.places_left - drawn
        full = -(-_BAR_LENGTH * entries // competition.size)
        taken = t("{entries} of {size}", entries=entries, size=competition.size)
        bar = ("▰" * min(full, _BAR_LENGTH - 1)).ljust(_BAR_LENGTH, "▱")
        return dotted(
            f"{bar} {taken}",
            bold(t.plural("{count} place left", "{count} places left", left)),
            t("{places} held for latecomers", places=competition.held)
            if competition.held
            else None,
        )

    def schedule(self, now: float) -> list[str]:
        t, tournament, competition = self.t, self.state.tournament, self.state.competition
        settings = tournament.settings
        found = [t("⏸ The organiser has paused the tournament.")] if tournament.paused else []
        if "rounds" in competition.kind.options and tournament.is_live and not self.has_bracket:
            for last in competition.in_rounds[-1:]:
                rounds = competition.planned_rounds
                found.append(t("🔄 Round {number} of {rounds}", number=last.round, rounds=rounds))
        if (at := settings.starts_at) and competition.before_start:
            found.append(t("🕘 Play starts: {time}", time=self.time(at, now)))
        if (at := settings.closes_at) and competition.is_open:
            found.append(t("🔒 Registration closes: {time}", time=self.time(at, now)))
        if (number := competition.round_to_call) and (at := settings.round_dates.get(number)):
            time = self.time(at, now)
            found.append(t("📅 Round {number} starts: {time}", number=number, time=time))
        if coming := [(due, n) for n, due in settings.round_deadlines.items() if due > now]:
            due, to_final = min(coming)
            name, time = self.round(to_final), self.time(due, now)
            found.append(t("📅 {stage}: to be played by {time}", stage=name, time=time))
        return found
