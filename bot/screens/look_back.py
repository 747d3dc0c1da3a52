"""A match's finished deals, with every card open: as a record, and trick by trick."""

from dataclasses import replace
from hashlib import blake2b

from bot.pictures.scenes import OpenTrickScene
from bot.screens.actions import Dismiss
from bot.screens.afterwards_actions import AskReview, Step
from bot.screens.drawing import Button, Drawing, File, Keyboard, button, keyboard
from bot.screens.screen import Reader, Screen
from bot.screens.table_text import TableText
from bot.texts.markup import bold, code, dotted, lines, score
from engine.cards import DECK, Card
from engine.deal import Deal
from engine.record import write_record
from engine.rules import side_of
from storage.deals import StoredDeal
from storage.preferences import Deck
from storage.table import Table
from storage.transaction import Transaction


async def finished_deal(tx: Transaction, table: Table, number: int) -> StoredDeal:
    """The one way to a deal's open cards. One that was cut short may yet be played on."""
    stored = await tx.deals.get(table, number)
    if not stored.deal.is_over:
        raise LookupError(f"deal {number} of table {table.id} is not over")
    return stored


async def ticket_for(tx: Transaction, table: Table, person_id: int) -> str:
    """Proof that this person was let in. Whoever could make one has the record already."""
    salt = (await finished_deal(tx, table, 1)).salt
    return blake2b(f"{salt} {person_id}".encode(), digest_size=6).hexdigest()


def tricks_in_a_deal(table: Table) -> int:
    return len(DECK) // table.players


def before_move(deal: Deal, move: int) -> Deal:
    return Deal.start(deal.deck, deal.players, deal.dealer, deal.options).after(deal.plays[:move])


class Record(Screen, kind="record"):
    table: int

    @property
    def key(self) -> str:
        return f"record:{self.table}"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        t, table = reader.t, await tx.tables.get(self.table)
        text = TableText(reader.t, table)
        deals = [await finished_deal(tx, table, n + 1) for n in range(table.finished_deals)]
        record = write_record([(stored.deal, stored.salt) for stored in deals])
        name = f"briscola-{table.id}.json"
        return Drawing(
            lines(
                dotted(f"📄 {bold(t('Match record'))}", text.place),
                text.standing(),
                t("Seats, from 0: {names}", names=", ".join(text.names.values())),
                t("The unfinished deal is left out.") if table.deal_number > len(deals) else None,
                t("To check the shuffles: {command}", command=code(f"briscola replay {name}")),
            ),
            file=File(name, record.encode()),
        )


class OpenTrick(Screen, kind="open_trick"):
    table: int
    deal: int
    trick: int  # From 1.

    @property
    def key(self) -> str:
        return f"open_trick:{self.table}"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        assert reader.person is not None
        t, table = reader.t, await tx.tables.get(self.table)
        text, seat = TableText(t, table, reader.deck), table.seat_of(reader.person.id)
        stored = await finished_deal(tx, table, self.deal)
        before = before_move(stored.deal, (self.trick - 1) * table.players)
        trick = stored.deal.tricks[self.trick - 1]
        points = before.after(trick.cards).points
        title = dotted(
            t("Deal {number}", number=self.deal),
            t("trick {trick} of {tricks}", trick=self.trick, tricks=tricks_in_a_deal(table)),
        )
        stock = (
            t.plural("{count} card left", "{count} cards left", len(before.stock))
            if before.stock
            else t("last cards")
        )
        own = side_of(seat or 0)
        return Drawing(
            lines(
                dotted(f"🔎 {bold(title)}", text.place),
                dotted(t("Trump: {card}", card=text.card(before.face_up)), stock),
                "",
                *(_play(text, before, n, card) for n, card in trick.plays),
                t.plural(
                    "✓ {name} takes it: {count} point",
                    "✓ {name} takes it: {count} points",
                    trick.points,
                    name=text.name(trick.winner(before.trumps)),
                ),
                "",
                f"{text.side(own)}  {bold(score(points, own))}  {text.side(1 - own)}",
                text.fingerprint(stored.fingerprint),
            ),
            self._buttons(text, await ticket_for(tx, table, reader.person.id), seat),
            OpenTrickScene(
                hands=tuple(before.hand(n) for n in range(table.players)),
                trick=trick,
                face_up=before.face_up,
                stock=len(before.stock),
                seats=tuple(replace(label, away=False) for label in text.seat_labels()),
                points=points,
                title=title,
                style=reader.style,
                viewer=seat or 0,
            ),
        )

    def _buttons(self, text: TableText, ticket: str, seat: int | None) -> Keyboard:
        t, last = text.t, tricks_in_a_deal(text.table)

        def step(label: str, deal: int, trick: int) -> Button | None:
            action = Step(table=self.table, deal=max(deal, 1), trick=trick, ticket=ticket)
            return button(label, action) if 1 <= deal <= text.table.finished_deals else None

        review = button(t.context("noun", "🎓 Review"), AskReview(table=self.table, deal=self.deal))
        return keyboard(
            # They wrap round, so that both always work and stay under the thumb.
            [
                step("◀️", self.deal, (self.trick - 2) % last + 1),
                step("▶️", self.deal, self.trick % last + 1),
            ],
            [
                step(f"‹ {t('Deal {number}', number=self.deal - 1)}", self.deal - 1, 1),
                step(f"{t('Deal {number}', number=self.deal + 1)} ›", self.deal + 1, 1),
            ],
            [None if seat is None else review, button(t("Close"), Dismiss())],
        )


def _play(text: TableText, before: Deal, seat: int, card: Card) -> str:
    played = f"{text.name(seat)}  {bold(text.card(card))}"
    kept = ", ".join(text.card(other) for other in before.hand(seat) if other != card)
    gap = "\n   " if text.deck is Deck.ITALIAN else "  "  # Its names are too long for one line.
    return played + gap + text.t("(keeps {cards})", cards=kept) if kept else played
