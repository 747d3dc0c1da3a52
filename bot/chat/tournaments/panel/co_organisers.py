"""The panel's page on which co-organisers are appointed and removed."""

from bot.chat.tournaments.buttons import PageName
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.ui.buttons import keyboard, switch
from bot.services.tournaments.co_organisers import SetCoOrganiser, candidates
from bot.texts.markup import bold, italic, lines
from bot.texts.names import clean, numbered


async def co_organisers(page: PanelPage) -> Content:
    t, appointed = page.t, page.tournament.co_organisers
    people = (await candidates(page.tx, page.state)).values()
    names = numbered([clean(f"{person.first_name} {person.last_name}") for person in people])
    named = sorted(zip(names, (person.id for person in people), strict=True))
    shown, arrows = page.paged(named)
    rows = (
        [
            switch(
                name, page.doing(SetCoOrganiser(person=n, on=n not in appointed)), on=n in appointed
            )
        ]
        for name, n in shown
    )
    body = lines(
        bold(t("🤝 Co-organisers")),
        *(f"✅ {name}" for name, n in named if n in appointed),
        t("They can do all that you can, except appoint others."),
        italic(t("Anyone missing here appears once they tap ⚙️ Organiser in the group.")),
    )
    return body, keyboard(*rows, arrows, page.back(PageName.SETTINGS))
