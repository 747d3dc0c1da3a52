"""Which of a tournament's messages each event makes stale, and who gets news of it."""

from collections.abc import Iterable

from bot.chat.tournaments import news
from bot.chat.tournaments.audience import (
    ask_organisers,
    in_group,
    news_for_group,
    news_for_people,
    organisers_of,
    remind,
    resend_status,
    resend_to_organisers,
    show_overviews,
    show_status,
)
from bot.chat.tournaments.board import Board, InvitationInGroup, PlaceOffer, Podium
from bot.chat.tournaments.buttons import OpenPage, PageName
from bot.chat.tournaments.delays import Deserted, Overdue
from bot.chat.tournaments.panel.pairs import Requests
from bot.chat.tournaments.panel.screen import Panel
from bot.chat.tournaments.standstill import AtStandstill
from bot.chat.tournaments.status import FEW_PLACES, PlayerStatus, partners_offered
from bot.chat.ui.notice import Choice, Words, say, say_plural
from bot.chat.ui.screen import Destination, refresh, resend, show
from bot.services import events
from bot.services.events import Standstill
from bot.services.tournaments.advance import match_at
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.tournament import Activity, Competition, EntryId
from storage.chat.messages import Urgency
from storage.tournaments.accounts import EntryStatus
from storage.tournaments.tournaments import Cancellation

_MANY_MATCHES = 16


async def opened(work: Work, event: events.TournamentOpened) -> None:
    await show_overviews(work, event.tournament)
    if event.opener.reachable:
        panel = Panel.of(event.tournament.id)
        await show(work, panel, Destination(event.opener.id))


async def reopened(work: Work, event: events.TournamentReopened) -> None:
    """Removes the podium if the tournament is live again. If it is not, a new podium follows."""
    tournament = await work.tx.tournaments.find(event.tournament_id)
    if tournament and tournament.is_live:
        await refresh(work, Podium(tournament=event.tournament_id))


async def cancelled(work: Work, event: events.TournamentCancelled) -> None:
    state = event.state
    await _refresh_offers(work, state, state.competition.live_players)
    words: Words
    if state.tournament.cancellation is Cancellation.PUT_ASIDE:
        words = say("💤 The tournament stood still for a long time, so it is put aside.")
    elif state.tournament.cancellation is Cancellation.IDLE:
        words = say("✖️ The tournament is cancelled. It stood still for too long.")
    else:
        words = news.decided(state, event.organiser_id, say("✖️ The tournament is cancelled."))
    await news_for_group(work, state, words)
    await _refresh_every_status(work, state)
    await resend_status(work, state, state.competition.live_players)
    await show_overviews(work, state.tournament)


async def taken_up(work: Work, event: events.TournamentTakenUp) -> None:
    state = event.state
    if event.had_ended:
        words = say("▶️ The tournament is taken up again, where it stopped.")
        if state.tournament.paused:
            words = say("⏸ The tournament is taken up again. Play waits for the organiser.")
        await news_for_group(work, state, words)
        await resend_status(work, state, state.competition.live_players)
        for organiser in organisers_of(state):
            await resend(work, Panel.of(state.id), Destination(organiser))
    await show_overviews(work, state.tournament)


async def competition_changed(work: Work, event: events.CompetitionChanged) -> None:
    state, before, after = event.state, event.before, event.state.competition
    for report in news.BracketNews.of(event):
        await show(work, report, in_group(state.tournament))
    if after.is_finished:
        podium = Podium(tournament=state.id, fallback=state.reachable(state.people))
        await resend(work, podium, in_group(state.tournament))
    await _show_changed_statuses(work, event)
    await _refresh_offers(work, state, before.live_players.keys() - after.live_players)
    await show_overviews(work, state.tournament)


async def play_started(work: Work, event: events.PlayStarted) -> None:
    await _refresh_every_status(work, event.state)


async def setting_changed(work: Work, event: events.SettingChanged) -> None:
    await refresh(work, PlayerStatus(tournament=event.state.id), Urgency.SPARE)


