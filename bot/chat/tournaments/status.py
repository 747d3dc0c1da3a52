"""A player's private message about a tournament: where they stand, and what they can do next."""

from collections.abc import Iterator

from bot.chat.tournaments.buttons import GoHome, Reenter, TakeBack, Withdraw
from bot.chat.tournaments.news import reason
from bot.chat.tournaments.text import TournamentText, private_heading
from bot.chat.ui.buttons import Keyboard, button, in_rows, keyboard, link
from bot.chat.ui.screen import PersonId, Reader, Rendered, Screen, group_link
from bot.services.tournaments.state import TournamentState, partner_in
from bot.texts.markup import bold, duration, lines
from engine.bracket import Gap, Kind, Stage, Standing, Wait, estimate_wait, waiting_for
from storage.database import Transaction
from storage.people.people import Person
from storage.tournaments.followers import Invitation
from storage.tournaments.tournaments import Phase

FEW_PLACES = 16  # Above this the number is not shown, so an entry need not refresh every offer.
_MOST_INVITATIONS = 4
_MOST_PARTNERS = 8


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
            return Rendered(lines(heading, t("✖️ The tournament is cancelled.")))
        live = tournament.bracket.live_players.get(me)
        if live and live.stage is Stage.PLAYING and not tournament.paused:
            return None
        text = TournamentText(t, await TournamentState.of(tx, tournament))
        standing = text.state.standing_of(me)
        rows: Keyboard
        if live and not live.is_knocked_out:
            body = lines(bold(_entered(text, live, me)), "", *_wait(text, live, reader.now))
            leave = Withdraw(tournament=tournament.id, entry=live.entry.id)
            rows = keyboard([button(t("🚪 Withdraw"), leave)])
        else:
            chances, rows = await _offer(tx, reader, text, reader.person)
            past = lines(*_outcome(text, standing, reader.now)) if standing else None
            if not live and text.state.was_replaced(me):
                past = t("🔄 A substitute has your place in the pair.")
            winners = text.champions() if tournament.phase is Phase.FINISHED else None
            body = "\n\n".join(filter(None, (past, self._news(text), chances, winners)))
        way_back = await group_link(tx, tournament.group, tournament.thread_id)
        always = [text.bracket_button(), link(t("💬 Group"), way_back)]
        body = lines(body or t("You haven't entered."), "", heading)
        return Rendered(body, keyboard(*rows, always), silent=True, live=not tournament.is_settled)

    def _news(self, text: TournamentText) -> str | None:
        t = text.t
        if self.let_down_by is not None:
            return t("{name} can't play with you this time.", name=text.name(self.let_down_by))
        if self.rejected:
            return t("The organiser has not approved your entry.")
        return t("Your entry has been withdrawn.") if self.withdrawn else None


def _entered(text: TournamentText, standing: Standing, me: int) -> str:
    t, partner = text.t, text.name(partner_in(standing, me))
    if standing.wins:
        return t("✅ You and {name} are through.", name=partner)
    if text.state.is_reentry(standing.entry.id):
        return t("↻ You're back in, with {name}.", name=partner)
    return t("✅ You're in, with {name}.", name=partner)


def _wait(text: TournamentText, standing: Standing, now: float) -> Iterator[str]:
    t, state, entry = text.t, text.state, standing.entry.id
    wait = waiting_for(state.bracket, entry)
    if pairing := standing.pairing:
        yield t("Next: {stage}", stage=bold(text.round_of(pairing)))
        yield from (t("You meet {pair}.", pair=text.pair(e)) for e in pairing.entries if e != entry)
        if wait:
            yield from _waiting_for(text, wait)
        if minutes := estimate_wait(state.bracket, entry, state.match_of):
            yield t("⏱ About {duration} to wait.", duration=duration(60 * max(minutes, 2)))
    yield from text.schedule(now)
    if pairing is None and wait and wait.entries:
        yield t("The draw is made when every place is taken, or registration closes.")
    yield t("Your cards will arrive here, with a sound.")


def _waiting_for(text: TournamentText, wait: Wait) -> Iterator[str]:
    t, bout = text.t, wait.opponent_from
    feeder = None if bout is None else text.state.bracket.pairings[bout]
    if feeder and len(feeder.entries) == 2:
        yield t("Your opponents come from this match:\n{match}", match=text.match(feeder))
    elif count := len(wait.in_play):
        yield t.plural(
            "You are waiting for a match in play.",
            "You are waiting for {count} matches in play.",
            count,
        )
    if count := wait.entries:
        yield t.plural(
            "One more pair has to enter first.", "{count} more pairs have to enter first.", count
        )


