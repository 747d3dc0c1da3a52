"""A player's private message about a tournament: where they stand, and what they can do next."""

from bot.chat.tournaments import buttons
from bot.chat.tournaments.board import reply
from bot.chat.tournaments.news import reason
from bot.chat.tournaments.text import (
    TournamentText,
    champions_line,
    invitee_name,
    partner_button,
    private_heading,
    schedule_lines,
)
from bot.chat.ui.buttons import Button, Keyboard, button, in_rows, keyboard, link
from bot.chat.ui.screen import PersonId, Reader, Rendered, Screen, group_link
from bot.services.tournaments.state import TournamentState, partner_in
from bot.texts import Texts
from bot.texts.markup import bold, duration, lines
from engine.bracket import Gap, Kind, Pairing, Stage, Standing, estimate_wait, podium, waiting_for
from storage.database import Transaction
from storage.people.people import Person
from storage.tournaments.followers import Invitation
from storage.tournaments.tournaments import Phase

FEW_PLACES = 16  # Above this the number is not shown, so an entry need not refresh every offer.
_MOST_INVITATIONS = 4
_MOST_PARTNERS = 8


class PlayerStatus(Screen, kind="entry"):
    """Where a player stands in a tournament. It gives way to their hand while they play."""

    tournament: int
    let_down_by: PersonId | None = None  # The partner whom they had asked.
    rejected: bool = False
    withdrawn: bool = False

    @property
    def key(self) -> str:
        return f"entry:{self.tournament}"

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
            body = lines(_entered(text, live, me), "", *_wait(text, live, reader.now))
            leave = buttons.Withdraw(tournament=tournament.id, entry=live.entry.id)
            rows = keyboard([button(t("🚪 Withdraw"), leave)])
        else:
            chances, rows = await _offer(tx, reader, text, reader.person)
            past = lines(*_outcome(text, standing, reader.now)) if standing else None
            if not live and text.state.was_replaced(me):
                past = t("🔄 A substitute has your place in the pair.")
            winners = champions_line(text) if tournament.phase is Phase.FINISHED else None
            body = "\n\n".join(filter(None, (past, self._news(text), chances, winners)))
        way_back = await group_link(tx, tournament.group, tournament.thread_id)
        always = [
            button(t("📊 Bracket"), buttons.ShowBracket(tournament=tournament.id)),
            link(t("💬 Group"), way_back),
        ]
        return Rendered(
            lines(body or t("You haven't entered."), "", heading),
            keyboard(*rows, always),
            silent=True,
            live=not tournament.is_settled,
        )

    def _news(self, text: TournamentText) -> str | None:
        t = text.t
        if self.let_down_by is not None:
            return t("{name} can't play with you this time.", name=text.name(self.let_down_by))
        return (
            t("The organiser has not approved your entry.")
            if self.rejected
            else t("Your entry has been withdrawn.")
            if self.withdrawn
            else None
        )


def _entered(text: TournamentText, standing: Standing, me: int) -> str:
    t, partner = text.t, text.name(partner_in(standing, me))
    if standing.wins:
        return bold(t("✅ You and {name} are through.", name=partner))
    return bold(
        t("↻ You're back in, with {name}.", name=partner)
        if standing.is_reentry
        else t("✅ You're in, with {name}.", name=partner)
    )


def _wait(text: TournamentText, standing: Standing, now: float) -> list[str | None]:
    t, state, pairing = text.t, text.state, standing.pairing
    schedule = schedule_lines(text, now)
    wait = waiting_for(state.bracket, standing.entry.id)
    if pairing is None:
        draw = (
            t("The draw is made when every place is taken, or registration closes.")
            if wait and wait.entries
            else None
        )
        return [*schedule, draw, t("Your cards will arrive here, with a sound.")]
    minutes = estimate_wait(state.bracket, standing.entry.id, state.match_of)
    return [
        t("Next: {stage}", stage=bold(text.stage(pairing))),
        *(
            t("You meet {pair}.", pair=text.pair(e))
            for e in pairing.entries
            if e != standing.entry.id
        ),
        _opponents(text, wait.opponent_from, len(wait.in_play)) if wait else None,
        t.plural(
            "One more pair has to enter first.",
            "{count} more pairs have to enter first.",
            wait.entries,
        )
        if wait and wait.entries
        else None,
        t("⏱ About {duration} to wait.", duration=duration(60 * max(minutes, 2)))
        if minutes
        else None,
        *schedule,
        t("Your cards will arrive here, with a sound."),
    ]


def _opponents(text: TournamentText, bout: int | None, in_play: int) -> str | None:
    feeder = None if bout is None else text.state.bracket.pairings[bout]
    if feeder and len(feeder.entries) == 2:
        return text.t("Your opponents come from this match:\n{match}", match=text.match(feeder))
    return (
        text.t.plural(
            "You are waiting for a match in play.",
            "You are waiting for {count} matches in play.",
            in_play,
        )
        if in_play
        else None
    )


def _outcome(text: TournamentText, standing: Standing, now: float) -> list[str | None]:
    t, entry, last = text.t, standing.entry.id, standing.pairing
    if standing.is_live or last is None:
        return _wait(text, standing, now)  # For the match for third place.
    places = podium(text.state.bracket)
    steps = ((places.first,), places.second, () if text.state.bracket.is_open else places.third)
    place = next((n for n, step in enumerate(steps, 1) if entry in step), None)
    out = t("You're out · {stage}", stage=text.stage(last))
    headline = _place_headline(t, place) if place else f"🏁 {out}"
    return [bold(headline), _defeat(text, last, entry)]


