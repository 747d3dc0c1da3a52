"""Reads what an organiser types on a page of the panel: a setting's value, a zone or a name."""

import asyncio
import re
from decimal import Decimal

from bot.chat.tournaments.arguments import typed_time
from bot.chat.tournaments.buttons import OpenPage, Organise, PageName
from bot.chat.tournaments.zones import read_zone
from bot.chat.ui.notice import say
from bot.chat.ui.request import Refused
from bot.services.tournaments import guests, merging
from bot.services.tournaments.organiser import OrganiserAction
from bot.services.tournaments.settings import ChangeSetting, SetZone
from bot.services.tournaments.standings import SetTeam
from bot.services.work import Work
from bot.texts.names import clean
from storage.people.groups import Group
from storage.tournaments.settings import Unit, described

_UNIT = r"([€$£]|euro?s?|[a-z]{3})?"
_AMOUNT = re.compile(rf"{_UNIT}\s*(\d{{1,6}}(?:[.,]\d\d?)?)\s*{_UNIT}", re.IGNORECASE)
_COUNT = re.compile(r"(\d{1,4})\s*(?:m|min\w*\.?|'|tavol[io]|tables?)?", re.IGNORECASE)
_UNKNOWN_ZONE = say(
    "I don't know that time zone. Try a big city near you, such as Rome or New York."
)


def asks_for_a_value(at: OpenPage) -> bool:
    """Returns whether that is the page of a setting whose value may be typed."""
    if (setting := described().get(at.page)) is None:
        return False
    if setting.unit is Unit.TIME:
        return setting.rounds is None or at.subject is not None
    return bool(setting.typed)


def typed_action(work: Work, at: OpenPage, typed: str, group: Group) -> OrganiserAction:
    """Returns the action that this answer to that page's question asks for."""
    line = " ".join(typed.split())
    match at.page:
        case PageName.GUEST:
            return guests.RenameGuest(guest=at.subject or 0, name=_name(line))
        case PageName.JOIN_GUEST:
            return merging.JoinGuest(guest=at.subject or 0, member=line.removeprefix("@"))
        case PageName.TEAM:
            return guests.RenameTeam(team=at.subject or 0, name=_name(line))
        case PageName.SUBSTITUTE:
            return guests.ReplaceWithGuest(leaving=at.subject or 0, name=_name(line))
        case PageName.TIME_ZONE:
            zone = work.outside(("zone", line), lambda: asyncio.to_thread(read_zone, line))
            if zone is None:
                raise Refused(_UNKNOWN_ZONE)
            return SetZone(zone=zone)
        case PageName.PICK_TEAM:
            return SetTeam(entry=at.subject or 0, name=_name(line))
    return _typed_setting(work, at, typed, group)


def _typed_setting(work: Work, at: OpenPage, typed: str, group: Group) -> ChangeSetting:
    name, setting, line = at.page, described()[at.page], " ".join(typed.split())
    match setting.unit:
        case Unit.TIME:
            return _time(work, at, line, group)
        case Unit.MONEY:
            return _money(name, line, setting.typed)
        case Unit.LINE:
            return ChangeSetting(name=name, value=_line(line, setting.typed[-1]))
        case Unit.TEXT:
            return ChangeSetting(name=name, value=_text(typed.strip(), setting.typed[-1]))
    return ChangeSetting(name=name, value=_count(line, setting.typed))


def _name(line: str) -> str:
    return line if clean(line) else ""


def _line(line: str, most: int) -> str:
    if len(line) > most:
        raise Refused(say("Send me a name of at most {most} characters.", most=most))
    if not clean(line):
        raise Refused(say("That name has nothing to read in it. Send me another."))
    return clean(line, most)


def _text(text: str, most: int) -> str:
    if not clean(text):
        raise Refused(say("That has no text. Send me some words."))
    if len(text) > most:
        raise Refused(say("That is too long: at most {most} characters.", most=most))
    return text


def _count(line: str, allowed: range) -> int:
    found = _COUNT.fullmatch(line)
    if found is None or int(found[1]) not in allowed:
        words = say("Send me a number from {least} to {most}.", least=allowed[0], most=allowed[-1])
        raise Refused(words)
    return int(found[1])


def _money(name: str, line: str, allowed: range) -> ChangeSetting:
    found = _AMOUNT.fullmatch(line)
    hundredths = int(100 * Decimal(found[2].replace(",", "."))) if found else None
    if found is None or (hundredths and hundredths not in allowed):
        most = allowed[-1] // 100
        raise Refused(say("Send me an amount of up to {most}, such as 10 or 7.50 €.", most=most))
    unit = (found[1] or found[3] or "").upper()
    currency = "€" if "EUR" in unit else unit or None
    return ChangeSetting(name=name, value=hundredths or None, currency=currency)


def _time(work: Work, at: OpenPage, line: str, group: Group) -> ChangeSetting:
    def change(moment: int) -> ChangeSetting:
        return ChangeSetting(name=at.page, value=moment, round=at.subject)

    moment = typed_time(line, work.now, group, lambda m: Organise.of(at.tournament, change(m)))
    return change(moment)