async def pause_changed(work: Work, event: events.PauseChanged) -> None:
    state = event.state
    if state.tournament.paused:
        await news_for_group(work, state, say("⏸ The organiser has paused the tournament."))
    else:
        await news_for_group(work, state, say("▶️ The tournament goes on."))
    await _refresh_every_status(work, state)
    await show_overviews(work, state.tournament)


async def held_matches_started(work: Work, event: events.HeldMatchesStarted) -> None:
    state = event.state
    await show(work, news.BracketNews.of_held_matches(event), in_group(state.tournament))
    await show_status(work, state, state.players_in(event.matches), Urgency.OWN_HAND)
    await show_overviews(work, state.tournament)


async def readiness_changed(work: Work, event: events.ReadinessChanged) -> None:
    state = event.state
    await show_status(work, state, state.players_of(event.match.entries), Urgency.ANSWER)
    await refresh(work, Panel.of(state.id), Urgency.SPARE)


async def round_is_near(work: Work, event: events.RoundIsNear) -> None:
    state, time = event.state, news.LocalTime(tournament=event.state.id, at=event.at)
    words = say("📅 Round {number} starts: {time}", number=event.number, time=time)
    await remind(work, state, state.competition.live_players, words)


async def result_undone(work: Work, event: events.ResultUndone) -> None:
    """Tells the players, whose chats still show the old result."""
    words = news.cause_words(event.state, event.decision)
    await news_for_people(work, event.state, event.players, words)


async def pair_entering(work: Work, event: events.PairEntering) -> None:
    """Updates their former partners, who were offered another go with them."""
    former = map(event.state.last_partner, event.players)
    await show_status(work, event.state, [p for p in former if p and p not in event.players])


async def entry_struck_off(work: Work, event: events.EntryStruckOff) -> None:
    status = PlayerStatus(tournament=event.state.id, withdrawn=True)
    await resend_status(work, event.state, event.players, status)


async def door_changed(work: Work, event: events.DoorChanged) -> None:
    await show_status(work, event.state, event.players, Urgency.ANSWER)
    await refresh(work, Panel.of(event.state.id))


async def door_is_due(work: Work, event: events.DoorIsDue) -> None:
    words = say("🕘 It's time to start. Nothing is drawn until you say so.")
    page = OpenPage(tournament=event.state.id, page=PageName.START)
    await ask_organisers(work, event.state, words, Choice.of(say("🔔 Start with those here"), page))


async def co_organiser_changed(work: Work, event: events.CoOrganiserChanged) -> None:
    state = event.state
    person = event.person_id
    panel = Panel.of(event.state.id)
    name = news.PlayerNames.of(state.id, event.organiser_id)
    if person not in state.tournament.co_organisers:
        await news_for_people(work, state, [person], say("You are no longer a co-organiser."))
        await refresh(work, Requests(tournament=state.id))
        await refresh(work, panel)
    elif state.reachable([person]):
        words = say("🤝 {name} has made you a co-organiser.", name=name)
        await news_for_people(work, state, [person], words)
        await resend(work, panel, Destination(person))


async def paid_entry_left(work: Work, event: events.PaidEntryLeft) -> None:
    state, pair = event.state, news.PlayerNames.of(event.state.id, *event.players)
    if event.status is EntryStatus.WITHDRAWN:
        words = say_plural(
            "💶 {pair} had paid, and has withdrawn.",
            "💶 {pair} had paid, and have withdrawn.",
            len(event.players),
            pair=pair,
        )
    else:
        words = say("💶 {pair} had paid for an entry that is now struck off.", pair=pair)
    page = OpenPage(tournament=state.id, page=PageName.PAIRS)
    labels = {1: say("👥 Players"), 2: say("👥 Pairs"), 3: say("👥 Trios")}
    label = labels[state.competition.settings.entry_size]
    await ask_organisers(work, state, words, Choice.of(label, page))


async def request_restored(work: Work, event: events.RequestRestored) -> None:
    await resend_status(work, event.state, event.players)


