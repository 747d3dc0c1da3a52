"""A match's finished deals: the record, the step-through and the coach's review.

They all go to the private chat, to spare the group's flood limit.
"""

from dataclasses import replace
from functools import partial
from hashlib import blake2b

from bot.chat.tables import picture_words
from bot.chat.tables.buttons import AskReview, GetRecord, LookBack, ShowTrick, review_button
from bot.chat.tables.play_text import sides_line, trumps_line
from bot.chat.tables.text import TableText, deal_name
from bot.chat.ui.buttons import Button, Dismiss, Keyboard, button, keyboard
from bot.chat.ui.notice import say
from bot.chat.ui.request import Answer, Request
from bot.chat.ui.screen import File, Reader, Rendered, Screen
from bot.pictures.scenes import OpenTrickScene
from bot.services.errors import DealUnfinished, NotAvailable
from bot.services.tables.review import (
    ask_for_review,
    check_finished,
    finished_deal,
    table_to_look_back_at,
)
from bot.texts.markup import bold, code, dotted, italic, lines
from bot.texts.names import name_of
from bot.views.look_back import open_tricks, trump_card
from bot.views.review import findings_of
from engine.cards import Card
from engine.deal import Deal
from engine.record import write_record
from engine.view import public_view
from storage.database import Transaction
from storage.people.people import Deck
from storage.tables.tables import Table


async def get_record(request: Request, action: GetRecord) -> Answer:
    if not (await table_to_look_back_at(request.work, request, action.table)).counted_deals:
        raise DealUnfinished
    return await request.send_privately(Record(table=action.table))


async def look_back(request: Request, action: LookBack) -> Answer:
    table = await table_to_look_back_at(request.work, request, action.table)
    return await request.send_privately(_open_trick(table, action))


async def show_trick(request: Request, action: ShowTrick) -> None:
    request.check_private()
    tx = request.work.tx
    table = await tx.tables.find(action.table)
    if table is None or not table.finished_deals:
        raise NotAvailable
    if action.ticket != await _ticket_for(tx, table, request.person.id):
        raise NotAvailable
    await request.show(_open_trick(table, action))


async def ask_review(request: Request, action: AskReview) -> Answer:
    table = await table_to_look_back_at(request.work, request, action.table)
    is_ready = await ask_for_review(request.work, request.person, table, action.deal)
    return None if is_ready else say("The coach is going over your cards…")


class Record(Screen, kind="record", key="record:{table}"):
    """The match's finished deals, as a file."""

    table: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, table = reader.t, await tx.tables.get(self.table)
        text = TableText(t, table)
        deals = [await finished_deal(tx, table, n) for n in table.counted_deals]
        record = write_record([(stored.deal, stored.salt) for stored in deals])
        name, holders = f"briscola-{table.id}.json", await tx.handovers.holders(table)
        seats = [
            " → ".join([*(name_of(p, t("Player")) for p in holders.of_seat(n)[:-1]), last])
            for n, last in text.names.items()
        ]
        return Rendered(
            lines(
                dotted(f"📄 {bold(t('Match record'))}", text.place),
                text.standing(),
                t("Seats, from 0: {names}", names=", ".join(seats)),
                t("The unfinished deal is left out.")
                if table.deal_number > table.finished_deals
                else None,
                t("To check the shuffles: {command}", command=code(f"briscola replay {name}")),
            ),
            file=File(name, record.encode()),
        )


