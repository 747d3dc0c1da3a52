"""A player's private message for one table, from taking a seat to the match's end."""

from bot.screens.drawing import Drawing, TurnShown, keyboard, link
from bot.screens.hand_buttons import ended_buttons, hand_buttons
from bot.screens.screen import Reader, Screen, group_link
from bot.screens.signals import signal_lines
from bot.screens.table_text import TableText
from bot.texts import Texts
from bot.texts.markup import bold, dotted, duration, lines
from engine.rules import across_from, side_of
from engine.view import SeatView
from storage.table import Ending, Status
from storage.transaction import Transaction


class Hand(Screen, kind="hand"):
    table: int

    @property
    def key(self) -> str:
        return f"hand:{self.table}"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing | None:
        assert reader.person is not None
        table = await tx.tables.find(self.table)
        if table is None:
            return None
        seat = table.seat_of(reader.person.id)
        if seat is None:
            return (
                Drawing(reader.t("Someone else has taken over your seat."), silent=True)
                if table.deal_number
                else None
            )
        text = TableText(reader.t, table, reader.deck, seat)
        way_back = await group_link(tx, table.group, table.thread_id)
        if table.status is Status.OPEN:
            return _seated(text, way_back)
        if table.status is Status.ENDED:
            last_trick = None
            if table.ending is Ending.PLAYED:
                public, _ = await tx.deals.seen_by_all(table)
                last_trick = text.last_trick(public)
            return _ended(text, reader, last_trick, way_back)
        view, fingerprint = await tx.deals.seen_from(table, seat)
        return _playing(text, reader, view, fingerprint, way_back)


def _playing(
    text: TableText, reader: Reader, view: SeatView, fingerprint: str, back: str | None
) -> Drawing:
    t, table, public = text.t, text.table, view.public
    on_turn = view.has_turn and table.status is Status.PLAYING
    on_turn &= not table.seats[view.seat].away
    sign, banner = ("🟢", t("Your turn")) if on_turn else _state(text, view)
    partner_hand = " · ".join(map(text.card, view.partner_hand or ()))
    return Drawing(
        lines(
            dotted(f"{sign} {bold(banner)}", text.place),
            f"🏁 {text.last_deal()}" if public.is_between_deals and table.last_points else None,
            text.play(public),
            t("You drew {card}", card=bold(text.card(view.drawn))) if view.drawn else None,
            t("{name} holds {cards}", name=text.name(across_from(view.seat)), cards=partner_hand)
            if partner_hand
            else None,
            *signal_lines(text, view),
            _note(text, view, on_turn),
            text.fingerprint(fingerprint) if public.is_between_deals else None,
        ),
        hand_buttons(text, view, back, on_turn=on_turn),
        text.scene(view, reader.style, banner),
        silent=not on_turn,
        live=True,
        turn=TurnShown(table.id, table.deal_number, public.move) if on_turn else None,
    )


def _state(text: TableText, view: SeatView) -> tuple[str, str]:
    t = text.t
    if text.table.seats[view.seat].away:
        return "💤", t("You are away")
    if text.table.status is Status.PAUSED:
        return "⏸", t("Paused")
    if view.public.turn is None:
        return "🔀", t("Next deal in a moment") if text.table.match.winner is None else t(
            "Match over"
        )
    return "⏳", t("{name} to play", name=text.bare_names[view.public.turn])


def _note(text: TableText, view: SeatView, on_turn: bool) -> str | None:
    t, table = text.t, text.table
    seat = table.seats[view.seat]
    if table.status is Status.PAUSED:
        return (
            t("The organiser has paused play.")
            if table.on_hold
            else t("Everyone is away. Play goes on when someone comes back.")
        )
    if table.match.winner is not None:
        return t("The match is decided when one of the winners comes back.")
    if seat.away:
        return t("The computer plays your cards until you are back.")
    if seat.time_outs:
        return t("⏱ Time ran out, so the computer played your last card.")
    seconds = table.seconds_for_turn(view.seat)
    return (
        t("⏱ {duration} to play", duration=duration(seconds))
        if on_turn and seconds and not seat.has_had_turn
        else None
    )


def _seated(text: TableText, way_back: str | None) -> Drawing:
    return Drawing(
        text.t(
            "🪑 You have a seat in {title}. Your cards will arrive here.", title=bold(text.place)
        ),
        keyboard([link(text.t("💬 Group"), way_back)]),
        silent=True,
        live=True,
    )


def _ended(
    text: TableText, reader: Reader, last_trick: str | None, way_back: str | None
) -> Drawing:
    t, table = text.t, text.table
    assert text.viewer is not None
    won = table.winner == side_of(text.viewer)
    banner = t("Match over") if table.winner is None else _own_result(t, won, table.players)
    return Drawing(
        lines(
            dotted(f"{'🏆' if won else '🏁'} {bold(banner)}", text.place)
            if table.deal_number
            else text.place,
            text.outcome(),
            text.standing() if table.deal_number else None,
            text.last_deal(),
            last_trick,
        ),
        ended_buttons(text, way_back),
        text.result_scene(reader.style, banner),
    )


def _own_result(t: Texts, won: bool, players: int) -> str:
    """Some languages address a pair and a single player differently."""
    if won:
        return t.plural("You won!", "You won!", players // 2)
    return t.plural("You lost", "You lost", players // 2)
