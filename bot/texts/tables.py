"""What a table and its players are called, in the chat and on the page alike."""

from bot.texts import Texts
from bot.texts.markup import dotted
from bot.texts.names import TITLE_LENGTH, clean, distinct_names
from bot.texts.terms import format_name, level_name, round_name
from engine.players.levels import Level
from storage.people.groups import Group
from storage.tables.tables import Table

COMPUTER_NAMES = ("Dora", "Ugo", "Nina", "Tito", "Lina", "Ciro")


def group_title(t: Texts, group: Group) -> str:
    return clean(group.title, TITLE_LENGTH) or t("Group")


def table_title(t: Texts, table: Table) -> str:
    """Returns what the table is called in its group."""
    if table.is_for_friends:
        return place_name(t, table)
    return round_name(t, table.round) if table.round else t("Table {number}", number=table.number)


def place_name(t: Texts, table: Table) -> str:
    """Returns what the table is called outside its group."""
    if table.is_for_friends:
        opener = table.seat_of(table.opener_id or 0)
        if opener is None:
            return t("With friends")
        return t("{name}'s table", name=seat_names(t, table)[opener])
    if table.day:
        return t("Deal of the day")
    if table.group is None:
        return t("vs the computer")
    return dotted(group_title(t, table.group), round_name(t, table.round) if table.round else None)


def match_length(t: Texts, table: Table) -> str:
    """Returns the match's format, reworded once a draw has made it longer than the format says."""
    match = table.match
    target = match.format.target
    extra = match.deals + (not match.is_over) - target
    if extra > 0 and target == 1:
        return t.plural("first to {count}", "first to {count}", target)
    if extra > 0 and match.format.exact:
        return t.plural(
            "{deals} deals + {count} extra", "{deals} deals + {count} extra", extra, deals=target
        )
    return format_name(t, match.format)


def seat_names(t: Texts, table: Table) -> dict[int, str]:
    seats, people = table.seats, dict(table.people())
    names = {n: seats[n].computer_name or COMPUTER_NAMES[n] for n in seats if seats[n].level}
    if table.day:
        names = dict.fromkeys(names, level_name(t, Level.STRONG))
    found = distinct_names(list(people.values()), t("Player"))
    return names | dict(zip(people, found, strict=True))
