"""What someone who is not in the running can do to get in, or back in."""

from bot.screens.drawing import Button, Keyboard, button, in_rows, keyboard
from bot.screens.tournament import actions
from bot.screens.tournament.board import partner_button
from bot.screens.tournament.calls import invitee_name, reply
from bot.screens.tournament.reasons import reason
from bot.screens.tournament.text import TournamentText
from bot.texts.markup import bold, lines
from engine.bracket import Kind
from storage.people import Person
from storage.tournaments.invitations import Invitation

FEW_PLACES = 16  # Above this the number is not shown, so an entry need not redraw every offer.

_MOST_INVITATIONS = 4
_MOST_PARTNERS = 8


def offer(text: TournamentText, person: Person) -> tuple[str | None, Keyboard]:
    t, sheet, me = text.t, text.sheet, person.id
    has_played = sheet.standing_of(me) is not None
    if not sheet.tournament.is_live or (has_played and sheet.bracket.kind is Kind.FIXED):
        return None, ()
    if obstacle := sheet.obstacle(me):
        is_playing_on = me in sheet.bracket.live_players
        return None if is_playing_on else f"🔒 {reason(text, obstacle, me)}", ()
    take_back = button(t("✖️ Take it back"), actions.TakeBack(tournament=sheet.id))
    if sheet.request_of(me):
        return (
            f"⏳ {t('You have both agreed. The organiser still has to approve your entry.')}",
            keyboard([take_back]),
        )
    asking = [i for i in sheet.invitations.values() if i.names(person)][:_MOST_INVITATIONS]
    own = sheet.invitations.get(me)
    if own and not (own.is_open and asking):
        state, rows = _own_wish(text, own)
        rows = keyboard(*rows, [take_back])
    elif has_played and not own:
        state, rows = _reentry(text, me, asking)
        asking = [i for i in asking if i.inviter_id != sheet.last_partner(me)]
    else:
        register = button(t("✍️ Register"), actions.Register(tournament=sheet.id))
        state, rows = None, keyboard([None if asking else register])
    return (
        lines(
            *(
                bold(t("🤝 {name} asks you to be their partner.", name=text.name(i.inviter_id)))
                for i in asking
            ),
            state,
            *_chances(text, me),
        ),
        keyboard(*(_answers(text, i, is_alone=len(asking) == 1) for i in asking), *rows),
    )


def _chances(text: TournamentText, me: int) -> list[str | None]:
    t, sheet, bracket = text.t, text.sheet, text.sheet.bracket
    left, opponent, made = bracket.places_left, sheet.next_opponent, bracket.entry_counts[me]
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


def _own_wish(text: TournamentText, own: Invitation) -> tuple[str | None, Keyboard]:
    t, sheet = text.t, text.sheet
    if not own.is_open:
        another = button(t("🔀 New partner"), actions.Register(tournament=sheet.id))
        return t(
            "⏳ Waiting for {name} to say yes. No place is held until then.",
            name=invitee_name(text, own),
        ), keyboard([another])
    looking = [i.inviter_id for i in sheet.invitations.values() if i.is_open]
    others = [p for p in dict.fromkeys([*looking, *sheet.could_reenter()]) if p != own.inviter_id]
    partners = [partner_button(text, person) for person in others[:_MOST_PARTNERS]]
    anyone = button(t("🎲 Any partner"), actions.Register(tournament=sheet.id, anyone=True))
    return (
        t("You'll be paired with the next player who has no partner.")
        if own.anyone
        else t("You are looking for a partner. A friend can pick you in the group."),
        keyboard(*in_rows(partners, 2), [None if own.anyone else anyone]),
    )


def _reentry(text: TournamentText, me: int, asking: list[Invitation]) -> tuple[str, Keyboard]:
    t, sheet = text.t, text.sheet
    partner, again = sheet.last_partner(me), actions.Reenter(tournament=sheet.id)
    assert partner is not None
    if sheet.people[me].gone_home and not asking:
        return t("Thanks for playing. If you change your mind, you're welcome back."), keyboard(
            [button(t("↻ Re-enter"), again)]
        )
    is_free = sheet.is_free(partner)
    is_asking = any(invitation.inviter_id == partner for invitation in asking)
    label = t("↻ Re-enter with {name}", name=text.name(partner)) if is_free else t("↻ Re-enter")
    another = button(t("🔀 New partner"), actions.Register(tournament=sheet.id))
    return (
        bold(t("🤝 {name} wants to go again. Only your tap is missing.", name=text.name(partner)))
        if is_asking
        else t("You can enter again, from the first round."),
        keyboard(
            [button(label, again, "success")],
            [
                another if is_free else None,
                button(t("🏠 I'm done"), actions.GoHome(tournament=sheet.id)),
            ],
        ),
    )