async def went_home(work: Work, event: events.WentHome) -> None:
    state, person = event.state, event.person_id
    await show_status(work, state, [person, state.last_partner(person) or person], Urgency.ANSWER)
    await show_overviews(work, state.tournament, Urgency.SPARE)


async def replacement_invited(work: Work, event: events.ReplacementInvited) -> None:
    offer = PlaceOffer(tournament=event.state.id, leaving=event.leaving)
    await resend(work, offer, in_group(event.state.tournament))


async def invitation_changed(work: Work, event: events.InvitationChanged) -> None:
    state, invitation = event.state, event.invitation
    await refresh(work, InvitationInGroup(tournament=state.id, inviter=invitation.inviter_id))
    people = () if invitation.is_open else state.people.values()
    invitees = (person.id for person in people if invitation.names(person))
    await show_status(work, state, [*invitation.party, *invitees], Urgency.ANSWER)
    if invitation.agreed:
        await refresh(work, Requests(tournament=state.id))
    if invitation.is_open:
        before, after = partners_offered(event.looking_before), partners_offered(state.looking)
        await show_status(work, state, (p for p in after if after[p] != before.get(p)))
    await show_overviews(work, state.tournament)


async def partner_invited(work: Work, event: events.PartnerInvited) -> None:
    await resend_status(work, event.state, event.invitation.people[-1:])


async def invitation_lapsed(work: Work, event: events.InvitationLapsed) -> None:
    invitation = event.invitation
    people = invitation.people if invitation.agreed else [invitation.inviter_id]
    await resend_status(work, event.state, people)


async def invitation_declined(work: Work, event: events.InvitationDeclined) -> None:
    status = PlayerStatus(tournament=event.state.id, let_down_by=event.invitee_id)
    await resend_status(work, event.state, [event.invitation.inviter_id], status)


async def approval_requested(work: Work, event: events.ApprovalRequested) -> None:
    await resend_to_organisers(work, event.state, Requests(tournament=event.state.id))


async def approval_refused(work: Work, event: events.ApprovalRefused) -> None:
    status = PlayerStatus(tournament=event.state.id, rejected=True)
    await resend_status(work, event.state, event.invitation.people, status)


async def request_taken_back(work: Work, event: events.RequestTakenBack) -> None:
    await resend_status(work, event.state, set(event.invitation.people) - {event.person_id})


async def stuck(work: Work, event: events.TournamentStuck) -> None:
    state = event.state
    if event.why is Standstill.TOO_FEW_AT_CLOSE:
        await show_overviews(work, state.tournament)  # The closing time has been dropped.
    await resend_to_organisers(work, state, AtStandstill(tournament=state.id, why=event.why))


async def start_is_near(work: Work, event: events.StartIsNear) -> None:
    state = event.state
    words = say(
        "🔔 Play starts soon: {time}.", time=news.LocalTime(tournament=state.id, at=event.at)
    )
    await remind(work, state, state.competition.live_players, words)


async def close_is_near(work: Work, event: events.CloseIsNear) -> None:
    state, time = event.state, news.LocalTime(tournament=event.state.id, at=event.at)
    words = say("🔔 Last call: registration closes soon, {time}.", time=time)
    await remind(work, state, [*state.could_reenter(), *state.invitations], words)


async def round_end_is_near(work: Work, event: events.RoundEndIsNear) -> None:
    state, time = event.state, news.LocalTime(tournament=event.state.id, at=event.at)
    name = news.RoundName(round=state.competition.round_at(event.to_final))
    words = say("📅 {stage}: to be played by {time}", stage=name, time=time)
    await remind(work, state, state.players_in(state.undecided(event.to_final)), words)


async def round_time_is_up(work: Work, event: events.RoundTimeIsUp) -> None:
    state = event.state
    await show_overviews(work, state.tournament)
    if state.undecided(event.to_final):
        await resend_to_organisers(work, state, Overdue(tournament=state.id))


