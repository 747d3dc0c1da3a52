"""A player's private message about a tournament: where they stand, and what they can do next."""

from collections.abc import Iterator

from bot.chat.tournaments.buttons import CheckIn, GoHome, Ready, Reenter, TakeBack, Withdraw
from bot.chat.tournaments.news import reason
from bot.chat.tournaments.room.tables import own_table, report_button
from bot.chat.tournaments.text import TournamentText, at_most, private_heading
from bot.chat.ui.buttons import Button, Keyboard, button, in_rows, keyboard, link, switch
from bot.chat.ui.screen import PersonId, Reader, Rendered, Screen, group_link
from bot.services.tournaments import door, seating
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import bold, lines
from bot.texts.terms import cancellation_note
from bot.views.entry import (
    EntryView,
    entry_of,
    match_being_played,
    place_line,
    rest_line,
    still_to_play,
    wait_view,
)
from bot.views.podium import champions_line
from bot.views.prospects import (
    draw_line,
    invitation_line,
    last_word,
    next_match_lines,
    pending_line,
)
from storage.database import Transaction
from storage.people.people import Person
from storage.tournaments.followers import Invitation
from storage.tournaments.log import ActionKind
from storage.tournaments.tournaments import Phase

FEW_PLACES = 16  # Above this the number is not shown, so an entry need not refresh every offer.
_MOST_INVITATIONS = 4
_MOST_PARTNERS = 8
_MOST_OPPONENTS = 23


class PlayerStatus(Screen, kind="entry", key="entry:{tournament}"):
    """Where a player stands in a tournament. It gives way to their hand while they play."""

    tournament: int
    let_down_by: PersonId | None = None  # The partner whom they had asked.
    rejected: bool = False
    withdrawn: bool = False

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        assert reader.person is not None
        t, me = reader.t, reader.person.id
        tournament = await tx.tournaments.get(self.tournament)
        heading = private_heading(t, tournament)
        if tournament.phase is Phase.CANCELLED:
            return Rendered(lines(heading, cancellation_note(t, tournament.cancellation)))
        playing = match_being_played(tournament, me)
        is_dealt = playing is not None and not (tournament.paused or tournament.cards)
        if playing and is_dealt and await tx.match_tables.of_match(tournament.id, playing):
            return None
        text = TournamentText(t, await TournamentState.of(tx, tournament))
        wanted = (await seating.without_a_table(tx, text.state)).get(playing) if playing else None
        if is_dealt and not any(wanted or ()):  # Their table is about to open.
            return None
        entry = entry_of(text, me)
        live = entry if me in tournament.competition.live_players else None
        rows: Keyboard
        if live and (not live.is_knocked_out or any(wanted or ())):
            waits = _wait(text, live, reader.now, wanted)
            standing = place_line(text, live.id), rest_line(text, live.id)
            body = lines(bold(_entered(text, live, me)), *standing, "", *waits)
            leave = Withdraw(tournament=tournament.id, entry=live.id)
            ready = _ready_button(text, playing, wanted, me) if playing and wanted else None
            rows = keyboard([ready], [button(t("🚪 Withdraw"), leave)])
        else:
            chances, rows = await _offer(tx, reader, text, reader.person)
            past = lines(*_outcome(text, entry, reader.now)) if entry else None
            if not entry and await _was_left_out(tx, tournament.id, me):
                past = t("🚪 You had not checked in, so play began without you.")
            if was_replaced := text.state.was_replaced(me):
                past = t("🔄 A substitute has your place.")
            has_won = entry and entry.id == tournament.competition.champion
            has_won = has_won and not (tournament.competition.team_wins or was_replaced)
            is_news = tournament.phase is Phase.FINISHED and not has_won
            winners = champions_line(text) if is_news else None
            body = "\n\n".join(filter(None, (past, self._news(text), chances, winners)))
        way_back = await group_link(tx, tournament.group, tournament.thread_id)
        always = [text.bracket_button(), link(t("💬 Group"), way_back)]
        table = (f"{line}\n" for line in own_table(text, me, reader.now))
        body = lines(*table, body or t("You haven't entered."), "", heading)
        rows = keyboard([report_button(text, me)], [_here_button(text, me)], *rows, always)
        return Rendered(body, rows, silent=True, live=True)

    def _news(self, text: TournamentText) -> str | None:
        t = text.t
        if self.let_down_by is not None:
            return t("{name} can't play with you this time.", name=text.name(self.let_down_by))
        if self.rejected:
            return t("The organiser has not approved your entry.")
        return t("Your entry has been withdrawn.") if self.withdrawn else None