class OpenTrick(Screen, kind="open_trick", key="open_trick:{table}"):
    """One trick of a finished deal, with every hand open."""

    table: int
    deal: int
    trick: int  # From 1.

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        assert reader.person is not None
        t, table = reader.t, await tx.tables.get(self.table)
        stored = await finished_deal(tx, table, self.deal)
        deal, opened = stored.deal, open_tricks(stored.deal)[self.trick - 1]
        before, trick, points = opened.before, opened.trick, opened.points
        holders = await tx.handovers.holders(table)
        text = TableText(t, holders.table_at(self.deal, opened.moves), reader.deck)
        seat = holders.seat_of(reader.person.id)
        # The suit may have been named only after this trick.
        view = replace(public_view(before), auction=deal.auction)
        call = deal.result.call if deal.result else None
        progress = t("trick {trick} of {tricks}", trick=self.trick, tricks=table.variant.tricks)
        title = dotted(deal_name(t, table.ordinal(self.deal)), progress)
        winner = text.name(opened.winner)
        taken = t.plural(
            "✓ {name} takes it: {count} point",
            "✓ {name} takes it: {count} points",
            trick.points,
            name=winner,
        )
        return Rendered(
            lines(
                dotted(f"🔎 {bold(title)}", text.place),
                trumps_line(text, view),
                sides_line(text, call.caller, call.partner) if call else None,
                "",
                *(_play(text, before, n, card) for n, card in trick.plays),
                taken,
                "",
                text.score_line(points, table.variant.side_of(seat or 0)),
                text.fingerprint(stored.fingerprint),
            ),
            self._buttons(text, await _ticket_for(tx, table, reader.person.id), seat),
            OpenTrickScene(
                hands=tuple(before.hand(n) for n in range(table.players)),
                trick=trick,
                trump_card=trump_card(deal),
                seats=tuple(replace(label, away=False) for label in text.seat_labels()),
                points=points,
                title=title,
                notes=picture_words.notes(t, view, text.bare_names),
                style=reader.style_at(table.group),
                words=picture_words.table_words(t),
                call=call,
            ),
        )

    def _buttons(self, text: TableText, ticket: str, seat: int | None) -> Keyboard:
        t, last = text.t, text.table.variant.tricks

        def step(label: str, deal: int, trick: int) -> Button:
            return button(label, ShowTrick(table=self.table, deal=deal, trick=trick, ticket=ticket))

        def to_deal(label: str, number: int) -> Button | None:
            if not 1 <= number <= len(deals := text.table.counted_deals):
                return None
            return step(label.format(deal_name(t, number)), deals[number - 1], 1)

        # The tricks wrap round, so that both arrows always work and never move.
        earlier = step("◀️", self.deal, (self.trick - 2) % last + 1)
        later = step("▶️", self.deal, self.trick % last + 1)
        number = text.table.ordinal(self.deal)
        previous_deal, next_deal = to_deal("‹ {}", number - 1), to_deal("{} ›", number + 1)
        review = None if seat is None else review_button(t, text.table, self.deal)
        close = button(t("Close"), Dismiss())
        return keyboard([earlier, later], [previous_deal, next_deal], [review, close])


class CoachReview(Screen, kind="review", key="review:{review}"):
    review: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        t, review = reader.t, await tx.reviews.find(self.review)
        if review is None or review.mistakes is None:
            return None
        text = TableText(t, await tx.tables.get(review.table_id), reader.deck)
        findings = [each.words(t, reader.deck) for each in await findings_of(tx, review)]
        look_at = partial(LookBack, table=review.table_id, deal=review.deal)
        tricks = [
            button(t("🔎 Trick {trick}", trick=m.trick), look_at(trick=m.trick))
            for m in review.mistakes
            if isinstance(m.played, Card)
        ]
        number = text.table.ordinal(review.deal)
        praise = t("None of your moves clearly cost you anything. Well played!")
        return Rendered(
            lines(
                dotted(f"🔎 {bold(t('Review of deal {deal}', deal=number))}", text.place),
                "\n\n".join(findings) or praise,
                "",
                italic(t("Judged only on what you could see at the time.")),
            ),
            keyboard([*tricks, button(t("Close"), Dismiss())]),
        )


def _open_trick(table: Table, action: LookBack | ShowTrick) -> OpenTrick:
    check_finished(table, action.deal)
    if action.trick > table.variant.tricks:
        raise NotAvailable
    return OpenTrick(table=table.id, deal=action.deal, trick=action.trick)


async def _ticket_for(tx: Transaction, table: Table, person_id: int) -> str:
    """Returns proof that the person may look back at the match, made from the first deal's salt."""
    salt = (await finished_deal(tx, table, 1)).salt
    return blake2b(f"{salt} {person_id}".encode(), digest_size=6).hexdigest()


def _play(text: TableText, before: Deal, seat: int, card: Card) -> str:
    played = f"{text.name(seat)}  {bold(text.card(card))}"
    kept = ", ".join(text.card(other) for other in before.hand(seat) if other != card)
    gap = "\n   " if text.deck is Deck.ITALIAN else "  "  # Its names are too long for one line.
    return played + gap + text.t("(keeps {cards})", cards=kept) if kept else played