async def deal_ended(work: Work, event: events.DealEnded) -> None:
    """Shows the new score, also to the pair that is waiting for this match's winners."""
    if event.table.match.is_over or not (found := await match_at(work.tx, event.table)):
        return
    tournament, match, _ = found
    await show_overviews(work, tournament, Urgency.SPARE)
    if waiting := tournament.competition.matches[match.next].entries if match.next else ():
        state = await TournamentState.of(work.tx, tournament)
        await show_status(work, state, state.players_of(waiting))


async def table_deserted(work: Work, event: events.TableDeserted) -> None:
    if found := await match_at(work.tx, event.table):
        state = await TournamentState.of(work.tx, found[0])
        await resend_to_organisers(work, state, Deserted(table=event.table.id))


async def table_moved_on(work: Work, event: events.TableAdvanced | events.TableEnded) -> None:
    if event.table.tournament_id is not None:
        await refresh(work, Deserted(table=event.table.id), Urgency.SPARE)


async def person_gone(work: Work, event: events.PersonLost | events.PersonLeftGroup) -> None:
    """Updates the messages that offered the person as a partner, or showed them the panel."""
    for tournament in await work.tx.tournaments.followed_by(event.person_id):
        for screen in (Board, PlayerStatus, Requests):
            await refresh(work, screen(tournament=tournament.id), Urgency.SPARE)
        await refresh(work, Panel.of(tournament.id), Urgency.SPARE)


async def _show_changed_statuses(work: Work, event: events.CompetitionChanged) -> None:
    """Resends the status of those whose position has changed, and edits any other that needs it."""
    state, before, after = event.state, event.before, event.state.competition
    moved, edited = list(set(before.unpaired) ^ set(after.unpaired)), list[int]()
    for entry in (*event.change.moved, *event.change.removed_entries):
        old, new = before.progress.get(entry), after.progress.get(entry)
        players = [p for progress in (old, new) if progress for p in progress.entry.players]
        (edited if _position(before, entry) == _position(after, entry) else moved).extend(players)
        if old and new and new.match and old.entry.players != new.entry.players:
            edited += state.players_of(new.match.entries)  # Opponents see the substitute.
    for progress in after.progress.values():
        entry, next_match = progress.entry.id, progress.match
        is_waiting = (
            next_match and not next_match.is_decided and progress.activity is Activity.WAITING
        )
        is_waiting = is_waiting and entry in before.progress
        if is_waiting and before.waiting_for(entry) != after.waiting_for(entry):
            edited += progress.entry.players
    for entry in (before.sitting_out.keys() | after.sitting_out.keys()) & after.entries.keys():
        if before.sitting_out.get(entry) != after.sitting_out.get(entry):
            is_news = entry in after.sitting_out and before.last_round != after.last_round
            (moved if is_news else edited).extend(after.entries[entry].players)
    if len(event.starting) > _MANY_MATCHES:  # Their statuses only give way to their hands.
        await _refresh_every_status(work, state)
        dealt = set(state.players_in(event.starting))
        moved = [player for player in moved if player not in dealt]
    await resend_status(work, state, moved)
    await show_status(work, state, set(edited) - set(moved), Urgency.OWN_HAND)
    if before.is_open != after.is_open or after.is_finished or before.is_finished:
        await _refresh_every_status(work, state)
    elif after.is_open and before.places_left != after.places_left <= FEW_PLACES:
        await show_status(work, state, [*state.could_reenter(), *state.invitations])


def _position(competition: Competition, entry: EntryId) -> object:
    progress = competition.progress.get(entry)
    if progress is None or (match := progress.match) is None:
        return progress and (progress.entry, progress.activity)
    # A swap changes the opponents.
    opponents = match.sides if progress.activity is Activity.PLAYING else None
    return progress.entry, progress.activity, match.id, opponents


async def _refresh_every_status(work: Work, state: TournamentState) -> None:
    await refresh(work, PlayerStatus(tournament=state.id), Urgency.OWN_HAND)


async def _refresh_offers(work: Work, state: TournamentState, players: Iterable[int]) -> None:
    for player in players:
        await refresh(work, PlaceOffer(tournament=state.id, leaving=player))