async def _was_left_out(tx: Transaction, tournament_id: int, me: int) -> bool:
    starts = await tx.log.standing(tournament_id, ActionKind.START_HERE)
    return any(me in start.players for start in starts)


def _entered(text: TournamentText, entry: EntryView, me: int) -> str:
    t, partners = text.t, text.names(p for p in entry.side.players if p != me)
    if entry.wins and text.state.competition.is_at_knock_out:
        return (
            t("✅ You and {name} are through.", name=partners)
            if partners
            else t("✅ You're through.")
        )
    if not partners:
        return "✅ " + t("You're entered.")
    if entry.side.is_reentry:
        return t("↻ You're back in, with {name}.", name=partners)
    return t("✅ You're in, with {name}.", name=partners)


def _here_button(text: TournamentText, me: int) -> Button | None:
    state = text.state
    own = next((players for players in door.expected(state) if me in players), None)
    if own is None or not state.competition.at_the_door:
        return None
    if state.is_here(own):
        return switch(text.t("Here"), CheckIn(tournament=state.id, here=False), on=True)
    return text.here_button()


def _ready_button(
    text: TournamentText, match_id: int, wanted: seating.Wanted, me: int
) -> Button | None:
    if not text.state.tournament.settings.waits_for_ready:
        return None
    ready = Ready(tournament=text.state.id, match=match_id)
    if me in wanted.not_ready:
        return button(text.t("✋ Ready"), ready, "success")
    return button(text.t("Not now, after all"), ready.but(ready=False))


def _wait(
    text: TournamentText, entry: EntryView, now: float, wanted: seating.Wanted | None = None
) -> Iterator[str | None]:
    t, match = text.t, entry.match
    if match and not match.is_decided:
        yield t("Next: {stage}", stage=bold(match.round_name))
    yield from next_match_lines(text, entry, _awaited_match(text, entry))
    if wanted:
        yield from text.wanted(wanted)
    if later := still_to_play(text, entry.id, but=match):
        yield t("After that: {pairs}.", pairs=", ".join(at_most(t, _MOST_OPPONENTS, later)))
    yield from text.schedule(now)
    yield draw_line(text, entry)
    if not text.state.tournament.cards:
        yield t("Your cards will arrive here, with a sound.")


def _awaited_match(text: TournamentText, entry: EntryView) -> str | None:
    feeder = wait_view(text, entry.id).opponent_from
    if feeder is None or not feeder.is_full:
        return None
    return text.t.plural(
        "Your opponent comes from this match:\n{match}",
        "Your opponents come from this match:\n{match}",
        text.entry_size,
        match=text.line(feeder),
    )


def _outcome(text: TournamentText, entry: EntryView, now: float) -> Iterator[str | None]:
    t, last = text.t, entry.match
    if entry.is_live:
        yield from _wait(text, entry, now)  # For the match for third place.
    if entry.is_live or last is None:
        return
    yield bold(last_word(text, entry) or "🏁 " + t("You're out · {stage}", stage=last.round_name))
    place = place_line(text, entry.id)
    if place or last.sides[2:]:
        yield place or text.line(last)
    elif (winner := last.winner) and entry.id not in winner.entries:
        own = next(side for side in last.sides if entry.id in side.entries)
        yield t.plural(
            "You lost to {pair} {margin}.",
            "You lost to {pair} {margin}.",
            text.entry_size,
            pair=winner.name,
            margin=text.margin(last.margin(own)),
        )


