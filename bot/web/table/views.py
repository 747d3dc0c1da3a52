"""What a page is told of a table.

It is made from the engine's views, and is narrower still: no trick but the last, and no running
score unless the table shows it.
"""

from collections.abc import Iterable
from typing import Any

from bot.links import friends_start_value
from bot.texts import Texts
from bot.texts.markup import to_plain
from bot.texts.tables import match_length, place_name, seat_names, table_title
from bot.texts.terms import level_name
from bot.views.lesson import lesson_for
from bot.views.review import Finding
from bot.views.seat import OFFERED_LEVELS, SeatActions, open_moves, seat_actions
from engine.auction import Auction
from engine.moves import Move, NameSuit
from engine.players.levels import Level
from engine.result import DealResult
from engine.rules import Trick, draw_order
from engine.view import PublicView, SeatView
from storage.people.people import Person
from storage.tables.tables import Table

Json = dict[str, Any]


def title(t: Texts, table: Table) -> str:
    is_one_of_several = table.is_casual and table.number > 1
    place = place_name(t, table)
    return f"{place} · {table_title(t, table)}" if is_one_of_several else place


def table_part(t: Texts, table: Table, last_deal: Json | None) -> Json:
    """Returns the match and who plays it. It holds no card."""
    names, variant, match = seat_names(t, table), table.variant, table.match
    seats = [
        {
            "name": names[n],
            "side": variant.side_of(n),
            "computer": bool(seat.level),
            "away": seat.away,
        }
        if (seat := table.seats.get(n))
        else None
        for n in range(table.players)
    ]
    return {
        "id": table.id,
        "title": title(t, table),
        "status": table.status,
        "on_hold": table.on_hold,
        "players": table.players,
        "game": variant.name,
        "private": table.is_solo,
        "daily": table.day is not None,
        "tournament": table.tournament_id,
        "seats": seats,
        "sides": [variant.seats_of(side) for side in range(variant.sides)],
        "format": match_length(t, table),
        "deals": match.format.target if variant.has_auction else None,
        "score": match.score,
        "decided": match.is_over,
        "signals": table.has_signals,
        "last_deal": last_deal,
        "result": _match_result(table) if table.ending else None,
        "rematch": table.rematch_id,
        "deck": table.group.deck if table.group else None,
    }


def deal_part(table: Table, view: PublicView, fingerprint: str, clock: Json | None) -> Json:
    is_over = view.turn is None
    is_judged = view.trick.cards and view.trumps is not None
    return {
        "deal": table.deal_number,
        "ordinal": table.ordinal(table.deal_number),
        "number": view.move,
        "phase": view.phase,
        "dealer": view.dealer,
        "turn": view.turn,
        "trumps": None if view.trumps is None else view.trumps.letter,
        "face_up": str(view.face_up) if view.stock else None,
        "stock": view.stock,
        "left_out": spelt(view.variant.left_out),
        "hand_sizes": view.hand_sizes,
        "trick": plays(view.trick),
        "winning": view.trick.winner(view.trumps) if is_judged else None,
        "last_trick": _last_trick(view),
        "points": view.points if is_over or view.options.show_score else None,
        "fingerprint": fingerprint,
        "clock": clock,
        "auction": _auction(view, view.auction) if view.auction else None,
    }


def own_part(t: Texts, table: Table, seat: int, view: SeatView | None) -> Json:
    """Returns what is for this seat's eyes only. `view` is None while there is no deal."""
    open_hands = view.open_hands if view else ()
    return {
        "hand": spelt(view.hand) if view else [],
        "drawn": str(view.drawn) if view and view.drawn else None,
        "moves": spelt(open_moves(table, view)),
        "partners": view.partners if view else table.variant.teammates(seat),
        "open_hands": [{"seat": n, "cards": spelt(cards)} for n, cards in open_hands if cards],
        "signals": _recent_signals(view) if view and view.signals else [],
        "lesson": lesson_for(t, table, view) if view else None,
    }


def seat_part(t: Texts, table: Table, seat: int, view: SeatView | None) -> Json:
    """Returns the rest of what is this seat's own. It holds no card, so it seldom changes."""
    may = seat_actions(table, seat, view)
    side = (seat, *table.variant.teammates(seat)) if table.is_under_way else ()
    return {
        "seat": seat,
        "on_turn": may.on_turn,
        "timed_out": table.seats[seat].time_outs > 0,
        "conceding": [n for n in side if table.seats[n].concedes],
        "can": _buttons(may),
        "invitation": friends_start_value(table) if may.share_link else None,
        "levels": _levels(t, may.change_level_from) if may.change_level_from else [],
    }


