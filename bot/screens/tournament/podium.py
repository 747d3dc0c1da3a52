"""A tournament's last word."""

from itertools import takewhile

from bot.pictures.scenes import PodiumScene
from bot.screens.drawing import Drawing, button, keyboard
from bot.screens.hand_buttons import look_back_row
from bot.screens.screen import Reader, Screen
from bot.screens.table_text import group_title
from bot.screens.tournament.actions import ShowBracket
from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.text import TournamentText
from bot.texts.markup import bold, dotted, lines
from engine.bracket import Bracket, EntryId, podium
from storage.tournaments.tournament import Phase
from storage.transaction import Transaction


class Podium(Screen, kind="podium"):
    tournament: int
    fallback: tuple[int, ...] = ()

    @property
    def private_fallback(self) -> tuple[int, ...]:
        return self.fallback

    @property
    def key(self) -> str:
        return f"tournament:{self.tournament}:podium"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing | None:
        sheet = await Sheet.load(tx, self.tournament)
        if sheet.tournament.phase is not Phase.FINISHED:
            return None
        t, text, bracket = reader.t, TournamentText(reader.t, sheet), sheet.bracket
        place = dotted(text.title, group_title(t, sheet.tournament.group))
        last = [p for p in (bracket.final, bracket.for_third) if p and len(p.entries) == 2]
        names = tuple(
            tuple(text.bare_name(p) for e in step for p in bracket.standings[e].entry.players)
            for step in takewhile(bool, _steps(bracket))
        )
        tables = [await tx.tables.get(held.table) for held in map(sheet.table_of, last) if held]
        return Drawing(
            lines(*podium_lines(text), "", *map(text.result, last), place),
            keyboard(
                *(look_back_row(t, table, table.stage[t.language]) for table in tables),
                [button(t("📊 Bracket"), ShowBracket(tournament=sheet.id))],
            ),
            PodiumScene(t("Champions"), place, names) if bracket.champion else None,
            live=not sheet.tournament.is_settled,  # An undo removes it.
        )


def champions_line(text: TournamentText) -> str:
    t, champion = text.t, text.sheet.bracket.champion
    if champion is None:
        return t("Nobody won the final.")
    title = t("Champions")
    return f"🏆 {bold(f'{title}: {text.marked_pair(champion)}')}"


def podium_lines(text: TournamentText) -> list[str]:
    _, second, third = _steps(text.sheet.bracket)
    return [
        champions_line(text),
        *(f"🥈 {text.marked_pair(entry)}" for entry in second),
        *(f"🥉 {text.marked_pair(entry)}" for entry in third),
    ]


def _steps(bracket: Bracket) -> tuple[tuple[EntryId, ...], ...]:
    places = podium(bracket)
    return (places.first,) if places.first else (), places.second, places.third
