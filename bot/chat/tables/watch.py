"""Watch, without a Main Mini App: the group's link leads here, to a button that opens it."""

from bot.chat.tables.text import TableText
from bot.chat.ui.buttons import PageButton, keyboard
from bot.chat.ui.request import Request
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.links import table_in
from bot.services.errors import TableClosed
from bot.texts.markup import bold, dotted, lines
from storage.database import Transaction


class WatchOffer(Screen, kind="watch", key="watch"):
    """This screen offers Watch. It checks the token as it is rendered, since the table may end."""

    token: str

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, links = reader.t, reader.links
        table = await tx.tables.find(table_in(self.token) or 0)
        if table is None or links is None or not links.may_watch(table, self.token):
            return Rendered(t("That table is closed."))
        text = TableText(t, table)
        watch = PageButton(t("👀 Watch"), url=links.watch(table), style="primary")
        heading = dotted(f"👀 {bold(text.title)}", text.place)
        return Rendered(lines(heading, text.standing()), keyboard([watch]))


async def follow_watch_link(request: Request, token: str) -> None:
    if table_in(token) is None:
        raise TableClosed
    await request.send(WatchOffer(token=token[:64]))
