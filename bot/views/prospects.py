"""Where one person stands in a tournament. A page shows it, and their status shares its lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from bot.services.tournaments import door
from bot.services.tournaments.seating import Wanted
from bot.texts.markup import bold, duration, score
from bot.texts.tables import group_title
from bot.texts.terms import cancellation_note
from bot.views.entry import (
    EntryView,
    entry_of,
    match_being_played,
    place_line,
    rest_line,
    wait_view,
)
from bot.views.podium import champions_line
from bot.views.tournament import TournamentView
from engine.tournament.errors import CapReached
from engine.tournament.estimate import estimate_wait
from storage.tables.tables import Table
from storage.tournaments.followers import Invitation
from storage.tournaments.tournaments import Phase

_MOST_INVITATIONS = 3


class Step(StrEnum):
    """A step is something that a player can do about a tournament."""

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
class OwnResult:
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
    """Returns where the person stands. `wanted` has the matches that wait for their players."""
    t, tournament = view.t, view.state.tournament
    names = tournament.id, view.title, group_title(t, tournament.group)
    if tournament.phase is Phase.CANCELLED:
        return Prospects(*names, cancellation_note(t, tournament.cancellation))
    entry = None if view.state.was_replaced(me) else entry_of(view, me)
    lines, offers = list[str | None](), list[Offer]()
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
        _headline(view, me, entry),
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


def last_word(view: TournamentView, entry: EntryView) -> str | None:
    """Returns how the tournament has ended for an entry, or None if it was just knocked out."""
    t, competition, medal = view.t, view.state.competition, _medal(view, entry)
    teams_are_placed = competition.team_wins and competition.team_podium
    if medal == 1 and teams_are_placed:
        return t("🏆 Your team has won!")
    if medal == 1:
        return t.plural("🏆 You are the champion!", "🏆 You are the champions!", view.entry_size)
    if medal:
        return t("🥈 Second place!") if medal == 2 else t("🥉 Third place!")
    if entry.match and entry.match.is_knock_out and not teams_are_placed:
        return None
    return t("🏁 You have no more matches.")


def _headline(view: TournamentView, me: int, entry: EntryView | None) -> str:
    t = view.t
    if entry is None and me in view.state.competition.unpaired and not view.state.why_not(me):
        return t("You're entered.")
    if entry is None:
        was_replaced = view.state.was_replaced(me)
        return t("🔄 A substitute has your place.") if was_replaced else t("You haven't entered.")
    match, stage = entry.match, entry.match.round_name if entry.match else ""
    if not entry.is_live:
        return last_word(view, entry) or t("You're out · {stage}", stage=stage)
    if match is None or match.is_decided:
        return t("You're entered.")
    return stage if match.table_id or match.table_number else t("Next: {stage}", stage=stage)


def _next_match(view: TournamentView, entry: EntryView, now: float) -> Iterator[str | None]:
    yield rest_line(view, entry.id)
    if entry.match and entry.match.table_number:
        yield view.t("Table {number}", number=entry.match.table_number)
    yield from next_match_lines(view, entry)
    yield from view.schedule(now)
    yield draw_line(view, entry)


def next_match_lines(
    view: TournamentView, entry: EntryView, awaited: str | None = None
) -> Iterator[str]:
    """Yields who plays an entry's next match, and what that waits for.

    `awaited` is a line that names the match in play which it waits for, in place of a count.
    """
    t, competition, match = view.t, view.state.competition, entry.match
    if match is None or match.is_decided:
        if competition.is_drawn and not competition.is_at_knock_out:
            yield t("What comes next is drawn when the other matches have ended.")
        return
    own = next(side for side in match.sides if entry.id in side.entries)
    for partner in set(own.entries) - {entry.id}:
        yield t("Your partner is {name}.", name=bold(view.pair(partner)))
    if others := [player for side in match.sides if side != own for player in side.players]:
        yield t.plural("You meet {pair}.", "You meet {pair}.", len(others), pair=view.names(others))
    yield from _waits(view, entry, awaited)


def _waits(view: TournamentView, entry: EntryView, awaited: str | None) -> Iterator[str]:
    t, wait = view.t, wait_view(view, entry.id)
    if awaited or wait.matches_in_play:
        yield awaited or t.plural(
            "You are waiting for a match in play.",
            "You are waiting for {count} matches in play.",
            wait.matches_in_play,
        )
    if (count := wait.entries_needed) and view.entry_size != 2:
        yield t.plural(
            "One more entry is needed first.", "{count} more entries are needed first.", count
        )
    elif count:
        yield t.plural(
            "One more pair has to enter first.", "{count} more pairs have to enter first.", count
        )
    if minutes := estimate_wait(view.state.competition, entry.id, view.state.so_far):
        yield t("⏱ About {duration} to wait.", duration=duration(60 * max(minutes, 2)))


def draw_line(view: TournamentView, entry: EntryView) -> str | None:
    """Returns when the draw is made, if that is what the entry waits for."""
    if view.state.competition.at_the_door:
        return view.t("When you arrive, tap I'm here. The draw is made among those who are.")
    if entry.match is None and wait_view(view, entry.id).entries_needed:
        return view.t("The draw is made when every place is taken, or registration closes.")
    return None


def pending_line(view: TournamentView, me: int) -> str | None:
    """Returns what a person who has done all that they can is waiting for, to be entered."""
    t, state = view.t, view.state
    if me in state.competition.unpaired:
        return t("🎲 You're in. Your partner will be drawn by lot.")
    if not state.request_of(me):
        return None
    if state.enters_alone:
        return "⏳ " + t("The organiser still has to approve your entry.")
    return "⏳ " + t("You have both agreed. The organiser still has to approve your entry.")


def invitation_line(view: TournamentView, own: Invitation) -> str:
    """Returns how a person's own search for a partner stands."""
    t = view.t
    if not own.is_open:
        name = view.invitee(own)
        return t("⏳ Waiting for {name} to say yes. No place is held until then.", name=name)
    if own.partner_id:
        return t("That makes two of you. You still need a third.")
    if own.anyone:
        return t("You'll be paired with the next player who has no partner.")
    return t("You are looking for a partner. A friend can pick you in the group.")


