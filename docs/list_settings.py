"""Writes the tables of settings in organisers.md from the model: python docs/list_settings.py"""

from collections.abc import Iterator
from pathlib import Path

from bot.texts import CATALOGUES
from bot.texts.markup import duration
from bot.texts.terms import kind_name, phrase
from engine.tournament import Competition, Kind
from storage.tournaments.settings import Menu, TournamentSettings, Unit, described

PAGE = Path(__file__).with_name("organisers.md")
MARKER = "<!--list_settings.py-->"
ENGLISH = CATALOGUES["en"]
# The panel's pages, by their buttons. The game's options are explained in rules.md.
HEADINGS = {
    Menu.SETTINGS: "Settings",
    Menu.REGISTRATION: "Registration",
    Menu.ROUNDS: "Rounds and standings",
    Menu.TABLE: "At the table",
    Menu.DEALS: "Match format",
}
# These start with a value that the field's own default does not tell.
DECIDED_ELSEWHERE = {
    "format": "as opened",
    "size": "as opened",
    "check_in": "as opened",
    "groups": "automatic",
    "rounds": "automatic",
    "turn_seconds": "the group's",
    "room_tables": "no limit",
}


def example(kind: Kind, cards: bool) -> Competition:
    """Returns a large tournament at the door, whose rounds are called if its kind allows that."""
    called = "called_rounds" in kind.options
    settings = TournamentSettings(kind, kind.sizes[-1], cards=cards, called_rounds=called)
    return Competition.open(settings.but(check_in=True))


def default(name: str) -> str:
    setting, value = described()[name], TournamentSettings.model_fields[name].default
    if name in DECIDED_ELSEWHERE:
        return DECIDED_ELSEWHERE[name]
    if setting.unit is Unit.SWITCH:
        return "on" if value == setting.switch[1] else "off"
    if not value:
        return "none"
    return duration(value) if setting.unit is Unit.SECONDS else str(value)


def limits(having: list[TournamentSettings]) -> str:
    """Returns the words that tell these tournaments from all the others."""
    kinds = [kind for kind in Kind if any(each.kind is kind for each in having)]
    others = [kind for kind in Kind if kind not in kinds]
    words = []
    if len({each.cards for each in having}) == 1:
        words.append("real cards" if having[0].cards else "phones")
    if len(others) > 2:
        words.append(", ".join(kind_name(ENGLISH, kind) for kind in kinds))
    elif others:
        words.append("not " + " or ".join(kind_name(ENGLISH, kind) for kind in others))
    return "; ".join(words) or "all"


def rows(name: str) -> Iterator[str]:
    """Yields a row for each label that the setting has."""
    setting = described()[name]
    by_label: dict[str, list[TournamentSettings]] = {}
    for competition in (example(kind, cards) for kind in Kind for cards in (False, True)):
        if setting.is_part_of(name, competition):
            label, _ = setting.words_for(competition.kind)
            by_label.setdefault(phrase(ENGLISH, label), []).append(competition.settings)
    for label, having in by_label.items():
        yield f"| {label} | {default(name)} | {limits(having)} |"


def table(menu: Menu) -> str:
    names = [name for name, setting in described().items() if setting.menu is menu]
    heading = [f"| {HEADINGS[menu]} | At first | For |", "|---|---|---|"]
    return "\n".join(heading + [row for name in names for row in rows(name)])


def refreshed(page: str) -> str:
    """Returns the page with today's tables between its two markers."""
    before, _, after = page.split(MARKER)
    tables = "\n\n".join(table(menu) for menu in Menu if menu is not Menu.GAME)
    return f"{before}{MARKER}\n\n{tables}\n\n{MARKER}{after}"


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
