"""The panel's pages for the format of a match, in all rounds or in one."""

from bot.chat.tournaments.buttons import Organise, PageName
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.panel.settings import rows_of
from bot.chat.ui.buttons import (
    CHIAMATA_DEALS,
    EXACT_DEALS,
    Button,
    choice,
    format_rows,
    in_rows,
    keyboard,
)
from bot.services.tournaments.settings import ChangeSetting
from bot.texts.markup import bold, lines
from bot.texts.terms import format_label
from engine.match import Format
from engine.tournament import Kind
from storage.tournaments.settings import Menu


async def formats(page: PanelPage) -> Content:
    t, competition = page.t, page.state.competition

    def row(label: str, to_final: int | None) -> list[Button]:
        match = format_label(t, competition.settings.knock_out_format(to_final))
        return [page.to(f"{label}: {match}", PageName.FORMAT, to_final)]

    rounds = (row(page.text.round(n), n) for n in reversed(range(competition.knock_out_rounds)))
    usual = row(t("All rounds"), None) * ("format" not in competition.fixed_settings)
    body = lines(bold(page.label("format")), t("Matches already under way keep their format."))
    return body, keyboard(usual, *rounds, page.back(PageName.SETTINGS))


async def one_format(page: PanelPage) -> Content:
    t, chosen, to_final = page.t, page.tournament.settings, page.at.subject
    if chosen.kind is Kind.CHIAMATA:
        return await exact_deals(page)
    title = t("All rounds") if to_final is None else page.text.round(to_final)
    match = chosen.knock_out_format(to_final)
    rows = format_rows(t, 0 if match.exact else match.target, lambda to: _set(page, Format(to)))
    exact = page.at.but(page=PageName.DEALS)
    rows.append([choice(t("A set number of deals…"), exact, chosen=match.exact)])
    if to_final in chosen.round_formats:
        rows.append([choice(t("Same as the rest"), _set(page, None), chosen=False)])
    return bold(title), keyboard(*rows, page.back(PageName.FORMATS))


async def exact_deals(page: PanelPage) -> Content:
    match = page.tournament.settings.knock_out_format(page.at.subject)
    is_chiamata = page.state.competition.kind is Kind.CHIAMATA
    back = (
        page.back(PageName.FORMATS) if is_chiamata else page.back(PageName.FORMAT, page.at.subject)
    )
    deals = [
        choice(str(n), _set(page, Format(n, exact=True)), chosen=match.exact and n == match.target)
        for n in (CHIAMATA_DEALS if is_chiamata else EXACT_DEALS)
    ]
    return page.t("How many deals? All are played, so a match may end level."), keyboard(
        *in_rows(deals, 3), *rows_of(page, Menu.DEALS), back
    )


def _set(page: PanelPage, match: Format | None) -> Organise:
    name = "format" if page.at.subject is None else "round_formats"
    return page.doing(ChangeSetting(name=name, value=match, round=page.at.subject))