def _way_in(view: TournamentView, me: int) -> Iterator[str | Offer]:
    """Yields the lines and the steps that lead to an entry, or why there is no way."""
    t, state, competition = view.t, view.state, view.state.competition
    if not state.is_open_to(me):
        return
    if error := state.why_not(me):
        if isinstance(error, CapReached):
            yield t("You have used all your re-entries.")
        elif not competition.is_open:
            yield t("🔒 Registration is closed.")
        return
    take_back = Offer(t("✖️ Take it back"), Step.TAKE_BACK)
    if pending := pending_line(view, me):
        yield from (pending, take_back)
        return
    yield from _finding_a_partner(view, me, take_back)
    if competition.is_open and (left := competition.places_left):
        yield f"{t.plural('{count} place is left', '{count} places are left', left)}."
    if me in competition.live_players:
        yield t("If you enter again, you give up the match for third place.")


def _finding_a_partner(view: TournamentView, me: int, take_back: Offer) -> Iterator[str | Offer]:
    t, state, own = view.t, view.state, view.state.invitation_by(me)
    inviters = state.inviters_of(state.people[me])
    for inviter in inviters[:_MOST_INVITATIONS]:
        name = view.name(inviter)
        yield t("🤝 {name} asks you to be their partner.", name=name)
        yield Offer(t("Play with {name}", name=name), Step.ACCEPT, inviter, is_main=True)
        yield Offer(t("Not with {name}", name=name), Step.DECLINE, inviter)
    if own:
        yield invitation_line(view, own)
        if not own.anyone:
            yield Offer(t("Take any partner"), Step.REGISTER)
        yield take_back
    elif not inviters:
        yield from _fresh_start(view, me)


def _fresh_start(view: TournamentView, me: int) -> Iterator[str | Offer]:
    t, state = view.t, view.state
    if not state.has_played(me):
        label = t("Register") if state.enters_alone else t("Register with any partner")
        yield Offer(label, Step.REGISTER, is_main=True)
        return
    yield t("You can enter again, from the first round.")
    label = t("↻ Re-enter")
    if partner := state.partner_to_return_with(me):
        label = t("↻ Re-enter with {name}", name=view.name(partner))
    yield Offer(label, Step.REENTER, is_main=True)


def table_result(view: TournamentView, me: int, table: Table) -> OwnResult | None:
    """Returns the result of the match that this table played, found by its round and people."""
    people, competition = {person.id for _, person in table.people()}, view.state.competition
    for entry in reversed(view.state.entries_of(me)):
        for match in (view.match(each.id) for each in competition.matches_of(entry)):
            players = {player for side in match.sides for player in side.players}
            if match.is_decided and match.round == table.round and people <= players:
                own = next(side for side in match.sides if me in side.players)
                margin = score(match.margin(own)) or view.t("by forfeit")
                lost = own.forfeits or (match.winner is not None and not own.won)
                return OwnResult(table.id, own.won, lost, margin)
    return None