def _outcome(text: TournamentText, standing: Standing, now: float) -> Iterator[str]:
    t, entry, last = text.t, standing.entry.id, standing.pairing
    if standing.is_live or last is None:
        yield from _wait(text, standing, now)  # For the match for third place.
        return
    places = text.state.podium
    if entry == places.first:
        yield bold(t("🏆 You are the champions!"))
    elif entry in places.second:
        yield bold(t("🥈 Second place!"))
    elif entry in places.third and not text.state.bracket.is_open:
        yield bold(t("🥉 Third place!"))
    else:
        yield bold("🏁 " + t("You're out · {stage}", stage=text.round_of(last)))
    if not isinstance(last.winner, Gap) and last.winner != entry:
        margin = text.margin(text.state.margin(last, entry))
        winners = text.names(text.state.side_in(last, last.winner).players)
        yield t("You lost to {pair} {margin}.", pair=winners, margin=margin)


async def _offer(
    tx: Transaction, reader: Reader, text: TournamentText, person: Person
) -> tuple[str | None, Keyboard]:
    t, state, me = text.t, text.state, person.id
    has_played = state.has_played(me)
    if not state.tournament.is_live or (has_played and state.bracket.kind is Kind.FIXED):
        return None, ()
    if error := state.why_not(me):
        if me in state.bracket.live_players:
            return None, ()
        return f"🔒 {await reason(state.tournament, error, me).text(tx, reader)}", ()
    take_back = button(t("✖️ Take it back"), TakeBack(tournament=state.id))
    if state.request_of(me):
        note = t("You have both agreed. The organiser still has to approve your entry.")
        return f"⏳ {note}", keyboard([take_back])
    inviters = [i.inviter_id for i in state.invitations.values() if i.names(person)][
        :_MOST_INVITATIONS
    ]
    own = state.invitations.get(me)
    if own and not (own.is_open and inviters):
        line, rows = _own_invitation(text, own)
        rows = keyboard(*rows, [take_back])
    elif has_played and not own:
        line, rows = _reentry(text, me, inviters)
        inviters = [inviter for inviter in inviters if inviter != state.last_partner(me)]
    else:
        line, rows = None, keyboard([None if inviters else text.register_button()])
    asks = [bold(t("🤝 {name} asks you to be their partner.", name=text.name(p))) for p in inviters]
    replies = [text.reply_buttons(inviter, named=len(inviters) > 1) for inviter in inviters]
    return lines(*asks, line, *_chances(text, me)), keyboard(*replies, *rows)


def partners_offered(looking: list[int]) -> dict[int, list[int]]:
    """For each of them, themselves and those who came just before (the first few see each other).

    So however many are looking, one who comes or goes changes only a few people's buttons.
    """
    starts = (max(0, place - _MOST_PARTNERS) for place in range(len(looking)))
    return {
        person: looking[start : start + _MOST_PARTNERS + 1]
        for person, start in zip(looking, starts, strict=True)
    }


def _own_invitation(text: TournamentText, own: Invitation) -> tuple[str | None, Keyboard]:
    t, state = text.t, text.state
    if not own.is_open:
        name = text.invitee(own)
        line = t("⏳ Waiting for {name} to say yes. No place is held until then.", name=name)
        return line, keyboard([text.new_partner_button()])
    offered = partners_offered(state.looking)[own.inviter_id]
    others = [p for p in dict.fromkeys([*offered, *state.could_reenter()]) if p != own.inviter_id]
    partners = in_rows([text.partner_button(person) for person in others[:_MOST_PARTNERS]], 2)
    if own.anyone:
        return t("You'll be paired with the next player who has no partner."), keyboard(*partners)
    line = t("You are looking for a partner. A friend can pick you in the group.")
    return line, keyboard(*partners, [text.any_partner_button()])


def _reentry(text: TournamentText, me: int, inviters: list[int]) -> tuple[str, Keyboard]:
    t, state = text.t, text.state
    partner = state.last_partner(me)
    assert partner is not None
    if state.people[me].gone_home and not inviters:
        line = t("Thanks for playing. If you change your mind, you're welcome back.")
        return line, keyboard([text.reenter_button()])
    name = text.name(partner)
    if partner in inviters:
        line = bold(t("🤝 {name} wants to go again. Only your tap is missing.", name=name))
    else:
        line = t("You can enter again, from the first round.")
    done = button(t("🏠 I'm done"), GoHome(tournament=state.id))
    if not state.is_free(partner):
        return line, keyboard([text.reenter_button("success")], [done])
    again = button(t("↻ Re-enter with {name}", name=name), Reenter(tournament=state.id), "success")
    return line, keyboard([again], [text.new_partner_button(), done])


def _chances(text: TournamentText, me: int) -> Iterator[str | None]:
    t, bracket = text.t, text.state.bracket
    left, made = bracket.places_left, len(text.state.entries_of(me))
    if left > FEW_PLACES:
        yield f"{t('There are plenty of places left')}."
    elif left == 1:
        yield bold(t("Only one place is left!"))
    elif left:
        yield f"{t.plural('{count} place is left', '{count} places are left', left)}."
    else:
        yield t("The places that are left are held for latecomers.")
    if left <= FEW_PLACES:
        yield text.next_opponent()
    if bracket.max_reentries is not None and made:
        yield t("Re-entries you have left: {count}.", count=bracket.max_reentries + 1 - made)
    if me in bracket.live_players:
        yield t("If you enter again, you give up the match for third place.")
