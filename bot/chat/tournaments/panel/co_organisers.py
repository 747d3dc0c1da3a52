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
    rows = []
    for name, person in shown:
        toggle = SetCoOrganiser(person=person, on=person not in appointed)
        rows.append([switch(name, page.doing(toggle), on=person in appointed)])
    body = lines(
        bold(t("🤝 Co-organisers")),
        *(f"✅ {name}" for name, n in named if n in appointed),
        t("They can do all that you can, except appoint others."),
        italic(t("Anyone missing here appears once they tap ⚙️ Organiser in the group.")),
    )
    return body, keyboard(*rows, arrows, page.back(PageName.SETTINGS))
