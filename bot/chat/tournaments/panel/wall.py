"""The panel's page that gives out the wall page's link, and revokes it."""

from urllib.parse import urlsplit

from bot.chat.tournaments.buttons import PageName
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.ui.buttons import Button, keyboard, link
from bot.services.tournaments.wall import SetWall, has_lapsed
from bot.texts import Texts
from bot.texts.markup import bold, code, lines


async def wall(page: PanelPage) -> Content:
    t, token = page.t, page.tournament.wall_token
    heading, back = bold(t("📺 Wall page")), page.back(PageName.MORE)
    about = t(
        "A web page for a television or a projector: the tables, who is next, "
        "and the standings or the bracket. It keeps itself up to date."
    )
    if page.links is None:
        why = t(
            "This bot has no web address, so it can't show one. "
            "Ask whoever runs the bot to set BRISCOLA_WEB_URL."
        )
        return lines(heading, about, "", why), keyboard(back)
    if has_lapsed(page.tournament, page.now):
        return lines(heading, t("It closed a week after the tournament ended.")), keyboard(back)
    who = t("Anyone with the link can see the players' names, until a week after the end.")
    if token is None:
        turn_on = page.do(t("Turn it on"), SetWall(on=True), "primary")
        return lines(heading, about, "", who), keyboard([turn_on], back)
    address, visit = wall_link(t, page.links.wall(token))
    revoke = page.to(t("Revoke the link"), PageName.REVOKE_WALL)
    return lines(heading, address, "", who), keyboard([visit], [revoke], back)


def wall_link(t: Texts, url: str) -> tuple[str, Button | None]:
    """Returns the lines that give a wall page's address, and the button that opens it."""
    fits_a_button = "." in (urlsplit(url).hostname or "")  # Telegram refuses "localhost".
    visit = link(t("📺 Open the page"), url if fits_a_button else None, "primary")
    return lines(t("Open this in the television's browser:"), code(url)), visit


async def confirm_revoking(page: PanelPage) -> Content:
    t = page.t
    question = t("Revoke the link? The page closes wherever it is open. You can make a new link.")
    yes = page.do(t("Yes, revoke it"), SetWall(on=False), "danger")
    return question, keyboard([yes, page.to(t("No, keep it"), PageName.WALL)])
