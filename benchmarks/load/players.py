"""People who play whenever their turn shows, and time all that they see."""

import asyncio
import re
from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from benchmarks.load.plan import Load
from benchmarks.load.seating import NAMES, Seating
from bot.chat.tables.buttons import PlayCard
from bot.chat.ui.buttons import unpack
from bot.playground import Change, Message, Playground, Tap
from bot.services.tables.flow import BETWEEN_DEALS_SECONDS
from engine.cards import DECK

_TURN = re.compile(r"\W*Your turn")
_TABLE = re.compile(rf"{NAMES[0]}(\d+)")
_DEAL = re.compile(r"Deal (\d+)")
_TRUMP = re.compile(r"Trump: \S+")


class Sight(Enum):
    TURN = auto()
    OWN_HAND = auto()
    WAITING_HAND = auto()
    GROUP = auto()
    RESULT = auto()


@dataclass(frozen=True, slots=True)
class _Play:
    at: float
    chat_id: int
    deal: int
    move: int
    label: str


class Players:
    def __init__(self, telegram: Playground, seatings: list[Seating], load: Load, seed: int):
        self.taps: list[float] = []
        self.pictures: list[bool] = []  # Whether each turn came with one.
        self._telegram = telegram
        self._load = load
        self._seatings = {seating.id: seating for seating in seatings}
        self._table_of = {hand.chat_id: s.id for s in seatings for hand in s.hands}
        # One for each table, so that its people think as long whichever bot they play with.
        self._random = {seating.id: Random(f"{seed} {seating.id}") for seating in seatings}
        self._turns: dict[int, tuple[int, int]] = {}  # Each table's latest, by deal and move.
        self._turn_due: dict[int, float] = {}
        self._result_due: dict[int, float] = {}
        self._deal_shown: dict[tuple[int, int], int] = {}
        self._unseen: defaultdict[tuple[int, int], list[_Play]] = defaultdict(list)
        self._seen: list[tuple[Sight, float, float]] = []  # From when, until when.
        telegram.listeners.append(self._notice)

    def play_unprompted(self, seating: Seating) -> Tap:
        """A card that is tapped before the bot has started."""
        deal, seat = seating.deal, seating.deal.trick.next_seat
        hand, card = seating.hands[seat], str(deal.hand(seat)[0])
        self._turns[seating.id] = (seating.deal_number, deal.move)
        data = PlayCard(table=seating.id, deal=seating.deal_number, move=deal.move, card=card)
        person = self._telegram.users[hand.chat_id]
        return person.tap_data(person.chat.by_id[hand.message_id], data.pack())

    def delays(self, start: float, end: float) -> dict[Sight, list[float]]:
        """Of the cards played then. What has still not shown counts as showing now."""
        now = self._telegram.now()
        spans = [
            *self._seen,
            *((Sight.TURN, due, now) for due in self._turn_due.values()),
            *((Sight.RESULT, due, now) for due in self._result_due.values()),
            *(
                (_sight(chat_id, play), play.at, now)
                for (_, chat_id), plays in self._unseen.items()
                for play in plays
            ),
        ]
        delays: dict[Sight, list[float]] = {sight: [] for sight in Sight}
        for sight, due, shown in spans:
            if start <= due < end:
                delays[sight].append(shown - due)
        return delays

    def _notice(self, change: Change, message: Message) -> None:
        if change is Change.DELETED:
            return
        if message.chat.id > 0:
            self._read_hand(self._table_of[message.chat.id], message)
        elif _TRUMP.search(message.text):
            table, deal = _TABLE.findall(message.text)[0], _DEAL.findall(message.text)[0]
            self._catch_up(int(table), message, int(deal))
        else:
            for table in map(int, _TABLE.findall(message.text)):
                if due := self._result_due.pop(table, None):
                    self._seen.append((Sight.RESULT, due, self._telegram.now()))

    def _read_hand(self, table: int, message: Message) -> None:
        actions = {button.label: unpack(button.data or "") for button in message.buttons}
        cards = {label: card for label, card in actions.items() if isinstance(card, PlayCard)}
        card = next(iter(cards.values()), None)
        turn = (card.deal, card.move) if card and _TURN.match(message.text) else None
        self._catch_up(table, message, card.deal if card else None, turn)
        if turn is None or turn <= self._turns.get(table, (0, 0)):
            return
        self._turns[table] = turn
        if due := self._turn_due.pop(table, None):
            self._seen.append((Sight.TURN, due, self._telegram.now()))
        self.pictures.append(message.photo is not None)
        thinking = self._random[table].uniform(*self._load.thinking)
        asyncio.get_running_loop().call_later(
            thinking, self._play, message, next(iter(cards)), card
        )

    def _play(self, hand: Message, label: str, card: PlayCard) -> None:
        tap = self._telegram.users[hand.chat.id].tap_data(hand, card.pack())
        seating = self._seatings[card.table]
        if len(seating.hands) < len(NAMES):
            return
        self.taps.append(tap.at)
        play = _Play(tap.at, hand.chat.id, card.deal, card.move, label)
        for spot in (*seating.hands, seating.group):
            self._unseen[card.table, spot.chat_id].append(play)
        self._turn_due[card.table] = tap.at
        if card.move == len(DECK) - 1:  # The pause is meant, so only what exceeds it is a wait.
            self._turn_due[card.table] += BETWEEN_DEALS_SECONDS
            self._result_due.setdefault(card.table, tap.at)

    def _catch_up(
        self, table: int, message: Message, deal: int | None, turn: tuple[int, int] | None = None
    ) -> None:
        """A message has caught up with the newest card that it names, and with all before it."""
        where = (table, message.chat.id)
        deal = self._deal_shown[where] = deal or self._deal_shown.get(where, self._load.deal_number)
        text, plays = _TRUMP.sub("", message.text), self._unseen.get(where, [])
        named = (play.move for play in plays if play.deal == deal and play.label in text)
        newest = (deal, max(named, default=-1))
        while plays and (plays[0].deal, plays[0].move) <= newest:
            play = plays.pop(0)
            if turn != (play.deal, play.move + 1):
                self._seen.append((_sight(message.chat.id, play), play.at, self._telegram.now()))


def _sight(chat_id: int, play: _Play) -> Sight:
    if chat_id < 0:
        return Sight.GROUP
    return Sight.OWN_HAND if chat_id == play.chat_id else Sight.WAITING_HAND
