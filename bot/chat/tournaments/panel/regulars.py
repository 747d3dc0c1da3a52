"""The panel's pages about one guest: their name, and who they really are."""

from bot.chat.tournaments.buttons import AskToMerge, Bring, PageName
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.ui.buttons import Button, button, in_rows, keyboard
from bot.services.tournaments import guests, merging
from bot.services.tournaments.known_names import KnownNames
from bot.texts.markup import bold, lines
from bot.texts.names import TITLE_LENGTH, clean, distinct_names
from storage.people.guests import Regular
from storage.people.people import is_guest


async def bring_in_button(page: PanelPage) -> Button | None:
    earlier = page.state.competition.can_be_entered and await page.tx.tournaments.to_bring_from(
        page.tournament
    )
    return button(page.t("📥 Bring in"), Bring(tournament=page.state.id)) if earlier else None


async def someone_else_button(page: PanelPage, player: int, label: str) -> Button | None:
    is_known = await merging.name_from_elsewhere(page.tx, page.state, player)
    return page.to(label, PageName.SOMEONE_ELSE, player) if is_known else None


async def guest(page: PanelPage) -> Content:
    t, player = page.t, page.subject
    name = bold(page.text.name(player))
    if not (player in page.state.people and page.state.people[player].first_name):
        return lines(name, t("That name has been erased.")), keyboard(page.back(PageName.PAIRS))
    return lines(name, await _evenings(page), t("Send me this guest's new name.")), keyboard(
        [page.to(t("🔗 Same person as…"), PageName.SAME_AS, player)],
        [await someone_else_button(page, player, t("👥 This is someone else"))],
        [page.to(t("📱 Has Telegram now"), PageName.JOIN_GUEST, player)],
        [page.to(t("🗑 Erase the name"), PageName.ERASE_GUEST, player)],
        page.back(PageName.PAIRS),
    )


async def erase_guest(page: PanelPage) -> Content:
    t, player = page.t, page.subject
    question = t(
        "Erase the name {name} for good, from every evening? Their results stay, under “Player”.",
        name=bold(page.text.name(player)),
    )
    yes = page.do(t("Yes, erase it"), guests.EraseGuest(guest=player), "danger")
    return question, keyboard([yes, page.to(t("No"), PageName.GUEST, player)])


async def same_as(page: PanelPage) -> Content:
    """Lists the group's other guests: those with a name like this one's, and then by name."""
    t, player = page.t, page.subject
    known = KnownNames(await page.tx.guests.of(page.tournament.group.id))
    name, here = dict(known.regulars).get(player, ""), page.state.competition.live_players
    likely = {*known.called(name), *(old for _, old in known.slips([Regular(player, name)]))}
    others = [
        other
        for other in known.regulars
        if is_guest(other.id) and other.id != player and not (player in here and other.id in here)
    ]
    shown, arrows = page.paged(sorted(others, key=lambda r: (r.id not in likely, r.name.lower())))
    asks = AskToMerge(tournament=page.state.id, guest=player, into=player)
    rows = [[button(clean(other.name, TITLE_LENGTH), asks.but(into=other.id))] for other in shown]
    question = t("Which guest is the same person as {name}?", name=bold(page.text.name(player)))
    body = question if rows else t("The group has no other guest that this could be.")
    return body, keyboard(*rows, arrows, page.back(PageName.GUEST, player))


async def someone_else(page: PanelPage) -> Content:
    t, player = page.t, page.subject
    question = t(
        "Is {name} here not the person of the other evenings? Then this tournament's results go "
        "to a new guest of that name.",
        name=bold(page.text.name(player)),
    )
    yes = page.do(t("Yes, a namesake"), merging.SomeoneElse(player=player))
    return question, keyboard([yes, page.to(t("No"), PageName.PAIRS)])


async def join(page: PanelPage) -> Content:
    t, player = page.t, page.subject
    members = await page.tx.guests.members(page.tournament.group.id)
    buttons = [
        page.do(name, merging.JoinGuest(guest=player, member=member.id))
        for member, name in zip(members, distinct_names(members, t("Player")), strict=True)
    ]
    shown, arrows = page.paged(buttons)
    body = t(
        "Who is {name} on Telegram? Pick them, or send me their username. "
        "I'll ask them, and if they accept, the guest's results become theirs.",
        name=bold(page.text.name(player)),
    )
    return body, keyboard(*in_rows(shown, 2), arrows, page.back(PageName.GUEST, player))


async def _evenings(page: PanelPage) -> str:
    count = len(await page.tx.guests.evenings(page.subject))
    return page.t.plural("In {count} tournament.", "In {count} tournaments.", count)
