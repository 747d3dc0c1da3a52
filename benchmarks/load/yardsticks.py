"""The two bots that ours is measured against. They store nothing and draw no pictures."""

import asyncio
import logging
import pickle
import sys
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from random import Random

from telegram import Bot, CallbackQuery, InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest
from telegram.ext import AIORateLimiter, ExtBot

from benchmarks.load.plan import CALL_SECONDS, Contender
from benchmarks.load.seating import NAMES, Seating, Spot
from bot.chat.api import new_bot
from bot.chat.tables.buttons import PlayCard
from bot.chat.ui.buttons import unpack
from bot.playground import FloodLimits
from bot.services.tables.flow import BETWEEN_DEALS_SECONDS
from bot.texts.terms import card_name
from engine.cards import Card, parse_card
from engine.deal import Deal
from storage.people.people import Deck


class _Yardstick(ABC):
    def __init__(self, bot: Bot, seatings: list[Seating]) -> None:
        self._bot = bot
        self._seatings = {seating.id: seating for seating in seatings}
        self._random = Random(1)
        self._tasks = asyncio.TaskGroup()

    async def run(self) -> None:
        async with self._bot, self._tasks:
            for seating in self._seatings.values():
                self._show(seating)
            offset = None
            while True:
                for update in await self._bot.get_updates(offset, timeout=20):
                    offset = update.update_id + 1
                    self._tasks.create_task(self._play(update.callback_query))

    @abstractmethod
    def _show(self, seating: Seating) -> None: ...

    async def _play(self, query: CallbackQuery) -> None:
        tap = unpack(query.data)
        seating = self._seatings[tap.table]
        deal = seating.deal = seating.deal.after([parse_card(tap.card)])
        self._show(seating)
        self._tasks.create_task(self._answer(query))
        if deal.is_over:
            await asyncio.sleep(BETWEEN_DEALS_SECONDS)
            dealer = (deal.dealer + 1) % deal.players
            deck = deal.variant.shuffled(self._random)
            seating.deal = Deal.start(deck, deal.players, dealer, deal.options)
            seating.deal_number += 1
            self._show(seating)

    async def _answer(self, query: CallbackQuery) -> None:
        with suppress(BadRequest):  # Too old, after a wait in the rate limiter.
            await self._bot.answer_callback_query(query.id)

    async def _edit(self, spot: Spot, text: str, markup: InlineKeyboardMarkup | None) -> None:
        await self._bot.edit_message_text(text, spot.chat_id, spot.message_id, reply_markup=markup)


class Plain(_Yardstick):
    """Refreshes everything for each card, the turn first, and waits for none of it."""

    def _show(self, seating: Seating) -> None:
        for seat in sorted(range(len(NAMES)), key=lambda seat: seat != seating.deal.turn):
            self._tasks.create_task(self._edit(seating.hands[seat], *_hand(seating, seat)))
        self._tasks.create_task(self._edit(seating.group, _table(seating), None))


class _Window:
    """Lets a call start at the first moment when it cannot arrive too soon, whatever the jitter.

    It knows how long the playground holds every call on its way there and back.
    """

    def __init__(self, most: int, seconds: float) -> None:
        self._room = asyncio.Semaphore(most)
        self._seconds = seconds - CALL_SECONDS

    async def __aenter__(self) -> None:
        await self._room.acquire()

    async def __aexit__(self, *_: object) -> None:
        asyncio.get_running_loop().call_later(self._seconds, self._room.release)


class Limit(_Yardstick):
    """Sends the next turn alone. People think for a second, so no chat's own limit is near."""

    def __init__(self, bot: Bot, seatings: list[Seating]) -> None:
        super().__init__(bot, seatings)
        self._window = _Window(FloodLimits().overall_per_second, 1)

    def _show(self, seating: Seating) -> None:
        if (seat := seating.deal.turn) is not None:
            self._tasks.create_task(self._show_turn(seating, seat))

    async def _show_turn(self, seating: Seating, seat: int) -> None:
        async with self._window:
            await self._edit(seating.hands[seat], *_hand(seating, seat))


def _label(card: Card) -> str:
    return card_name(card, Deck.FRENCH)


def _table(seating: Seating) -> str:
    deal = seating.deal
    recent = " ".join(map(_label, deal.plays[-len(NAMES) :]))
    title = f"{NAMES[0]}{seating.id} · Deal {seating.deal_number}"
    return f"{title}\nTrump: {_label(deal.face_up)}\n{recent}"


def _hand(seating: Seating, seat: int) -> tuple[str, InlineKeyboardMarkup]:
    deal = seating.deal
    turn = {"table": seating.id, "deal": seating.deal_number, "move": deal.move}
    buttons = [
        InlineKeyboardButton(_label(card), callback_data=PlayCard(**turn, card=str(card)).pack())
        for card in deal.hand(seat)
    ]
    text = f"{'Your turn' if seat == deal.turn else 'Waiting'}\n{_table(seating)}"
    return text, InlineKeyboardMarkup([buttons] if buttons else [])


def main(token: str, url: str, contender: str, seatings_file: str) -> None:
    logging.disable(logging.WARNING)
    seatings = pickle.loads(Path(seatings_file).read_bytes())
    bot = new_bot(token, url)
    if contender == Contender.LIMIT:
        asyncio.run(Limit(bot, seatings).run())
    else:
        limiter = AIORateLimiter(max_retries=100)
        bot = ExtBot(token, f"{url}/bot", request=bot.request, rate_limiter=limiter)
        asyncio.run(Plain(bot, seatings).run())


if __name__ == "__main__":
    main(*sys.argv[1:])
