"""Checks every message, frame and response against the database, by a way of its own."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from weakref import WeakValueDictionary

import bot.app
import bot.web
from bot.playground import Change
from bot.web.connection import Connection
from engine.cards import parse_card, parse_cards
from engine.deal import Deal
from engine.rules import Options

CARD = re.compile(r"[A2-7JQK][♥♦♣♠]")
SPELT_CARD = re.compile(r"""["'>]([A2-7JQK][cdfs])["'<]""")
LAST_MESSAGE = re.compile("🏆|🏁|🃏.*(Match over|Scontro finito)")


class PeekWatch:
    """A message may name a card only if, at some table in play, its reader may know that card.

    With one table in play that is exact. A look back at a finished deal is marked with 🔎.
    A match's last message may show what lay face up on its table at the end.
    A page is held to more: see `_faults_in`.
    """

    def __init__(self, club):
        self.database = club.database
        self.checked = 0
        self.leaks = []
        club.telegram.listeners.append(self._look)
        self.frames_checked = self.responses_checked = 0
        self._club = club
        _WATCHES[club.clock] = self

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

    def look_at_frame(self, connection, text):
        """As the server sends it, so it also shows a move that goes out before its commit."""
        self.frames_checked += 1
        pages = self._club.app.sockets.hub.pages.values()
        (page,) = (page for each in pages for page in each if page.connection is connection)
        frame = json.loads(text)
        if frame["type"] == "view" or SPELT_CARD.search(text):
            person = None if page.is_watcher else page.person_id
            with closing(sqlite3.connect(self.database)) as db:
                if faults := set(_faults_in(frame, db, person)):
                    self.leaks.append((page.person_id, text, faults))

    async def look_at_response(self, request, response):
        """Only the art and the pages' own files, which are the same for all, may name a card."""
        self.responses_checked += 1
        body = getattr(response, "body", None) or b""
        if response.headers.get("Content-Encoding") == "gzip":
            body = gzip.decompress(body)
        named = set(SPELT_CARD.findall(body.decode(errors="replace")))
        if named and not _is_a_file(body):
            self.leaks.append((request.path, body, named))


def _is_a_file(body):
    files = Path(bot.web.__file__).parent.rglob("static/**/*.*")
    return any(body == file.read_bytes() for file in files)


def _faults_in(frame, db, person):
    """A page gets no hidden card, no trick before the last and no hidden running score."""
    named = set(SPELT_CARD.findall(json.dumps(frame)))
    if frame["type"] == "review":
        finished = """SELECT 1 FROM tables JOIN seats ON table_id = id
            WHERE id = ? AND finished_deals >= ? AND person_id = ?"""
        if not db.execute(finished, (frame["table"], frame["deal"], person)).fetchall():
            yield "a review of an unfinished deal, or of someone else's"
        return
    if frame["type"] != "view":
        hands = (deal.hand(seat) for deal, seat in _latest_deals(db, person, ended=False))
        yield from named - {str(card) for hand in hands for card in hand}
        return
    found = list(_deals(db, "tables.id = :table", chat=person, table=frame["table"]["id"]))
    if not found:
        yield from named
        return
    ((deal, seat),) = found
    on_table = deal.plays[-deal.players - len(deal.trick.cards) :]
    allowed = {*_held_in_sight(deal, seat), *on_table, *([deal.face_up] if deal.stock else [])}
    yield from named - set(map(str, allowed))
    if shown := frame["deal"]:
        if shown["number"] != len(deal.plays):
            yield "a position that is not the committed one"
        if shown["points"] and not (deal.options.show_score or deal.is_over):
            yield "the hidden running score"
    signals = [e for e in frame["events"] if e["kind"] == "signal"]
    for signal in signals + (frame["me"] or {}).get("signals", []):
        if seat is None or signal["seat"] % 2 != seat % 2:
            yield "the other side's signal"


def _latest_deals(db, chat_id, ended):
    condition = "(status = 'ended') = :ended AND (seat IS NOT NULL OR chat_id = :chat)"
    return _deals(db, condition, chat=chat_id, ended=ended)


def _deals(db, condition, **parameters):
    rows = db.execute(
        f"""SELECT tables.id, deal_number, players, tables.options, dealer, deals.deck, seat
        FROM tables JOIN deals ON deals.table_id = tables.id AND deals.number = deal_number
        LEFT JOIN groups ON groups.id = group_id
        LEFT JOIN seats ON seats.table_id = tables.id AND person_id = :chat
        WHERE {condition}""",
        parameters,
    ).fetchall()
    for table, number, players, options, dealer, deck, seat in rows:
        moves = db.execute(
            "SELECT card FROM moves WHERE table_id = ? AND deal = ? ORDER BY move", (table, number)
        )
        options = Options(**dict.fromkeys(options.split(), True))
        deal = Deal.start(parse_cards(deck), players, dealer, options)
        yield deal.after(parse_card(card) for (card,) in moves), seat


def _knowable(deal, seat):
    return {deal.face_up, *deal.plays, *_held_in_sight(deal, seat)}


def _held_in_sight(deal, seat):
    cards = set()
    if seat is not None:
        cards.update(deal.hand(seat))
        if deal.options.open_last_hands and not deal.stock and deal.players == 4:
            cards.update(deal.hand((seat + 2) % 4))
    return cards


# Every web server in this process reports to its club's watch, whoever the client is.
_WATCHES = WeakValueDictionary()  # By the club's clock.
_send, _add_pages = Connection.send, bot.app.add_pages


def _watched_send(connection, text):
    if watch := _WATCHES.get(connection._clock):
        watch.look_at_frame(connection, text)
    _send(connection, text)


def _add_watched_pages(application, settings, sockets):
    _add_pages(application, settings, sockets)
    if watch := _WATCHES.get(sockets._clock):
        application.on_response_prepare.append(watch.look_at_response)


Connection.send, bot.app.add_pages = _watched_send, _add_watched_pages