def review_part(t: Texts, person: Person, findings: Iterable[Finding]) -> list[Json]:
    return [
        {
            "trick": each.mistake.trick,
            "played": str(each.mistake.played),
            "better": str(each.mistake.better),
            "words": to_plain(each.words(t, person.deck)),
        }
        for each in findings
    ]


def events_between(before: PublicView, after: PublicView) -> list[Json]:
    """Returns what to animate between two views of one deal, if they are one move apart."""
    if after.move != before.move + 1:
        return []
    move = str(_move_between(before, after))
    events: list[Json] = [
        {"kind": "move", "number": before.move, "seat": before.turn, "move": move}
    ]
    if after.called_partner != before.called_partner:
        events.append({"kind": "partner", "seat": after.called_partner})
    if len(after.tricks) > len(before.tricks) and (trick := _last_trick(after)):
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


def _move_between(before: PublicView, after: PublicView) -> Move:
    if before.auction and after.auction:
        if after.auction.spoken != before.auction.spoken:
            return after.auction.spoken[-1][1]
        if after.auction.suit is not None and before.auction.suit is None:
            return NameSuit(after.auction.suit)
    return (after.trick.cards or after.tricks[-1].cards)[-1]


def _auction(view: PublicView, auction: Auction) -> Json:
    return {
        "spoken": [{"seat": seat, "move": str(move)} for seat, move in auction.spoken],
        "bid": str(auction.bid) if auction.bid else None,
        "bidder": auction.bidder,
        "suggested": spelt(auction.suggested_bids),
        "caller": auction.caller,
        "called": str(auction.called) if auction.called else None,
        "partner": view.called_partner,
        "multiplier": auction.multiplier(),
        "doubled": auction.doubled and not auction.options.flat_scores,
        "flat": auction.options.flat_scores,
    }


def deal_result(table: Table, number: int, result: DealResult) -> Json:
    call = result.call
    return {
        "deal": number,
        "ordinal": table.ordinal(number),
        "points": result.points,
        "winners": result.winners,
        "call": call
        and {
            "caller": call.caller,
            "partner": call.partner,
            "bid": str(call.bid),
            "taken": call.taken,
            "made": call.is_made,
            "multiplier": call.multiplier,
            "scores": result.scores,
        },
    }


def _match_result(table: Table) -> Json:
    """Returns how the match ended. One in which all are level has no winners."""
    places = table.places if table.has_result else ()
    firsts = [side for side, place in enumerate(places) if place == 1]
    winners = firsts if len(firsts) < len(places) else []
    return {"ending": table.ending, "winners": winners}


def _buttons(may: SeatActions) -> list[str]:
    """Returns the seat's actions, by the names that the page's scripts know them by."""
    offers = {
        "signal": may.signal,
        "hint": may.hint,
        "leave": may.leave,
        "back": may.come_back,
        "invite_substitute": may.invite_substitute,
        "concede": may.concede,
        "level": may.change_level_from is not None,
        "review": may.review_deal is not None,
        "next_deal": may.next_deal,
        "say": may.talk,
        "remove": may.remove_player,
        "rematch": may.rematch,
        "one_more": may.rematch_with_one_more,
    }
    return [name for name, applies in offers.items() if applies]


def _levels(t: Texts, chosen: Level) -> list[Json]:
    return [{"level": n, "name": level_name(t, n), "chosen": n is chosen} for n in OFFERED_LEVELS]


def _recent_signals(view: SeatView) -> list[Json]:
    since = view.public.trick_began - view.public.players
    return [
        {"seat": sent.seat, "signal": sent.signal, "number": sent.move}
        for sent in view.signals
        if sent.move >= since
    ]


def _last_trick(view: PublicView) -> Json | None:
    trick = view.last_trick
    return {"plays": plays(trick), "winner": trick.winner(view.trumps)} if trick else None


def plays(trick: Trick) -> list[Json]:
    return [{"seat": seat, "card": str(card)} for seat, card in trick.plays]


def spelt(moves: Iterable[Move]) -> list[str]:
    return [str(move) for move in moves]
