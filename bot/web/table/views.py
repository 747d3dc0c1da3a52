"""What a page is told of a table.

It is made from the engine's views, and is narrower still: no trick but the last, and no running
score unless the table shows it.
"""

from collections.abc import Iterable
from typing import Any

from bot.texts import Texts
from bot.texts.tables import place_name, seat_names, table_title
from bot.texts.terms import format_name, level_name
from engine.cards import Card
from engine.players.levels import Level
from engine.rules import Trick, draw_order, leading_side, side_of
from engine.view import PublicView, SeatView
from storage.tables.tables import Status, Table

Json = dict[str, Any]

_LEVELS = (Level.PLAIN, Level.GOOD, Level.STRONG)


def title(t: Texts, table: Table) -> str:
    is_one_of_several = table.is_casual and table.number > 1
    place = place_name(t, table)
    return f"{place} · {table_title(t, table)}" if is_one_of_several else place


def table_part(t: Texts, table: Table) -> Json:
    """The match and who plays it. It holds no card."""
    names = seat_names(t, table)
    seats = [
        {"name": names[n], "side": side_of(n), "computer": bool(seat.level), "away": seat.away}
        if (seat := table.seats.get(n))
        else None
        for n in range(table.players)
    ]
    last_deal = result = None
    if points := table.last_points:
        winners = _listed(leading_side(points))
        last_deal = {"deal": table.finished_deals, "points": points, "winners": winners}
    if table.ending:
        result = {"ending": table.ending, "winners": _listed(table.winner)}
    match = table.match
    return {
        "id": table.id,
        "title": title(t, table),
        "status": table.status,
        "on_hold": table.on_hold,
        "players": table.players,
        "game": "duel" if table.players == 2 else "pairs",
        "private": table.group is None,
        "tournament": table.tournament_id,
        "seats": seats,
        "sides": [list(range(side, table.players, 2)) for side in (0, 1)],
        "format": format_name(t, match.format),
        "score": match.score,
        "decided": match.winner is not None,
        "signals": table.has_signals,
        "turn_seconds": table.turn_seconds,
        "last_deal": last_deal,
        "result": result,
        "rematch": table.rematch_id,
    }


def deal_part(number: int, view: PublicView, fingerprint: str, clock: Json | None) -> Json:
    is_over = view.turn is None
    return {
        "deal": number,
        "number": view.move,
        "phase": "over" if is_over else "play",
        "dealer": view.dealer,
        "turn": view.turn,
        "trumps": view.trumps.letter,
        "face_up": str(view.face_up) if view.stock else None,
        "stock": view.stock,
        "hand_sizes": view.hand_sizes,
        "trick": _plays(view.trick),
        "winning": view.trick.winner(view.trumps) if view.trick.cards else None,
        "last_trick": _last_trick(view),
        "points": view.points if is_over or view.options.show_score else None,
        "fingerprint": fingerprint,
        "clock": clock,
        "auction": None,
    }


def own_part(t: Texts, table: Table, seat: int, view: SeatView | None) -> Json:
    """What is for this seat's eyes only. There is no view while no deal is on the table."""
    on_turn = view is not None and view.has_turn and table.awaits_person(seat)
    hand = _spelt(view.hand) if view else []
    partners = [n for n in range(side_of(seat), table.players, 2) if n != seat]
    can = _possible(table, seat, partners, on_turn=on_turn, has_cards=bool(hand))
    open_hands = []
    if view and view.partner_hand:
        open_hands = [{"seat": view.partner, "cards": _spelt(view.partner_hand)}]
    return {
        "seat": seat,
        "hand": hand,
        "drawn": str(view.drawn) if view and view.drawn else None,
        "on_turn": on_turn,
        "moves": hand if on_turn else [],
        "partners": partners,
        "open_hands": open_hands,
        "signals": _recent_signals(view) if view else [],
        "timed_out": table.seats[seat].time_outs > 0,
        "can": can,
        "levels": _levels(t, table) if "level" in can else [],
    }


def events_between(before: PublicView, after: PublicView) -> list[Json]:
    """What to animate between two views of one deal. Nothing, unless they are one move apart."""
    if after.move != before.move + 1:
        return []
    is_taken = len(after.tricks) > len(before.tricks)
    seat, card = _plays(after.tricks[-1] if is_taken else after.trick)[-1].values()
    events: list[Json] = [{"kind": "move", "number": before.move, "seat": seat, "move": card}]
    if is_taken and (trick := _last_trick(after)):
        events.append({"kind": "trick", **trick})
        if before.stock:
            order = draw_order(trick["winner"], after.players, after.options)
            events.append({"kind": "draw", "seats": list(order)})
    if after.turn is None:
        events.append({"kind": "deal_over"})
    return events


def new_signals(view: SeatView, already_told: int) -> list[Json]:
    fresh = view.signals[already_told:]
    return [{"kind": "signal", "seat": sent.seat, "signal": sent.signal} for sent in fresh]


def _possible(
    table: Table, seat: int, partners: list[int], *, on_turn: bool, has_cards: bool
) -> list[str]:
    """The buttons worth showing. The services decide what is allowed."""
    sitter, is_private = table.seats[seat], table.group is None
    is_playing = table.is_under_way and not sitter.away
    is_alone = is_playing and any(table.seats[n].away for n in partners)
    offers = {
        "signal": is_playing and table.has_signals and has_cards,
        "hint": is_private and on_turn,
        "leave": table.is_casual and (is_playing or table.status is Status.OPEN),
        "back": table.is_under_way and sitter.away,
        "invite_substitute": is_alone,
        "concede": is_alone,
        "level": is_playing and is_private and not sitter.has_had_turn,
        "review": table.finished_deals > 0,
        "rematch": table.status is Status.ENDED and table.is_casual and table.deal_number > 0,
    }
    return [name for name, applies in offers.items() if applies]


def _levels(t: Texts, table: Table) -> list[Json]:
    chosen = table.seats[1].level
    return [{"level": n, "name": level_name(t, n), "chosen": n is chosen} for n in _LEVELS]


def _recent_signals(view: SeatView) -> list[Json]:
    since = view.public.trick_began - view.public.players
    return [
        {"seat": sent.seat, "signal": sent.signal, "number": sent.move}
        for sent in view.signals
        if sent.move >= since
    ]


def _last_trick(view: PublicView) -> Json | None:
    trick = view.last_trick
    return {"plays": _plays(trick), "winner": trick.winner(view.trumps)} if trick else None


def _plays(trick: Trick) -> list[Json]:
    return [{"seat": seat, "card": str(card)} for seat, card in trick.plays]


def _spelt(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def _listed(side: int | None) -> list[int]:
    return [] if side is None else [side]
