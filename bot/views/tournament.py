"""The names and lines of a tournament that the chat, the wall and the sheets share."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from bot.services.tournaments.state import TournamentState, computer_name
from bot.texts import Texts
from bot.texts.markup import bold, dotted
from bot.texts.names import TITLE_LENGTH, clean, distinct_names
from bot.texts.terms import entrants_count, format_name, kind_name, pair_name, round_name, size_name
from engine.bracket import EntryId, Pairing, PlayerId
from engine.competition import Settings
from storage.people.groups import local_time
from storage.tournaments.bout_tables import is_computer
from storage.tournaments.tournaments import Tournament

_BAR_LENGTH = 8


def title_of(t: Texts, tournament: Tournament) -> str:
    return tournament.name or t("Tournament")


def terms_of(t: Texts, settings: Settings, *, cards: bool, entered: int | None = None) -> str:
    """With `entered`, that number takes the place of the size."""
    size, who = size_name(t, settings.kind, settings.size), None
    if entered:
        size = entrants_count(t, settings.entry_size, entered)
    elif settings.entry_size != 2:
        who = t("singles") if settings.entry_size == 1 else t("trios")
    return dotted(
        kind_name(t, settings.kind),
        size,
        format_name(t, settings.format),
        who,
        t("partners by lot") if settings.partners_by_lot else None,
        t("real cards") if cards else None,
    )


@dataclass(frozen=True)
class TournamentView:
    """A tournament as it is shown in one language."""

    t: Texts
    state: TournamentState

    @cached_property
    def _names(self) -> dict[int, str]:
        people = self.state.people
        found = distinct_names(list(people.values()), self.t("Player"))
        return dict(zip(people, found, strict=True))

    @property
    def title(self) -> str:
        return title_of(self.t, self.state.tournament)

    @property
    def entry_size(self) -> int:
        return self.state.competition.settings.entry_size

    def bare_name(self, player: PlayerId) -> str:
        if is_computer(player):
            return computer_name(player)
        return self._names.get(player, self.t("Player"))

    def name(self, player: PlayerId) -> str:
        return "🤖" * is_computer(player) + self.bare_name(player)

    def names(self, players: Iterable[PlayerId]) -> str:
        return pair_name(self.t, [self.name(player) for player in players])

    def pair(self, entry: EntryId) -> str:
        return self.names(self.state.competition.standings[entry].entry.players)

    def team(self, team: int) -> str:
        name = clean(self.state.teams.get(team, ""), TITLE_LENGTH)
        return name or self.t("Team {number}", number=team)

    def round(self, to_final: int) -> str:
        return round_name(self.t, self.state.round_at(to_final))

    def round_of(self, pairing: Pairing) -> str:
        """The name of the match's round."""
        return round_name(self.t, self.state.round_of(pairing))

    def time(self, moment: float, now: float) -> str:
        """In the group's time zone, and with its date unless that is today's."""
        when, today = (local_time(at, self.state.tournament.group) for at in (moment, now))
        return self.t.time(when) if when.date() == today.date() else self.t.day_and_time(when)

    def terms(self) -> str:
        competition = self.state.competition
        is_known = not (competition.is_open or competition.allows_reentry)
        entered = len(competition.entries) if is_known else None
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
        found = [t("⏸ The organiser has paused the tournament.")] if tournament.paused else []
        if "rounds" in competition.kind.options and tournament.is_live and not competition.bouts:
            found += (
                t(
                    "🔄 Round {number} of {rounds}",
                    number=last.round,
                    rounds=competition.planned_rounds,
                )
                for last in competition.fixtures[-1:]
            )
        if (at := tournament.starts_at) and competition.before_start:
            found.append(t("🕘 Play starts: {time}", time=self.time(at, now)))
        if (at := tournament.closes_at) and competition.is_open:
            found.append(t("🔒 Registration closes: {time}", time=self.time(at, now)))
        if (number := competition.round_to_call) and (at := tournament.round_dates.get(number)):
            found.append(
                t("📅 Round {number} starts: {time}", number=number, time=self.time(at, now))
            )
        if coming := [(due, n) for n, due in tournament.round_deadlines.items() if due > now]:
            due, to_final = min(coming)
            name, time = self.round(to_final), self.time(due, now)
            found.append(t("📅 {stage}: to be played by {time}", stage=name, time=time))
        return found
