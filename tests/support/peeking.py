"""Checks every message against the database, by a way of its own: no screen's code is used."""

import re
import sqlite3
from contextlib import closing

from bot.playground import Change
from tests.support.replay import stored_deal

CARD = re.compile(r"[A2-7JQK][♥♦♣♠]")
LAST_MESSAGE = re.compile("🏆|🏁|🃏.*(Match over|Scontro finito)")
FINAL_TRICK = re.compile("^(?:Its final trick|La presa finale): (.*)$", re.MULTILINE)


class PeekWatch:
    """A message may name a card only if, at some table in play, its reader may know that card.

    With one table in play that is exact. A look back at a finished deal is marked with 🔎.
    A match's last message may show what lay face up on its table at the end, and a new
    deal's first messages the final trick of the one before, on a line of its own.
    """

    def __init__(self, club):
        self.database = club.database
        self.checked = 0
        self.leaks = []
        club.telegram.listeners.append(self._look)

    def check(self):
        assert not self.leaks

    def _look(self, change, message):
        recalled = set(CARD.findall(" ".join(FINAL_TRICK.findall(message.text))))
        named = set(CARD.findall(" ".join((FINAL_TRICK.sub("", message.text), *message.labels))))
        if change is Change.DELETED or not message.from_bot or not named | recalled:
            return
        self.checked += 1
        known, any_in_play = set(), False
        with closing(sqlite3.connect(self.database)) as db:
            for table, number, seat in _latest_deals(db, message.chat.id, ended=False):
                any_in_play = True
                known |= {card.label for card in _knowable(stored_deal(db, table, number), seat)}
                if recalled and number > 1:
                    recalled -= _on_table(stored_deal(db, table, number - 1))
            if named - known and LAST_MESSAGE.match(message.text):
                for table, number, _ in _latest_deals(db, message.chat.id, ended=True):
                    known |= _on_table(stored_deal(db, table, number))
        named |= recalled
        if any_in_play and named - known and "🔎" not in message.text:
            self.leaks.append((message.chat.id, message.text, named - known))


def _latest_deals(db, chat_id, ended):
    return db.execute(
        """SELECT tables.id, deal_number, seat
        FROM tables LEFT JOIN groups ON groups.id = group_id
        LEFT JOIN seats ON seats.table_id = tables.id AND person_id = :chat
        WHERE (status = 'ended') = :ended AND deal_number
            AND (seat IS NOT NULL OR chat_id = :chat)""",
        {"chat": chat_id, "ended": ended},
    ).fetchall()


def _announced(deal):
    shown = deal.auction.called if deal.auction else deal.face_up
    return {shown, *deal.variant.left_out} - {None}


def _on_table(deal):
    latest = deal.plays[-deal.players - len(deal.trick.cards) :]
    return {card.label for card in (*_announced(deal), *latest)}


def _knowable(deal, seat):
    cards = {*_announced(deal), *deal.plays}
    if seat is not None:
        cards.update(deal.hand(seat))
        if deal.options.open_last_hands and not deal.stock and deal.players in (4, 6):
            for partner in range(seat % 2, deal.players, 2):
                cards.update(deal.hand(partner))
    return cards
