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
    sheet, words, me = text.sheet, text.t.entry, person.id
    has_played = sheet.standing_of(me) is not None
    if not sheet.tournament.is_live or (has_played and sheet.bracket.kind is Kind.FIXED):
        return None, ()
    if obstacle := sheet.obstacle(me):
        is_playing_on = me in sheet.bracket.live_players
        return None if is_playing_on else f"🔒 {reason(text, obstacle, me)}", ()
    take_back = button(words.take_back, actions.TakeBack(tournament=sheet.id))
    if sheet.request_of(me):
        return f"⏳ {words.asked_organiser}", keyboard([take_back])
    asking = [i for i in sheet.invitations.values() if i.names(person)][:_MOST_INVITATIONS]
    own = sheet.invitations.get(me)
    if own and not (own.is_open and asking):
        state, rows = _own_wish(text, own)
        rows = keyboard(*rows, [take_back])
    elif has_played and not own:
        state, rows = _reentry(text, me, asking)
        asking = [i for i in asking if i.inviter_id != sheet.last_partner(me)]
    else:
        register = button(text.t.tournament.register, actions.Register(tournament=sheet.id))
        state, rows = None, keyboard([None if asking else register])
    return (
        lines(
            *(bold(words.invites_you(text.name(i.inviter_id))) for i in asking),
            state,
            *_chances(text, me),
        ),
        keyboard(*(_answers(text, i, is_alone=len(asking) == 1) for i in asking), *rows),
    )


def _chances(text: TournamentText, me: int) -> list[str | None]:
    sheet, bracket, words = text.sheet, text.sheet.bracket, text.t.entry
    left, opponent, made = bracket.places_left, sheet.next_opponent, bracket.entry_counts[me]
    if left > FEW_PLACES:
        places, opponent = f"{words.many_places}.", None
    else:
        places = bold(words.last_place) if left == 1 else f"{words.places_left(left)}."
    cap = bracket.max_reentries
    return [
        places if left else words.only_held,
        text.t.tournament.next_meets(text.pair(opponent.entry.id)) if opponent else None,
        words.reentries_left(cap + 1 - made) if cap is not None and made else None,
        words.third_place_at_stake if me in bracket.live_players else None,
    ]


def _answers(text: TournamentText, invitation: Invitation, *, is_alone: bool) -> list[Button]:
    words = text.t.entry
    accept = words.accept if is_alone else f"✅ {text.name(invitation.inviter_id)}"
    return [
        button(accept, reply(invitation, accepts=True), "success"),
        button(words.decline, reply(invitation, accepts=False)),
    ]


def _own_wish(text: TournamentText, own: Invitation) -> tuple[str | None, Keyboard]:
    sheet, words = text.sheet, text.t.entry
    if not own.is_open:
        another = button(words.new_partner, actions.Register(tournament=sheet.id))
        return words.awaiting(invitee_name(text, own)), keyboard([another])
    looking = [i.inviter_id for i in sheet.invitations.values() if i.is_open]
    others = [p for p in dict.fromkeys([*looking, *sheet.could_reenter()]) if p != own.inviter_id]
    partners = [partner_button(text, person) for person in others[:_MOST_PARTNERS]]
    anyone = button(text.t.tournament.pair_me, actions.Register(tournament=sheet.id, anyone=True))
    return (
        words.single if own.anyone else words.looking,
        keyboard(*in_rows(partners, 2), [None if own.anyone else anyone]),
    )


def _reentry(text: TournamentText, me: int, asking: list[Invitation]) -> tuple[str, Keyboard]:
    sheet, words = text.sheet, text.t.entry
    partner, again = sheet.last_partner(me), actions.Reenter(tournament=sheet.id)
    assert partner is not None
    if sheet.people[me].gone_home and not asking:
        return words.gone_home, keyboard([button(words.reenter, again)])
    is_free = sheet.is_free(partner)
    is_asking = any(invitation.inviter_id == partner for invitation in asking)
    label = words.reenter_with(text.name(partner)) if is_free else words.reenter
    another = button(words.new_partner, actions.Register(tournament=sheet.id))
    return (
        bold(words.wants_to_go_again(text.name(partner))) if is_asking else words.from_round_one,
        keyboard(
            [button(label, again, "success")],
            [
                another if is_free else None,
                button(words.go_home, actions.GoHome(tournament=sheet.id)),
            ],
        ),
    )
