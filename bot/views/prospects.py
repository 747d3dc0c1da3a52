"""Where one person stands in a tournament, what comes next, and the steps that they can take."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from bot.services.tournaments import door
from bot.services.tournaments.seating import Wanted
from bot.texts.markup import duration, score
from bot.texts.tables import group_title
from bot.texts.terms import cancellation_note
from bot.views.entry import (
    EntryView,
    entry_of,
    match_being_played,
    minutes_to_wait,
    place_line,
    rest_line,
    wait_view,
)
from bot.views.match import MatchView
from bot.views.podium import champions_line
from bot.views.tournament import TournamentView
from engine.tournament.errors import CapReached
from storage.tables.tables import Table
from storage.tournaments.tournaments import Phase

_MOST_INVITATIONS = 3


class Step(StrEnum):
    """Something that a player can do about a tournament."""

    REGISTER = "register"  # With any partner.
    REENTER = "reenter"
    ACCEPT = "accept"
    DECLINE = "decline"
    TAKE_BACK = "take_back"
    READY = "ready"
    CHECK_IN = "check_in"


@dataclass(frozen=True, slots=True)
class Offer:
    """A step that is open to the person."""

    label: str
    step: Step
    subject: int = 0  # The inviter, or the match to be ready for.
    is_main: bool = False


@dataclass(frozen=True, slots=True)
class TableResult:
    """How the tournament counts a match that had a table, whatever was played there."""

    table: int
    won: bool
    lost: bool
    margin: str


@dataclass(frozen=True, slots=True)
class Prospects:
    """A tournament as one of its followers sees it between matches."""

    id: int
    title: str
    group: str
    headline: str
    lines: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    medal: int | None = None  # The place on the podium.


def prospects(view: TournamentView, me: int, wanted: dict[int, Wanted], now: float) -> Prospects:
    """`wanted` has the matches that wait for their players, by id."""
    t, tournament = view.t, view.state.tournament
    names = tournament.id, view.title, group_title(t, tournament.group)
    if tournament.phase is Phase.CANCELLED:
        return Prospects(*names, cancellation_note(t, tournament.cancellation))
    entry = None if view.state.was_replaced(me) else entry_of(view, me)
    lines, offers = list[str](), list[Offer]()
    if entry and entry.is_live:
        lines += _next_match(view, entry, now)
        match = match_being_played(tournament, me)
        if match is not None and match in wanted and me in wanted[match].not_ready:
            offers.append(Offer(t("✋ Ready"), Step.READY, match, is_main=True))
    if not entry or entry.is_knocked_out or not entry.is_live:
        way_in = [*_way_in(view, me)]
        lines += (each for each in way_in if isinstance(each, str))
        offers += (each for each in way_in if isinstance(each, Offer))
    if tournament.competition.at_the_door and any(me in each for each in door.absent(view.state)):
        offers.append(Offer(t("🙋 I'm here"), Step.CHECK_IN, is_main=True))
    medal = _medal(view, entry) if entry else None
    if tournament.phase is Phase.FINISHED and medal != 1:
        lines.append(champions_line(view))
    place = place_line(view, entry.id) if entry else None
    return Prospects(
        *names,
        _headline(view, me, entry, medal),
        tuple(filter(None, (place, *lines))),
        tuple(offers),
        medal,
    )


def _medal(view: TournamentView, entry: EntryView) -> int | None:
    competition, podium = view.state.competition, view.state.competition.podium
    if entry.is_live:
        return None
    if competition.team_wins and competition.team_podium:
        return 1 if competition.teams[entry.id] == competition.team_podium[0] else None
    steps = (podium.first,), podium.second, () if competition.is_open else podium.third
    return next((place for place, step in enumerate(steps, 1) if entry.id in step), None)


def _headline(view: TournamentView, me: int, entry: EntryView | None, medal: int | None) -> str:
    t = view.t
    if entry is None:
        was_replaced = view.state.was_replaced(me)
        return t("🔄 A substitute has your place.") if was_replaced else t("You haven't entered.")
    if medal == 1 and view.state.competition.team_wins:
        return t("🏆 Your team has won!")
    if medal == 1:
        return t.plural("🏆 You are the champion!", "🏆 You are the champions!", view.entry_size)
    if medal:
        return t("🥈 Second place!") if medal == 2 else t("🥉 Third place!")
    if entry.is_live and entry.match and not entry.match.is_decided:
        if entry.match.table_id or entry.match.table_number:
            return entry.match.round_name
        return t("Next: {stage}", stage=entry.match.round_name)
    if entry.is_live:
        return t("You're entered.")
    if entry.match and entry.match.is_knock_out:
        return t("You're out · {stage}", stage=entry.match.round_name)
    return t("🏁 You have no more matches.")


def _next_match(view: TournamentView, entry: EntryView, now: float) -> Iterator[str]:
    t, match, wait = view.t, entry.match, wait_view(view, entry.id)
    yield from filter(None, [rest_line(view, entry.id)])
    if match and not match.is_decided:
        if match.table_number:
            yield t("Table {number}", number=match.table_number)
        yield from _company(view, entry, match)
        if count := wait.matches_in_play:
            yield t.plural(
                "You are waiting for a match in play.",
                "You are waiting for {count} matches in play.",
                count,
            )
        if wait.entries_needed:
            yield t("Entries still needed first: {count}.", count=wait.entries_needed)
        if not match.is_in_play and (minutes := minutes_to_wait(view, entry.id)):
            yield t("⏱ About {duration} to wait.", duration=duration(60 * max(minutes, 2)))
    elif view.state.competition.is_drawn:
        yield t("What comes next is drawn when the other matches have ended.")
    elif view.state.competition.at_the_door:
        yield t("When you arrive, tap I'm here. The draw is made among those who are.")
    else:
        yield t("The draw is made when every place is taken, or registration closes.")
    yield from view.schedule(now)


def _company(view: TournamentView, entry: EntryView, match: MatchView) -> Iterator[str]:
    t, own = view.t, next(side for side in match.sides if entry.id in side.entries)
    for partner in set(own.entries) - {entry.id}:
        yield t("Your partner is {name}.", name=view.pair(partner))
    if others := [player for side in match.sides if side != own for player in side.players]:
        yield t.plural("You meet {pair}.", "You meet {pair}.", len(others), pair=view.names(others))


def _way_in(view: TournamentView, me: int) -> Iterator[str | Offer]:
    """The lines and the steps that lead to an entry, or why there is no way."""
    t, state, competition = view.t, view.state, view.state.competition
    has_played = state.has_played(me)
    if not state.tournament.is_live or (has_played and not competition.allows_reentry):
        return
    if error := state.why_not(me):
        if isinstance(error, CapReached):
            yield t("You have used all your re-entries.")
        elif not competition.is_open:
            yield t("🔒 Registration is closed.")
        return
    take_back = Offer(t("✖️ Take it back"), Step.TAKE_BACK)
    if me in competition.unpaired:
        yield from (t("🎲 You're in. Your partner will be drawn by lot."), take_back)
        return
    if state.request_of(me):
        yield from (t("The organiser still has to approve your entry."), take_back)
        return
    yield from _finding_a_partner(view, me, take_back)
    if competition.is_open and (left := competition.places_left):
        yield f"{t.plural('{count} place is left', '{count} places are left', left)}."
    if me in competition.live_players:
        yield t("If you enter again, you give up the match for third place.")


def _finding_a_partner(view: TournamentView, me: int, take_back: Offer) -> Iterator[str | Offer]:
    t, state, own = view.t, view.state, view.state.invitation_by(me)
    inviters = [i.inviter_id for i in state.invitations.values() if i.names(state.people[me])]
    for inviter in inviters[:_MOST_INVITATIONS]:
        name = view.name(inviter)
        yield t("🤝 {name} asks you to be their partner.", name=name)
        yield Offer(t("Play with {name}", name=name), Step.ACCEPT, inviter, is_main=True)
        yield Offer(t("Not with {name}", name=name), Step.DECLINE, inviter)
    anyone = Offer(t("Take any partner"), Step.REGISTER)
    if own and own.anyone:
        yield from (t("You'll be paired with the next player who has no partner."), take_back)
    elif own and own.is_open:
        yield t("You are looking for a partner. A friend can pick you in the group.")
        yield from (anyone, take_back)
    elif own:
        name = view.name(own.invitee_id) if own.invitee_id else f"@{own.username}"
        yield t("⏳ Waiting for {name} to say yes. No place is held until then.", name=name)
        yield from (anyone, take_back)
    elif not inviters:
        yield from _fresh_start(view, me)


def _fresh_start(view: TournamentView, me: int) -> Iterator[str | Offer]:
    t, state = view.t, view.state
    if not state.has_played(me):
        label = t("Register") if state.enters_alone else t("Register with any partner")
        yield Offer(label, Step.REGISTER, is_main=True)
        return
    yield t("You can enter again, from the first round.")
    partner, label = state.last_partner(me), t("↻ Re-enter")
    if partner and not state.enters_alone and state.is_free(partner):
        label = t("↻ Re-enter with {name}", name=view.name(partner))
    yield Offer(label, Step.REENTER, is_main=True)


def table_result(view: TournamentView, me: int, table: Table) -> TableResult | None:
    """An organiser's result unlinks a match from its table, so the round and the people tell."""
    people, competition = {person.id for _, person in table.people()}, view.state.competition
    for entry in reversed(view.state.entries_of(me)):
        for match in (view.match(each.id) for each in competition.matches_of(entry)):
            players = {player for side in match.sides for player in side.players}
            if match.is_decided and match.round == table.round and people <= players:
                own = next(side for side in match.sides if me in side.players)
                margin = score(match.margin(own)) or view.t("by forfeit")
                lost = own.forfeits or (match.winner is not None and not own.won)
                return TableResult(table.id, own.won, lost, margin)
    return None
