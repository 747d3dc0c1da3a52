"""A table's other messages: the group's live view, its results and a seat on offer."""

from dataclasses import asdict
from functools import partial
from typing import Self

from bot.chat.tables import buttons
from bot.chat.tables.hand import Hand
from bot.chat.tables.lobby import group_lobby, share_button
from bot.chat.tables.picture_words import call_result_scene
from bot.chat.tables.play_text import play_lines, trick_in_play
from bot.chat.tables.text import TableText, deal_name
from bot.chat.ui.buttons import (
    button,
    format_rows,
    in_rows,
    keyboard,
    link,
)
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.tables.lobby import can_grow
from bot.services.tables.review import finished_deal
from bot.texts.markup import bold, dotted, lines
from bot.texts.terms import format_label, game_label, level_name
from bot.views.lobby import Terms, game_picks
from bot.views.seat import OFFERED_LEVELS
from engine.variants import VARIANTS
from engine.view import PublicView, public_view
from storage.database import Transaction
from storage.tables.tables import Status, Table, Totals

HAND_LINK = "hand"  # A deep link's value, followed by a table's id.


class GroupTable(Screen, kind="table", key="table:{table}"):
    """The group's live message for a casual table: its lobby, and then what all can see."""

    follows_chat = True
    table: int
    formats_shown: bool = False
    games_shown: bool = False

    @property
    def linked_from(self) -> Screen:
        return Hand(table=self.table)

    @property
    def _page(self) -> buttons.LobbyPage:
        return "game" if self.games_shown else "format" if self.formats_shown else "main"

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        table = await tx.tables.find(self.table)
        if table is None:
            return None
        text = TableText(reader.t, table, reader.deck)
        if table.status is Status.OPEN:
            return group_lobby(text, await tx.tables.kept_seats(table), self._page)
        if table.status is Status.ENDED and not table.has_result:
            return Rendered(f"✖️ {text.outcome()}", silent=True)
        return _position(text, reader, (await tx.deals.seen_by_all(table))[0])


class DealResult(Screen, kind="deal_result"):
    """A deal's points, with the match as it stood then: the table may move on before it is sent."""

    merges = True
    table: int
    deal: int
    totals: Totals

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls(table=table.id, deal=table.finished_deals, totals=table.totals)

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        holders = await tx.handovers.holders(await tx.tables.get(self.table))
        view = public_view((await finished_deal(tx, holders.table, self.deal)).deal)
        table = holders.table_at(self.deal, dict.fromkeys(holders.table.seats, view.move - 1))
        table.deal_number = table.finished_deals = self.deal
        table.totals = self.totals
        text = TableText(reader.t, table, reader.deck)
        return Rendered(
            lines(dotted(f"🏁 {text.title}", text.last_deal(view)), text.standing()),
            picture=call_result_scene(
                reader.t, view, text.bare_names, table.match.scores, reader.style
            ),
        )


class MatchResult(Screen, kind="result"):
    merges = True
    table: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, table = reader.t, await tx.tables.get(self.table)
        text = TableText(t, table, reader.deck)
        # Results of several tables may share a message, so the button says whose it is.
        whose = text.title if table.number > 1 else None
        rematch = buttons.rematch_row(t, table, whose, one_more=table.latecomer_id is not None)
        return Rendered(
            lines(
                f"🏆 {text.outcome()}",
                text.standing() if table.variant.sides > 2 else None,
                dotted(text.title, text.last_deal(await tx.deals.last_finished(table))),
            ),
            keyboard(rematch, buttons.look_back_row(t, table)),
            text.result_scene(reader.style, t("Match over")),
        )


class SeatOffer(Screen, kind="substitute", key="substitute:{table}:{seat}"):
    """Asks the group, or a player who can invite a friend, for someone to take over a hand."""

    table: int
    seat: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        table = await tx.tables.get(self.table)
        if not table.is_under_way or not table.seats[self.seat].substitute_invited:
            return None
        t, text = reader.t, TableText(reader.t, table)
        absent, partners = text.name(self.seat), table.variant.teammates(self.seat)
        if table.is_for_friends:
            words = t(
                "🆘 {absent} is away. Whoever follows the table's link now takes over the hand.",
                absent=absent,
            )
            return Rendered(words, keyboard([share_button(reader, table)]), live=True)
        if len(partners) == 1:
            words = t(
                "🆘 {name} needs a partner in place of {absent}. Who takes over the hand?",
                name=text.name(partners[0]),
                absent=absent,
            )
        else:
            words = t(
                "🆘 {table}: {absent} is away. Who takes over the hand?",
                table=text.title,
                absent=absent,
            )
        take = buttons.TakeSeat(table=table.id, seat=self.seat)
        return Rendered(
            words, keyboard([button(t("🪑 Take the seat"), take, "primary")]), live=True
        )


class SoloMenu(Screen, kind="solo"):
    """The game, the format and the level of a private game."""

    target: int
    players: int
    formats_shown: bool = False

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, variant = reader.t, VARIANTS[self.players]
        here = buttons.PickSolo(target=self.target, players=self.players)
        start = partial(buttons.StartSolo, target=self.target, players=self.players)
        levels = [
            button(f"▶️ {level_name(t, level)}", start(level=level), "success")
            for level in OFFERED_LEVELS
        ]
        words = lines(
            t("🤖 Against the computer: pick a level to start."), f"👥 {game_label(t, variant)}"
        )
        if self.formats_shown:
            formats = format_rows(
                t,
                self.target,
                lambda to: buttons.PickSolo(target=to, players=self.players),
                variant.offered_formats,
            )
            return Rendered(words, keyboard(*in_rows(levels, 2), *formats))
        length = format_label(t, variant.format(self.target))
        games = [
            button(game.label, buttons.PickSolo(**asdict(game.value)))
            for game in game_picks(t, Terms(self.players, self.target))
            if not game.chosen
        ]
        show_formats = button(f"🎯 {length}", here.but(formats_shown=True))
        return Rendered(words, keyboard(*in_rows(levels, 2), *in_rows(games, 2), [show_formats]))


def _position(text: TableText, reader: Reader, view: PublicView) -> Rendered:
    """Returns what all can see of the deal. The last position stays, above the result."""
    t, table = text.t, text.table
    my_cards = link(t("🃏 My cards"), reader.start_link(f"{HAND_LINK}{table.id}"), "primary")
    join = button(t("🙋 Join next"), buttons.JoinNext(table=table.id))
    watch_url = reader.links.watch_from_group(table, reader.bot_username) if reader.links else None
    watch = link(t("👀 Watch"), watch_url)
    offered = [*filter(None, (my_cards, watch, join if can_grow(table) else None))]
    note = None
    if table.status is Status.ENDED:
        banner = t("Match over")
    elif table.status is Status.PAUSED:
        banner, note = t("Paused"), t("Everyone is away. Play goes on when someone comes back.")
    elif view.turn is None:
        banner = t("Next deal in a moment")
        note = text.last_deal(view) if table.deal_number in table.totals.void else None
    else:
        banner = text.waiting_for(view)
    return Rendered(
        lines(
            dotted(
                f"🃏 {bold(text.title)}", deal_name(t, table.ordinal(table.deal_number)), banner
            ),
            play_lines(text, view),
            trick_in_play(text, view),
            note,
        ),
        keyboard(*in_rows(offered, 2)) if table.is_under_way else (),
        text.scene(view, reader.style, banner),
        silent=True,
        live=table.is_under_way,
    )
