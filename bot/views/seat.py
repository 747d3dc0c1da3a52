"""What a seat may do now. The hand in the chat and the live table both offer exactly this."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from engine.moves import Move
from engine.players.levels import Level
from engine.view import SeatView
from storage.tables.tables import Status, Table

OfferedLevel = Literal[Level.PLAIN, Level.GOOD, Level.STRONG]
OFFERED_LEVELS: tuple[OfferedLevel, ...] = get_args(OfferedLevel)


@dataclass(frozen=True, slots=True)
class SeatActions:
    """The actions that are open to a seat's player. The services check each one again."""

    moves: tuple[Move, ...] = field(repr=False)  # Empty unless the table waits for this player.
    signal: bool
    hint: bool
    talk: bool  # Whether they may read the table's talk, and add to it.
    open_page: bool
    leave: bool
    come_back: bool
    invite_substitute: bool
    concede: bool
    change_level_from: Level | None  # The computer's level, while another may be chosen.
    review_deal: int | None  # The number of the latest deal that can be reviewed.
    next_deal: bool
    share_link: bool
    remove_player: bool
    rematch: bool
    rematch_with_one_more: bool

    @property
    def on_turn(self) -> bool:
        return bool(self.moves)


def open_moves(table: Table, view: SeatView | None) -> tuple[Move, ...]:
    return view.legal_moves if view and view.has_turn and table.awaits_person(view.seat) else ()


def seat_actions(
    table: Table, seat: int, view: SeatView | None, *, is_banned: bool = False
) -> SeatActions:
    """Works out a seat's actions. `view` is None while no deal is on the table.

    Apart from the moves, only two things in the view count: having a move, and having a card.
    """
    sitter = table.seats[seat]
    moves = open_moves(table, view)
    is_filling, has_ended = table.status is Status.OPEN, table.status is Status.ENDED
    is_playing = table.is_under_way and not sitter.away
    is_opener = table.seat_of(table.opener_id or 0) == seat
    misses_someone = is_playing and bool(table.missed_by(seat))
    has_seat_on_offer = is_filling or any(s.substitute_invited for s in table.seats.values())
    # A private game starts at once, so its level can be chosen until the first move.
    picks_level = is_playing and table.is_solo and not sitter.has_had_turn
    is_ordinary = table.is_casual and not table.day
    rematch = has_ended and is_ordinary and table.deal_number > 0 and not is_banned
    return SeatActions(
        moves=moves,
        signal=is_playing and table.has_signals and bool(view and view.hand),
        hint=table.is_solo and bool(moves),
        talk=table.has_talk and table.has_company and not has_ended and not is_banned,
        open_page=not is_banned,
        leave=is_ordinary and (is_playing or is_filling),
        come_back=table.is_under_way and sitter.away,
        invite_substitute=misses_someone,
        concede=misses_someone and table.variant.can_concede and not sitter.concedes,
        change_level_from=table.seats[1].level if picks_level else None,
        review_deal=max(table.counted_deals, default=None),
        next_deal=table.may_ask_for_deal,
        share_link=table.is_for_friends and has_seat_on_offer,
        remove_player=table.is_for_friends and is_filling and is_opener and table.has_company,
        rematch=rematch,
        rematch_with_one_more=rematch and table.latecomer_id is not None,
    )
