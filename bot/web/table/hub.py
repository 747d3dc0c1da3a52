"""Who has which table open. It hears of changes, and tells the pages once they are committed."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from bot.clock import Clock
from bot.services import events
from bot.services.tables.flow import TableDeadline
from bot.services.work import Listeners, Work
from bot.views.review import findings_of
from bot.web.connection import Close
from bot.web.table import views
from bot.web.table.feeds import Feed, Page
from bot.web.table.views import Json
from engine.deal import Deal
from engine.view import PublicView
from storage.database import Transaction
from storage.people.people import Person
from storage.tables.tables import Status, Table

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Change:
    """What one transaction has done to one table."""

    table: Table | None = None
    deal: Deal | None = field(default=None, repr=False)
    fingerprint: str | None = None
    has_new_turn: bool = False
    has_new_clock: bool = False
    due_at: float | None = None
    kept: dict[int, Person] | None = None
    signaller: int | None = None  # A seat of the side that has signalled.


@dataclass(slots=True)
class _Changes:
    """What one transaction has done. It is forgotten if that rolls back."""

    tables: dict[int, _Change] = field(default_factory=dict)
    new_feeds: list[Feed] = field(default_factory=list)
    tournaments: set[int] = field(default_factory=set)
    others: list[Callable[[], None]] = field(default_factory=list)


class Hub:
    """The hub keeps a feed for each table that a page shows, or that a page's person sits at."""

    def __init__(self, clock: Clock) -> None:
        self.feeds: dict[int, Feed] = {}
        self.pages: dict[int, list[Page]] = {}  # By person, oldest first.
        self.changed_tournaments: set[int] = set()  # Those that the pages have yet to be told of.
        self._clock = clock
        self._seated_at: dict[int, set[int]] = {}  # The live tables of each person with a page.
        self._changes: WeakKeyDictionary[Transaction, _Changes] = WeakKeyDictionary()

    @property
    def listeners(self) -> Listeners:
        return (
            (events.TableAdvanced, self._table_advanced),
            (events.TableEnded, self._table_ended),
            (events.LobbyChanged, self._lobby_changed),
            (events.KeptSeatsFreed, self._lobby_changed),
            *((kind, self._tournament_changed) for kind in events.kinds_of(events.TournamentEvent)),
            (events.SatOrStood, self._seats_changed),
            (events.SeatHandedOver, self._seats_changed),
            (events.SignalReceived, self._signal_received),
            (events.TalkChanged, self._talk_changed),
            (events.MutingChanged, self._muting_changed),
            (events.ClockChanged, self._clock_changed),
            (events.PresenceChanged, self._presence_changed),
            (events.ReviewReady, self._review_ended),
            (events.ReviewFailed, self._review_ended),
            (events.AppearanceChanged, self._appearance_changed),
            (events.PersonErased, self._person_erased),
            (events.PersonLeftGroup, self._person_left_group),
        )

    # These read the database. No commit can come between that and a feed's first use.

    async def feed_for(self, tx: Transaction, table: Table) -> Feed:
        if table.id not in self.feeds:
            self.feeds[table.id] = await Feed.load(tx, table, self._clock)
        return self.feeds[table.id]

    async def add(self, tx: Transaction, page: Page) -> None:
        """Takes a page in, with a feed for each table at which its person sits."""
        tables = await tx.tables.of_person(page.person_id)
        page.banned_from = await tx.groups.banning(page.person_id)
        feeds = [await self.feed_for(tx, table) for table in tables]
        self.feeds |= {feed.table.id: feed for feed in feeds}  # An idle one may have just gone.
        page.is_open = True
        self.pages.setdefault(page.person_id, []).append(page)
        self._seated_at[page.person_id] = {table.id for table in tables}

    async def read_clocks(self, tx: Transaction) -> None:
        """Reads the turns' clocks again, after players have been given time back."""
        clocks = await tx.deadlines.due_times(TableDeadline.TURN)
        for table_id, feed in self.feeds.items():
            if feed.due_at != clocks.get(table_id):
                feed.due_at = clocks.get(table_id)
                feed.show_clock()

    # Pages.

    def enter(self, page: Page, feed: Feed, *, as_watcher: bool = False) -> None:
        if feed.table.is_in_any(page.banned_from):
            self._turn_away_banned(page)
            return
        self.leave(page)
        page.feed, page.is_watcher, page.missed_a_turn = feed, as_watcher, False
        page.find_seat()
        feed.pages.append(page)
        self.list_tables(page)
        feed.show_scores([page])
        feed.show([page])
        if feed.talk or page.mutes_talk:
            feed.show_talk([page])

    def leave(self, page: Page) -> None:
        if page.feed:
            page.feed.pages.remove(page)
            page.feed = page.seat = None

    def turn_away(self, page: Page, reason: str) -> None:
        self.leave(page)
        self.list_tables(page)
        page.send("no_table", reason=reason)

    def _turn_away_banned(self, page: Page) -> None:
        self.turn_away(page, page.t("You are no longer in that group. Join it again first."))

    def remove(self, page: Page) -> None:
        page.is_open = False
        self.leave(page)
        if page in (pages := self.pages.get(page.person_id, [])):
            pages.remove(page)
            if not pages:
                del self.pages[page.person_id], self._seated_at[page.person_id]

    def list_tables(self, page: Page) -> None:
        """Tells the page where its person sits, if that has changed."""
        feeds = [self.feeds[table_id] for table_id in sorted(self._seated_at[page.person_id])]
        tables = [_summary(page, f) for f in feeds if not f.table.is_in_any(page.banned_from)]
        if tables != page.tables_told:
            page.tables_told = tables
            page.send("tables", tables=tables)

    def drop_if_idle(self, feed: Feed) -> None:
        table = feed.table
        if not feed.pages and not any(
            table.seats[seat].on_page or table.id in self._seated_at.get(person.id, ())
            for seat, person in table.people()
        ):
            del self.feeds[table.id]

    # After a commit.

    def after_commit(self, tx: Transaction) -> None:
        changes = self._changes.pop(tx, None) or _Changes()
        for feed in changes.new_feeds:
            self.feeds.setdefault(feed.table.id, feed)
        self.changed_tournaments |= changes.tournaments
        saved = tx.tables.saved
        for table_id in changes.tables | saved:
            if known := self.feeds.get(table_id):
                change = changes.tables.get(table_id) or _Change()
                try:
                    self._apply(known, change, saved.get(table_id))
                except Exception:  # The commit stands, and other tables must hear of it.
                    _log.exception("Table %d could not be shown on its pages.", table_id)
        for send in changes.others:
            send()

    def _apply(self, feed: Feed, change: _Change, saved: Table | None) -> None:
        old, before = feed.table, feed.public
        has_changed, table = feed.follow(saved or change.table or old), feed.table
        feed.deal = (change.deal or feed.deal) if table.deal_number else None
        if feed.deal and (result := feed.deal.result) and result.counts:
            feed.results[table.deal_number] = result
        if table.finished_deals != old.finished_deals:
            feed.show_scores(feed.pages)
        feed.fingerprint = change.fingerprint or feed.fingerprint
        if change.kept is not None:
            feed.kept = change.kept
        if change.has_new_turn or change.has_new_clock:
            feed.set_clock(change.due_at, is_new_turn=change.has_new_turn)
        if saved:
            if has_changed:
                self._note_seats(feed, old)
            else:
                self._list_turn_elsewhere(feed)
            feed.show(feed.pages, _events(old, before, feed))
            _reseat_talk(feed, old)
        elif change.kept is not None:
            feed.show(feed.pages, [])
        elif change.signaller is not None:  # That a signal was made is itself a secret.
            side = table.variant.seats_of(table.variant.side_of(change.signaller))
            feed.show([page for page in feed.pages if page.seat in side], [])
        elif change.has_new_clock:
            feed.show_clock()

    def _note_seats(self, feed: Feed, old: Table) -> None:
        table = feed.table
        seated = {person.id for _, person in table.people()}
        for person_id in seated | {person.id for _, person in old.people()}:
            if (tables := self._seated_at.get(person_id)) is None:
                continue
            if person_id in seated and table.status is not Status.ENDED:
                tables.add(table.id)
            else:
                tables.discard(table.id)
            for page in self.pages[person_id]:
                if page.feed is feed and not page.is_watcher and person_id not in seated:
                    self.turn_away(page, page.t("You no longer have a seat at this table."))
                self.list_tables(page)

    def _list_turn_elsewhere(self, feed: Feed) -> None:
        """Tells the players' pages that show something else whether this table waits for them."""
        for seat in feed.table.seats.values():
            for page in self.pages.get(seat.person.id, ()) if seat.person else ():
                if page.feed is not feed or page.is_watcher:
                    self.list_tables(page)

    # Listeners. They run inside the transaction, so they only take notes.

    def _notes(self, work: Work) -> _Changes:
        if (changes := self._changes.get(work.tx)) is None:
            changes = self._changes[work.tx] = _Changes()
        return changes

    def _change(self, work: Work, table: Table) -> _Change:
        change = self._notes(work).tables.setdefault(table.id, _Change())
        change.table = table
        return change

    async def _table_advanced(self, work: Work, event: events.TableAdvanced) -> None:
        table, feed = event.table, self.feeds.get(event.table.id)
        if feed or self._has_pages(table):
            await self._keep_feed(work, table)
        elif not self._has_feed(table):
            return
        change = self._change(work, table)
        change.deal, change.has_new_turn, change.due_at = event.deal, True, None
        if feed is None or feed.table.deal_number != table.deal_number:
            change.fingerprint = (await work.tx.deals.get(table, table.deal_number)).fingerprint

    async def _table_ended(self, work: Work, event: events.TableEnded) -> None:
        """Notes a match's last card, which comes with no `TableAdvanced`."""
        if self.pages and event.table.tournament_id is not None:
            self._notes(work).tournaments.add(event.table.tournament_id)
        if self._has_feed(event.table) and event.table.deal_number:
            change = self._change(work, event.table)
            change.deal, change.has_new_turn = await work.tx.deals.latest(event.table), True
            change.due_at = None

    async def _lobby_changed(self, work: Work, event: events.TableEvent) -> None:
        if self._has_feed(event.table):
            self._change(work, event.table).kept = await work.tx.tables.kept_seats(event.table)

    async def _tournament_changed(self, work: Work, event: events.TournamentEvent) -> None:
        if self.pages:
            self._notes(work).tournaments.add(event.state.id)

    async def _seats_changed(self, work: Work, event: events.TableEvent) -> None:
        if self._has_pages(event.table):
            await self._keep_feed(work, event.table)

    def _has_feed(self, table: Table) -> bool:
        return table.id in self.feeds or any(f.table.id == table.id for f in self._coming_feeds())

    def _coming_feeds(self) -> list[Feed]:
        """Returns the feeds that this job, or one that shares its commit, is about to add."""
        return [feed for changes in self._changes.values() for feed in changes.new_feeds]

    def _has_pages(self, table: Table) -> bool:
        return any(person.id in self.pages for _, person in table.people())

    async def _keep_feed(self, work: Work, table: Table) -> None:
        """Makes sure of a feed at the commit. An idle one could be dropped before then."""
        feed = self.feeds.get(table.id) or await Feed.load(work.tx, table, self._clock)
        self._notes(work).new_feeds.append(feed)

    async def _signal_received(self, work: Work, event: events.SignalReceived) -> None:
        if self._has_feed(event.table):
            change = self._change(work, event.table)
            change.deal, change.signaller = await work.tx.deals.latest(event.table), event.seat

    async def _talk_changed(self, work: Work, event: events.TalkChanged) -> None:
        table_id = event.table.id
        lines = await work.tx.talk.at(table_id)

        def send() -> None:
            if feed := self.feeds.get(table_id):
                feed.talk = lines
                feed.show_talk(feed.pages, event.said)

        self._notes(work).others.append(send)

    async def _muting_changed(self, work: Work, event: events.MutingChanged) -> None:
        def send() -> None:
            for page in self.pages.get(event.person.id, ()):
                page.mutes_talk = event.person.mutes_talk
                if page.feed:
                    page.feed.show_talk([page])

        self._notes(work).others.append(send)

    async def _clock_changed(self, work: Work, event: events.ClockChanged) -> None:
        if self._has_feed(event.table):
            change = self._change(work, event.table)
            change.has_new_clock, change.due_at = True, event.due_at

    async def _presence_changed(self, work: Work, event: events.PresenceChanged) -> None:
        await self._keep_feed(work, event.table)
        self._change(work, event.table)

    async def _review_ended(
        self, work: Work, event: events.ReviewReady | events.ReviewFailed
    ) -> None:
        review, findings = event.review, None
        person = await work.tx.people.find(review.person_id)
        if (judged := await work.tx.reviews.find(review.id)) and judged.mistakes is not None:
            findings = await findings_of(work.tx, judged)

        def send() -> None:
            for page in self.pages.get(review.person_id, ()):
                if page.feed and page.feed.table.id == review.table_id and not page.is_watcher:
                    mistakes = person and findings and views.review_part(page.t, person, findings)
                    page.send("review", table=review.table_id, deal=review.deal, mistakes=mistakes)

        self._notes(work).others.append(send)

    async def _appearance_changed(self, work: Work, event: events.AppearanceChanged) -> None:
        if isinstance(owner := event.owner, Person):
            self._notes(work).others.append(lambda: self._close(owner.id, Close.START_AGAIN))

    async def _person_erased(self, work: Work, event: events.PersonErased) -> None:
        """Saves each of their tables again, which takes their name out of its feed."""
        feeds = (*self.feeds.values(), *self._coming_feeds())
        seated_at = {f.table.id for f in feeds if f.table.seat_of(event.person.id) is not None}
        for table_id in seated_at:
            if table := await work.tx.tables.find(table_id):
                await work.tx.tables.save(table)
        self._notes(work).others.append(lambda: self._close(event.person.id, Close.ERASED))

    async def _person_left_group(self, work: Work, event: events.PersonLeftGroup) -> None:
        banned_from = await work.tx.groups.banning(event.person_id)

        def send() -> None:
            for page in self.pages.get(event.person_id, ()):
                page.banned_from = banned_from
                if page.feed and page.feed.table.is_in_any(banned_from):
                    self._turn_away_banned(page)
                self.list_tables(page)

        self._notes(work).others.append(send)

    def _close(self, person_id: int, why: Close) -> None:
        for page in self.pages.get(person_id, ()):
            page.connection.close(why)