async def _offer(
    tx: Transaction, reader: Reader, text: TournamentText, person: Person
) -> tuple[str | None, Keyboard]:
    t, state, me = text.t, text.state, person.id
    if not state.is_open_to(me):
        return None, ()
    if error := state.why_not(me):
        if me in state.competition.unpaired:
            return t("The lot has left you without a partner, I'm sorry."), ()
        if me in state.competition.live_players:
            return None, ()
        return f"🔒 {await reason(state.tournament, error, me).text(tx, reader)}", ()
    take_back = button(t("✖️ Take it back"), TakeBack(tournament=state.id))
    if pending := pending_line(text, me):
        return pending, keyboard([take_back])
    inviters = state.inviters_of(person)[:_MOST_INVITATIONS]
    line: str | None
    own = state.invitation_by(me)
    if own and not (own.is_open and inviters):
        line, rows = invitation_line(text, own), keyboard(*_other_partners(text, own), [take_back])
    elif state.has_played(me) and not own:
        line, rows = _reentry(text, me, inviters)
        inviters = [inviter for inviter in inviters if inviter != state.last_partner(me)]
    else:
        line, rows = None, keyboard([None if inviters else text.register_button()])
    asks = [bold(t("🤝 {name} asks you to be their partner.", name=text.name(p))) for p in inviters]
    replies = [text.reply_buttons(inviter, named=len(inviters) > 1) for inviter in inviters]
    return lines(*asks, line, *_chances(text, me)), keyboard(*replies, *rows)


def partners_offered(looking: list[int]) -> dict[int, list[int]]:
    """Returns whom each person who is looking is offered: those who began to look just before.

    So however many are looking, one who comes or goes changes only a few people's buttons.
    """
    starts = (max(0, place - _MOST_PARTNERS) for place in range(len(looking)))
    return {
        person: looking[start : start + _MOST_PARTNERS + 1]
        for person, start in zip(looking, starts, strict=True)
    }


def _other_partners(text: TournamentText, own: Invitation) -> Keyboard:
    if not own.is_open:
        return keyboard([text.new_partner_button()])
    state = text.state
    offered = partners_offered(state.looking)[own.inviter_id]
    others = [p for p in dict.fromkeys([*offered, *state.could_reenter()]) if p not in own.party]
    partners = in_rows([text.partner_button(person) for person in others[:_MOST_PARTNERS]], 2)
    anyone = None if own.partner_id or own.anyone else text.any_partner_button()
    return keyboard(*partners, [anyone])


def _reentry(text: TournamentText, me: int, inviters: list[int]) -> tuple[str, Keyboard]:
    t, state = text.t, text.state
    partner = state.last_partner(me)
    if state.people[me].gone_home and not inviters:
        line = t("Thanks for playing. If you change your mind, you're welcome back.")
        return line, keyboard([text.reenter_button()])
    name = text.name(partner or me)
    if partner in inviters:
        line = bold(t("🤝 {name} wants to go again. Only your tap is missing.", name=name))
    else:
        line = t("You can enter again, from the first round.")
    done = button(t("🏠 I'm done"), GoHome(tournament=state.id))
    if not state.partner_to_return_with(me):
        return line, keyboard([text.reenter_button("success")], [done])
    again = button(t("↻ Re-enter with {name}", name=name), Reenter(tournament=state.id), "success")
    return line, keyboard([again], [text.new_partner_button(), done])


def _chances(text: TournamentText, me: int) -> Iterator[str | None]:
    t, competition = text.t, text.state.competition
    left, made = competition.places_left, len(text.state.entries_of(me))
    if competition.takes_latecomers and competition.kind.is_for_individuals:
        yield t("Latecomers join the next round. A missed round scores nothing.")
    elif competition.takes_latecomers:
        yield t("Latecomers join the next round, with those they missed as losses.")
    elif left > FEW_PLACES:
        yield f"{t('There are plenty of places left')}."
    elif left == 1:
        yield bold(t("Only one place is left!"))
    elif left:
        yield f"{t.plural('{count} place is left', '{count} places are left', left)}."
    else:
        yield t("The places that are left are held for latecomers.")
    if left <= FEW_PLACES:
        yield text.next_opponent()
    if competition.settings.max_reentries is not None and made:
        yield t(
            "Re-entries you have left: {count}.",
            count=competition.settings.max_reentries + 1 - made,
        )
    if me in competition.live_players:
        yield t("If you enter again, you give up the match for third place.")
