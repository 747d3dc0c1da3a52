"""Checks every message against the database, by a way of its own: no screen's code is used."""

import re
import sqlite3
from contextlib import closing

from bot.playground import Change
from engine.cards import parse_card, parse_cards
from engine.deal import Deal
from engine.rules import Options

CARD = re.compile(r"[A2-7JQK][♥♦♣♠]")
LAST_MESSAGE = re.compile("🏆|🏁|🃏.*(Match over|Scontro finito)")


class PeekWatch:
    """A message may name a card only if, at some table in play, its reader may know that card.

    With one table in play that is exact. A look back at a finished deal is marked with 🔎.
    A match's last message may show what lay face up on its table at the end.
    """

    def __init__(self, club):
        self.database = club.database
        self.checked = 0
        self.leaks = []
        club.telegram.listeners.append(self._look)

    def check(self):
        assert not self.leaks

    def _look(self, change, message):
        named = set(CARD.findall(" ".join((message.text, *message.labels))))
        if change is Change.DELETED or not message.from_bot or not named:
            return
        self.checked += 1
        known, any_in_play = set(), False
        with closing(sqlite3.connect(self.database)) as db:
            for deal, seat in _latest_deals(db, message.chat.id, ended=False):
                any_in_play = True
                known |= {card.label for card in _knowable(deal, seat)}
            if named - known and LAST_MESSAGE.match(message.text):
                for deal, _ in _latest_deals(db, message.chat.id, ended=True):
                    on_table = (deal.face_up, *deal.plays[-deal.players - len(deal.trick.cards) :])
                    known |= {card.label for card in on_table}
        if any_in_play and named - known and "🔎" not in message.text:
            self.leaks.append((message.chat.id, message.text, named - known))


def _latest_deals(db, chat_id, ended):
    rows = db.execute(
        """SELECT tables.id, deal_number, players, tables.options, dealer, deals.deck, seat
        FROM tables JOIN deals ON deals.table_id = tables.id AND deals.number = deal_number
        LEFT JOIN groups ON groups.id = group_id
        LEFT JOIN seats ON seats.table_id = tables.id AND person_id = :chat
        WHERE (status = 'ended') = :ended AND (seat IS NOT NULL OR chat_id = :chat)""",
        {"chat": chat_id, "ended": ended},
    ).fetchall()
    for table, number, players, options, dealer, deck, seat in rows:
        moves = db.execute(
            "SELECT card FROM moves WHERE table_id = ? AND deal = ? ORDER BY move", (table, number)
        )
        options = Options(**dict.fromkeys(options.split(), True))
        deal = Deal.start(parse_cards(deck), players, dealer, options)
        yield deal.after(parse_card(card) for (card,) in moves), seat


def _knowable(deal, seat):
    cards = {deal.face_up, *deal.plays}
    if seat is not None:
        cards.update(deal.hand(seat))
        if deal.options.open_last_hands and not deal.stock and deal.players == 4:
            cards.update(deal.hand((seat + 2) % 4))
    return cards