def _defeat(text: TournamentText, last: Pairing, entry: int) -> str | None:
    if isinstance(last.winner, Gap) or last.winner == entry:
        return None
    return text.t(
        "You lost to {pair} {margin}.",
        pair=text.pair(last.winner),
        margin=text.margin(text.state.margin(last, entry)),
    )


def _place_headline(t: Texts, place: int) -> str:
    return {1: t("🏆 You are the champions!"), 2: t("🥈 Second place!")}.get(
        place, t("🥉 Third place!")
    )


async def _offer(
    tx: Transaction, reader: Reader, text: TournamentText, person: Person
) -> tuple[str | None, Keyboard]:
    t, state, me = text.t, text.state, person.id
    has_played = state.standing_of(me) is not None
    if not state.tournament.is_live or (has_played and state.bracket.kind is Kind.FIXED):
        return None, ()
    if error := state.why_not(me):
        if me in state.bracket.live_players:
            return None, ()
        return f"🔒 {await reason(state.tournament, error, me).text(tx, reader)}", ()
    take_back = button(t("✖️ Take it back"), buttons.TakeBack(tournament=state.id))
    if state.request_of(me):
        return (
            f"⏳ {t('You have both agreed. The organiser still has to approve your entry.')}",
            keyboard([take_back]),
        )
    asking = [i for i in state.invitations.values() if i.names(person)][:_MOST_INVITATIONS]
    own = state.invitations.get(me)
    if own and not (own.is_open and asking):
        line, rows = _own_invitation(text, own)
        rows = keyboard(*rows, [take_back])
    elif has_played and not own:
        line, rows = _reentry(text, me, asking)
        asking = [i for i in asking if i.inviter_id != state.last_partner(me)]
    else:
        register = button(t("✍️ Register"), buttons.Register(tournament=state.id))
        line, rows = None, keyboard([None if asking else register])
    return (
        lines(
            *(
                bold(t("🤝 {name} asks you to be their partner.", name=text.name(i.inviter_id)))
                for i in asking
            ),
            line,
            *_chances(text, me),
        ),
        keyboard(*(_answers(text, i, is_alone=len(asking) == 1) for i in asking), *rows),
    )


def _chances(text: TournamentText, me: int) -> list[str | None]:
    t, state, bracket = text.t, text.state, text.state.bracket
    left, opponent, made = bracket.places_left, state.next_opponent, bracket.entry_counts[me]
    if left > FEW_PLACES:
        places, opponent = f"{t('There are plenty of places left')}.", None
    else:
        places = (
            bold(t("Only one place is left!"))
            if left == 1
            else f"{t.plural('{count} place is left', '{count} places are left', left)}."
        )
    cap = bracket.max_reentries
    return [
        places if left else t("The places that are left are held for latecomers."),
        t("The next pair to enter plays {pair} at once.", pair=text.pair(opponent.entry.id))
        if opponent
        else None,
        t("Re-entries you have left: {count}.", count=cap + 1 - made)
        if cap is not None and made
        else None,
        t("If you enter again, you give up the match for third place.")
        if me in bracket.live_players
        else None,
    ]


def _answers(text: TournamentText, invitation: Invitation, *, is_alone: bool) -> list[Button]:
    t = text.t
    accept = t("✅ Accept") if is_alone else f"✅ {text.name(invitation.inviter_id)}"
    return [
        button(accept, reply(invitation, accepts=True), "success"),
        button(t("No, thanks"), reply(invitation, accepts=False)),
    ]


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
        another = button(t("🔀 New partner"), buttons.Register(tournament=state.id))
        return t(
            "⏳ Waiting for {name} to say yes. No place is held until then.",
            name=invitee_name(text, own),
        ), keyboard([another])
    offered = partners_offered(state.looking)[own.inviter_id]
    others = [p for p in dict.fromkeys([*offered, *state.could_reenter()]) if p != own.inviter_id]
    partners = [partner_button(text, person) for person in others[:_MOST_PARTNERS]]
    anyone = button(t("🎲 Any partner"), buttons.Register(tournament=state.id, anyone=True))
    return (
        t("You'll be paired with the next player who has no partner.")
        if own.anyone
        else t("You are looking for a partner. A friend can pick you in the group."),
        keyboard(*in_rows(partners, 2), [None if own.anyone else anyone]),
    )


def _reentry(text: TournamentText, me: int, asking: list[Invitation]) -> tuple[str, Keyboard]:
    t, state = text.t, text.state
    partner, again = state.last_partner(me), buttons.Reenter(tournament=state.id)
    assert partner is not None
    if state.people[me].gone_home and not asking:
        return t("Thanks for playing. If you change your mind, you're welcome back."), keyboard(
            [button(t("↻ Re-enter"), again)]
        )
    is_free = state.is_free(partner)
    is_asking = any(invitation.inviter_id == partner for invitation in asking)
    label = t("↻ Re-enter with {name}", name=text.name(partner)) if is_free else t("↻ Re-enter")
    another = button(t("🔀 New partner"), buttons.Register(tournament=state.id))
    return (
        bold(t("🤝 {name} wants to go again. Only your tap is missing.", name=text.name(partner)))
        if is_asking
        else t("You can enter again, from the first round."),
        keyboard(
            [button(label, again, "success")],
            [
                another if is_free else None,
                button(t("🏠 I'm done"), buttons.GoHome(tournament=state.id)),
            ],
        ),
    )
