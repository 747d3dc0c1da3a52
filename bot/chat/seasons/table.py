"""A season's table: as text, as a picture, and as files."""

from collections.abc import Iterator, Sequence

from telegram.constants import MessageLimit

from bot.chat.seasons.buttons import Form, ManageSeason, SeasonWall, ShowSeason
from bot.chat.ui.buttons import RunCommand, button, command_button, keyboard
from bot.chat.ui.paging import page_arrows, pages_of
from bot.chat.ui.screen import File, Reader, Rendered, Screen
from bot.chat.ui.spreadsheets import csv_file
from bot.texts.markup import bold, dotted, italic, length, lines
from bot.views.season import SeasonView, dated_name, points_text, rules_line
from bot.views.standings import StandingsRow
from engine.season import SeasonRow
from storage.database import Transaction
from storage.people.groups import local_time

_PEOPLE_A_PAGE = 24


class SeasonScreen(Screen, kind="season"):
    """One page of a season's table, or all of it as a file."""

    season: int
    page: int = 0
    form: Form = Form.TEXT

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        view = await SeasonView.load(tx, reader.t, await tx.seasons.get(self.season))
        heading = lines(f"📅 {bold(view.title)}", view.subtitle)
        name = f"briscola-season-{local_time(reader.now, view.group):%Y-%m-%d}"
        if self.form is Form.PDF and view.table.rows:
            return Rendered(heading, file=File(f"{name}.pdf", b"", view.standings()))
        if self.form is Form.CSV:
            return Rendered(heading, file=csv_file(reader.t, name, _cells(view)))
        return self._page(view, heading, reader)

    def _page(self, view: SeasonView, heading: str, reader: Reader) -> Rendered:
        t, season, rows = view.t, view.season, view.table.rows
        if not season.is_open:
            winners = view.leaders_line()
            heading = lines(heading, t("🏁 The season is over."), winners and f"🏆 {winners}")
        is_picture = self.form is Form.PICTURE and bool(rows)
        pages = _captioned(view, heading) if is_picture else pages_of(rows, _PEOPLE_A_PAGE)
        page = min(self.page, len(pages) - 1)
        part = view.standings(pages[page])
        text = _text(view, heading, [*map(_line, part.rows)])
        picture = part if is_picture else None
        here = ShowSeason(season=season.id, page=page, form=Form.PICTURE if picture else Form.TEXT)
        forms = [
            button(t("📝 Text"), here.but(form=Form.TEXT, page=0))
            if picture
            else button(t("🖼 Picture"), here.but(form=Form.PICTURE, page=0)),
            button("🖨 PDF", ShowSeason(season=season.id, form=Form.PDF)),
            button("📄 CSV", ShowSeason(season=season.id, form=Form.CSV)),
        ]
        new = button(t("➕ New season"), RunCommand(name="season", arguments="new"))
        buttons = keyboard(
            page_arrows(page, len(pages), lambda other: here.but(page=other)),
            forms if view.table.rows else [],
            [
                command_button(t("📜 History"), "history"),
                button(t("📺 Wall page"), SeasonWall(season=season.id)) if reader.links else None,
            ],
            [
                button(t("⚙️ Manage"), ManageSeason(season=season.id)),
                new if reader.group and not season.is_open else None,
            ],
        )
        return Rendered(text, buttons, picture)


def _text(view: SeasonView, heading: str, listed: Sequence[str]) -> str:
    body = [*listed, "", italic(view.legend)]
    if not view.table.rows:
        body = [view.t("No results yet. Every tournament that an admin opens will count.")]
    return lines(heading, "", *body, italic(rules_line(view.t, view.season)))


def _captioned(view: SeasonView, heading: str) -> list[Sequence[SeasonRow]]:
    """Cuts the table into pictures, each of as many people as its caption can list."""
    pages: list[list[SeasonRow]] = [[]]
    left = room = MessageLimit.CAPTION_LENGTH - length(_text(view, heading, []))
    for row, shown in zip(view.table.rows, view.standings().rows, strict=True):
        needed = length(_line(shown)) + 1
        if pages[-1] and (needed > left or len(pages[-1]) == _PEOPLE_A_PAGE):
            pages.append([])
            left = room
        pages[-1].append(row)
        left -= needed
    return [*pages]


def _line(row: StandingsRow) -> str:
    return dotted(f"{row.place}. {row.name}", bold(str(row.figures[0])), italic(row.small_print))


def _cells(view: SeasonView) -> Iterator[list[object]]:
    """Yields the file's rows. Dropped evenings have a column, as a spreadsheet reads (3) as -3."""
    t, table = view.t, view.table
    evenings = [dated_name(t, view.group, each) for each in view.evenings]
    yield [
        t.context("column", "Place"),
        t.context("column", "Player"),
        t.context("column", "Points"),
        t.context("column", "Played"),
        t.context("column", "First places"),
        *(f"#{n} {name}" for n, name in enumerate(evenings, 1)),
        t.context("column", "Dropped"),
    ]
    for place, person, points, played, firsts in table.rows:
        results = table.results(person)
        yield [
            *(place, view.names[person], points_text(t, points), played, firsts),
            *[points_text(t, results[n]) if n in results else "" for n in range(len(evenings))],
            " ".join([f"#{n + 1}" for n in sorted(table.dropped(person))]),
        ]
