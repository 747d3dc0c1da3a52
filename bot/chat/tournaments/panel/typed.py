"""Reads what an organiser types on the secretary's pages: numbers, a fee, a notice, a name."""

import re
from decimal import Decimal

from bot.chat.tournaments.buttons import OpenPage, Page
from bot.chat.ui.notice import say
from bot.chat.ui.request import Refused
from bot.services.tournaments import guests, venue
from bot.services.tournaments.organiser import OrganiserAction
from bot.texts.names import clean

_UNIT = r"([€$£]|euro?s?|[a-z]{3})?"
_AMOUNT = re.compile(rf"{_UNIT}\s*(\d{{1,6}}(?:[.,]\d\d?)?)\s*{_UNIT}", re.IGNORECASE)
_COUNT = re.compile(r"(\d{1,4})\s*(?:m|min\w*\.?|'|tavol[io]|tables?)?", re.IGNORECASE)


def typed_action(at: OpenPage, typed: str) -> OrganiserAction | None:
    """None if that page is not one of these."""
    match at.page:
        case Page.TABLES:
            return venue.SetTables(count=_count(typed, venue.TABLES))
        case Page.ROUND_LENGTH:
            return venue.SetRoundLength(minutes=_count(typed, venue.ROUND_MINUTES))
        case Page.FEE:
            return _fee(typed)
        case Page.NOTICE:
            if not clean(typed):
                raise Refused(say("That has no text. Send me some words."))
            return venue.SetNotice(text=typed.strip())
        case Page.GUEST:
            return guests.RenameGuest(guest=at.subject or 0, name=_name(typed))
        case Page.TEAM:
            return guests.RenameTeam(team=at.subject or 0, name=_name(typed))
        case Page.SUBSTITUTE:
            return guests.ReplaceWithGuest(leaving=at.subject or 0, name=_name(typed))
    return None


def _name(typed: str) -> str:
    return " ".join(typed.split()) if clean(typed) else ""


def _count(typed: str, allowed: range) -> int:
    found = _COUNT.fullmatch(typed.strip())
    if found is None or int(found[1]) not in allowed:
        words = say("Send me a number from {least} to {most}.", least=allowed[0], most=allowed[-1])
        raise Refused(words)
    return int(found[1])


def _fee(typed: str) -> venue.SetFee:
    found = _AMOUNT.fullmatch(typed.strip())
    hundredths = int(100 * Decimal(found[2].replace(",", "."))) if found else None
    if found is None or (hundredths and hundredths not in venue.FEES):
        most = venue.FEES[-1] // 100
        raise Refused(say("Send me an amount of up to {most}, such as 10 or 7.50 €.", most=most))
    unit = (found[1] or found[3] or "").upper()
    return venue.SetFee(fee=hundredths or None, currency="€" if "EUR" in unit else unit or None)
