"""Checks every message, frame and response against the database, by a way of its own."""

import gzip
import json
import re
import sqlite3
from contextlib import closing, nullcontext
from pathlib import Path
from weakref import WeakValueDictionary

import bot.app
import bot.web
from bot.playground import Change
from bot.web.connection import Connection
from tests.support.replay import stored_deal

CARD = re.compile(r"[A2-7JQK][♥♦♣♠]")
SPELT_CARD = re.compile(r"""["'>]([A2-7JQK][cdfs])["'<]""")
LAST_MESSAGE = re.compile("🏆|🏁|🃏.*(Match over|Scontro finito)")
FINAL_TRICK = re.compile(r"^\W*(?:Its final trick|La presa finale)\W*: (.*)$", re.MULTILINE)


class PeekWatch:
    """A message may name a card only if, at some table in play, its reader may know that card.

    With one table in play that is exact. A look back at a finished deal is marked with 🔎.
    A match's last message may show what lay face up on its table at the end, and a new
    deal's first messages the final trick of the one before, on a line of its own.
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
        self._db = None
        _WATCHES[club.clock] = self

    def check(self):
        assert not self.leaks, self.leaks

    def _connected(self):
        """One connection serves while the bot runs, since each new one parses the schema."""
        if not self._club.app:
            return closing(sqlite3.connect(self.database))
        if not self._db:
            self._db = sqlite3.connect(self.database)
            self._club._stack.callback(self._disconnect)
        return nullcontext(self._db)

    def _disconnect(self):
        self._db.close()
        self._db = None

    def _look(self, change, message):
        recalled = set(CARD.findall(" ".join(FINAL_TRICK.findall(message.text))))
        named = set(CARD.findall(" ".join((FINAL_TRICK.sub("", message.text), *message.labels))))
        if change is Change.DELETED or not message.from_bot or not named | recalled:
            return
        self.checked += 1
        known, any_in_play = set(), False
        with self._connected() as db:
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

    def look_at_frame(self, connection, text):
        """As the server sends it, so it also shows a move that goes out before its commit."""
        self.frames_checked += 1
        if "/wall/" in connection._request.path:  # It may name no card at all.
            if named := set(SPELT_CARD.findall(text)):
                self.leaks.append((connection._request.path, text, named))
            return
        pages = self._club.app.sockets.hub.pages.values()
        (page,) = (page for each in pages for page in each if page.connection is connection)
        frame = json.loads(text)
        if frame["type"] == "view" or SPELT_CARD.search(text):
            person = None if page.is_watcher else page.person_id
            with self._connected() as db:
                check = _faults_in_scores if frame["type"] == "scores" else _faults_in
                if faults := set(check(frame, db, person)):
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


def _faults_in_scores(frame, db, person):
    ((table, number, _),) = _deals(db, "tables.id = :table", chat=person, table=frame["table"])
    if not stored_deal(db, table, number).is_over:
        yield "cards counted before the deal's end"


def _faults_in(frame, db, person):
    """A page gets no hidden card, no trick before the last and no hidden running score."""
    named = set(SPELT_CARD.findall(json.dumps(frame)))
    if frame["type"] == "review" or "look_back" in frame:
        frame = frame.get("look_back", frame)
        finished = """SELECT 1 FROM tables JOIN seats ON table_id = id
            WHERE (id = ?1 OR day = (SELECT day FROM tables WHERE id = ?1 AND finished_deals))
            AND finished_deals >= ?2 AND person_id = ?3"""
        if not db.execute(finished, (frame["table"], frame["deal"], person)).fetchall():
            yield "a review of an unfinished deal, or of someone else's"
        return
    if frame["type"] != "view":
        found = _latest_deals(db, person, ended=False)
        hands = (stored_deal(db, table, number).hand(seat) for table, number, seat in found)
        yield from named - {str(card) for hand in hands for card in hand}
        return
    found = _deals(db, "tables.id = :table", chat=person, table=frame["table"]["id"])
    if not found:
        yield from named
        return
    ((table, number, seat),) = found
    deal = stored_deal(db, table, number)
    on_table = deal.plays[-deal.players - len(deal.trick.cards) :]
    announced = _announced(deal) - (set() if deal.stock else {deal.face_up})
    allowed = {*_held_in_sight(deal, seat), *on_table, *announced}
    yield from named - set(map(str, allowed))
    if shown := frame["deal"]:
        if shown["number"] != deal.move:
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
    return db.execute(
        f"""SELECT tables.id, deal_number, seat
        FROM tables LEFT JOIN groups ON groups.id = group_id
        LEFT JOIN seats ON seats.table_id = tables.id AND person_id = :chat
        WHERE deal_number AND {condition}""",
        parameters,
    ).fetchall()


def _announced(deal):
    shown = deal.auction.called if deal.auction else deal.face_up
    return {shown, *deal.variant.left_out} - {None}


def _on_table(deal):
    latest = deal.plays[-deal.players - len(deal.trick.cards) :]
    return {card.label for card in (*_announced(deal), *latest)}


def _knowable(deal, seat):
    return {*_announced(deal), *deal.plays, *_held_in_sight(deal, seat)}


def _held_in_sight(deal, seat):
    cards = set()
    if seat is not None:
        cards.update(deal.hand(seat))
        if deal.options.open_last_hands and not deal.stock and deal.players in (4, 6):
            for partner in range(seat % 2, deal.players, 2):
                cards.update(deal.hand(partner))
    return cards


# Every web server in this process reports to its club's watch, whoever the client is.
_WATCHES = WeakValueDictionary()  # By the club's clock.
_send, _add_pages = Connection.send, bot.app.add_pages


def _watched_send(connection, text):
    if watch := _WATCHES.get(connection._clock):
        watch.look_at_frame(connection, text.decode())
    _send(connection, text)


def _add_watched_pages(application, settings, sockets, walls):
    _add_pages(application, settings, sockets, walls)
    if watch := _WATCHES.get(sockets._clock):
        application.on_response_prepare.append(watch.look_at_response)


Connection.send, bot.app.add_pages = _watched_send, _add_watched_pages