def _events(old: Table, before: PublicView | None, feed: Feed) -> list[Json]:
    """Returns what has happened since the table and its deal were as given."""
    table = feed.table
    happened = []
    if (after := feed.public) and table.deal_number > old.deal_number:
        happened = [{"kind": "deal", "deal": table.deal_number}]
    elif before and after:
        happened = views.events_between(before, after)
    if table.status is Status.ENDED and old.status is not Status.ENDED:
        happened.append({"kind": "match_over"})
    return happened


def _reseat_talk(feed: Feed, old: Table) -> None:
    """Sends the talk again when seats change hands, since a page knows an author by their seat."""
    if feed.talk:
        before, after = ({n: p.id for n, p in table.people()} for table in (old, feed.table))
        if before != after:
            feed.show_talk(feed.pages)


def _summary(page: Page, feed: Feed) -> Json:
    """Returns a table's line. The one on show is never `on_turn`, to spare two frames a card."""
    table, is_shown = feed.table, feed is page.feed and not page.is_watcher
    return {
        "id": table.id,
        "title": views.title(page.t, table),
        "on_turn": not is_shown and feed.awaited_seat == table.seat_of(page.person_id),
        "status": table.status,
        "private": table.is_solo,
        "players": table.players,
        "tournament": table.tournament_id,
    }
