"""What a group sees of a table: one live message, its results, and a call for a substitute."""

from bot.screens import actions
from bot.screens.drawing import Drawing, button, keyboard, link
from bot.screens.hand import Hand
from bot.screens.hand_buttons import look_back_row
from bot.screens.lobby import lobby
from bot.screens.screen import Reader, Screen
from bot.screens.table_text import TableText
from bot.texts.markup import bold, dotted, lines
from engine.rules import across_from
from engine.view import PublicView
from storage.table import Status
from storage.transaction import Transaction

HAND_LINK = "hand"  # A deep link's value, followed by a table's id.


class GroupTable(Screen, kind="table"):
    follows_chat = True
    table: int
    formats_shown: bool = False

    @property
    def key(self) -> str:
        return f"table:{self.table}"

    @property
    def linked_from(self) -> Screen:
        return Hand(table=self.table)

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing | None:
        table = await tx.tables.find(self.table)
        if table is None:
            return None
        text = TableText(reader.t, table, reader.deck)
        if table.status is Status.OPEN:
            return lobby(text, formats_shown=self.formats_shown)
        if table.status is Status.ENDED and table.winner is None:
            return Drawing(f"✖️ {text.outcome()}", silent=True)
        return _position(text, reader, *await tx.deals.seen_by_all(table))


def _position(text: TableText, reader: Reader, view: PublicView, fingerprint: str) -> Drawing:
    """The last one stays in the chat, and the result follows in a message of its own."""
    t, table = text.t, text.table
    my_cards = link(t("🃏 My cards"), reader.start_link(f"{HAND_LINK}{table.id}"), "primary")
    if table.status is Status.ENDED:
        banner = t("Match over")
    elif table.status is Status.PAUSED:
        banner = t("Paused")
    elif view.turn is None:
        banner = t("Next deal in a moment")
    else:
        banner = t("{name} to play", name=text.bare_names[view.turn])
    return Drawing(
        lines(
            dotted(f"🃏 {bold(text.title)}", t("Deal {number}", number=table.deal_number), banner),
            text.play(view),
            t("Everyone is away. Play goes on when someone comes back.")
            if table.status is Status.PAUSED
            else None,
            text.fingerprint(fingerprint),
        ),
        keyboard([my_cards if table.is_under_way else None]),
        text.scene(view, reader.style, banner),
        silent=True,
        live=table.is_under_way,
    )


class MatchResult(Screen, kind="result"):
    merges = True
    table: int

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        t, table = reader.t, await tx.tables.get(self.table)
        text = TableText(t, table)
        # Results of several tables may share a message, so the button says whose it is.
        label = dotted(t("🔁 Rematch"), text.title if table.number > 1 else None)
        return Drawing(
            lines(f"🏆 {text.outcome()}", dotted(text.title, text.last_deal())),
            keyboard(
                [button(label, actions.Rematch(table=table.id), "primary")], look_back_row(t, table)
            ),
            text.result_scene(reader.style, t("Match over")),
        )


class SubstituteCall(Screen, kind="substitute"):
    table: int
    seat: int

    @property
    def key(self) -> str:
        return f"substitute:{self.table}:{self.seat}"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing | None:
        table = await tx.tables.get(self.table)
        if not table.is_under_way or not table.seats[self.seat].substitute_invited:
            return None
        t, text = reader.t, TableText(reader.t, table)
        take = button(
            t("🪑 Take the seat"), actions.TakeSeat(table=table.id, seat=self.seat), "primary"
        )
        return Drawing(
            t(
                "🆘 {name} needs a partner in place of {absent}. Who takes over the hand?",
                name=text.name(across_from(self.seat)),
                absent=text.name(self.seat),
            ),
            keyboard([take]),
            live=True,
        )
