"""The pages on which admins run a season."""

from bot.chat.seasons.buttons import (
    MOST_BEST,
    POINT_LISTS,
    CountEvening,
    ManageSeason,
    Part,
    SeasonWall,
    SetSeasonOpen,
    SetSeasonRule,
    ShowSeason,
)
from bot.chat.tournaments.panel.wall import wall_link
from bot.chat.ui.buttons import Action, Button, Keyboard, button, choice, keyboard, switch
from bot.chat.ui.paging import from_offset
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.seasons.running import wall_has_lapsed
from bot.texts import Texts
from bot.texts.markup import bold, lines
from bot.views.season import dated_name, rules_line, season_title
from storage.database import Transaction
from storage.seasons.seasons import Season

_FOR_TAKING_PART = (0, 1, 2, 5)
_USUAL_BEST = (3, 4, 5, 6, 8)


class SeasonMenu(Screen, kind="season_menu"):
    """One of the pages on which admins run a season."""

    season: int
    part: Part = Part.MAIN
    offset: int = 0

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, season = reader.t, await tx.seasons.get(self.season)
        match self.part:
            case Part.POINTS:
                question, buttons = self._points(t, season)
            case Part.BEST:
                question, buttons = self._best(t, season)
            case Part.EVENINGS:
                question, buttons = await self._evenings(tx, t, season)
            case Part.END:
                question = t("End the season? Tournaments that are still going will not count.")
                yes = SetSeasonOpen(season=season.id, is_open=False)
                buttons = keyboard([button(t("Yes, end it"), yes, "danger")])
            case _:
                return Rendered(_heading(t, season), self._main(t, season))
        back = keyboard([self._to(t("‹ Back"), Part.MAIN)])
        return Rendered(lines(_heading(t, season), "", question), buttons + back)

    def _to(self, label: str, part: Part) -> Button:
        return button(label, ManageSeason(season=self.season, part=part))

    def _main(self, t: Texts, season: Season) -> Keyboard:
        reopen = button(t("↩️ Reopen"), SetSeasonOpen(season=season.id, is_open=True))
        return keyboard(
            [self._to(t("🔢 Points"), Part.POINTS), self._to(t("⭐ Best results"), Part.BEST)],
            [self._to(t("🗓 Evenings"), Part.EVENINGS), self._to(t("✏️ Name"), Part.TYPE)],
            [self._to(t("🏁 End the season"), Part.END) if season.is_open else reopen],
            [button(t("‹ Back"), ShowSeason(season=season.id, page=0))],
        )

    def _points(self, t: Texts, season: Season) -> tuple[str, Keyboard]:
        rule, rules = SetSeasonRule(season=season.id), season.rules
        lists = (
            choice(
                " ".join(map(str, points)) or t("1 point for last, 1 more a place"),
                rule.but(points=n),
                chosen=points == rules.points,
            )
            for n, points in enumerate(POINT_LISTS)
        )
        extras = (
            choice(f"+{n}", rule.but(for_taking_part=n), chosen=n == rules.for_taking_part)
            for n in _FOR_TAKING_PART
        )
        own = self._to(t("✏️ Another list"), Part.TYPE)
        question = t("What do the places score? The row with + adds points for taking part.")
        return question, keyboard(*([each] for each in lists), [own], extras)

    def _best(self, t: Texts, season: Season) -> tuple[str, Keyboard]:
        rule, best = SetSeasonRule(season=season.id), season.rules.best or 0
        steps = (("−1", best - 1), ("+1", best + 1)) if best else ()
        return t("How many of each person's results count?"), keyboard(
            [choice(t("All of them"), rule.but(best=0), chosen=not best)],
            (choice(str(n), rule.but(best=n), chosen=n == best) for n in _USUAL_BEST),
            (button(label, rule.but(best=n)) for label, n in steps if 0 < n <= MOST_BEST),
        )

    async def _evenings(self, tx: Transaction, t: Texts, season: Season) -> tuple[str, Keyboard]:
        group, ids = await tx.groups.get(season.group_id), await tx.seasons.tournaments(season.id)
        here = ManageSeason(season=season.id, part=Part.EVENINGS)
        listed, arrows = from_offset(
            await tx.evenings.countable(group.id), self.offset, lambda n: here.but(offset=n)
        )
        rows = []
        for each in listed:
            label = dated_name(t, group, each)
            counts = each.id in ids
            action = CountEvening(
                season=season.id, evening=each.id, counts=not counts, offset=self.offset
            )
            rows.append([switch(label, action, on=counts)])
        if not rows:
            return t("There is no tournament here yet."), ()
        question = t("The ticked tournaments count. Tap one to add it or to leave it out.")
        return question, keyboard(*rows, arrows)


class SeasonQuestion(Screen, kind="season_question", key="season:question"):
    """Asks in private for a season's name, or for rules that have no button."""

    season: int

    @property
    def question(self) -> Action:
        return ManageSeason(season=self.season, part=Part.TYPE)

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, season = reader.t, await tx.seasons.get(self.season)
        question = t("Send me a new name, or the points from first place down: points 12 9 7 5 3 1")
        back = button(t("‹ Back"), ManageSeason(season=season.id))
        return Rendered(lines(_heading(t, season), "", question), keyboard([back]), live=True)


class SeasonWallLink(Screen, kind="season_wall"):
    """Gives out the link to a season's wall page."""

    season: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, season = reader.t, await tx.seasons.get(self.season)
        heading = f"📺 {bold(season_title(t, season))}"
        back = [button(t("‹ Back"), ShowSeason(season=season.id, page=0))]
        if reader.links is None or wall_has_lapsed(season, reader.now):
            return Rendered(lines(heading, t("Its wall page has closed.")), keyboard(back))
        who = t("Anyone with the link can see the players' names, until a week after the end.")
        if season.wall_token is None:
            turn_on = button(t("Turn it on"), SeasonWall(season=season.id, on=True), "primary")
            return Rendered(lines(heading, who), keyboard([turn_on], back))
        address, visit = wall_link(t, reader.links.wall(season.wall_token))
        revoke = button(t("Revoke the link"), SeasonWall(season=season.id, on=False))
        return Rendered(lines(heading, address, "", who), keyboard([visit], [revoke], back))


def _heading(t: Texts, season: Season) -> str:
    return lines(f"⚙️ {bold(season_title(t, season))}", rules_line(t, season))
