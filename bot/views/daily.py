"""The deal of the day, as one person sees it, and the rows of a table of scores."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.texts import Texts
from bot.texts.names import distinct_names
from storage.database import Transaction
from storage.tables.daily import Attempt


@dataclass(frozen=True, slots=True)
class ScoreRow:
    """One person's line in a list of the day's scores."""

    name: str
    table: int | None
    points: int | None
    run: str | None


@dataclass(frozen=True, slots=True)
class DailyView:
    """A person's day. Par would hint at the cards, so only someone who has finished gets it."""

    table: int | None
    points: int | None
    par: int | None
    verdict: str | None
    run: str | None


async def daily_view(tx: Transaction, t: Texts, day: int, person_id: int) -> DailyView:
    own = await tx.daily.attempt(day, person_id)
    par = None if own.points is None else await tx.daily.par(day)
    verdict = None if own.points is None else _verdict(t, own.points, par)
    run = _run_name(t, await tx.daily.run(day, person_id))
    return DailyView(own.table_id, own.points, par, verdict, run)


async def score_rows(
    tx: Transaction, t: Texts, day: int, attempts: Sequence[Attempt]
) -> list[ScoreRow]:
    people = {p.id: p for p in await tx.people.named([each.person_id for each in attempts])}
    names = distinct_names([people[each.person_id] for each in attempts], t("Player"))
    runs = [_run_name(t, await tx.daily.run(day, each.person_id)) for each in attempts]
    return [
        ScoreRow(name, each.table_id, each.points, run)
        for name, each, run in zip(names, attempts, runs, strict=True)
    ]


def _run_name(t: Texts, days: int) -> str | None:
    return t.plural("🔥 {count} day", "🔥 {count} days in a row", days) if days else None


def _verdict(t: Texts, points: int, par: int | None) -> str:
    if par is None:
        return t("Master is still playing your cards, to set par.")
    if points == par:
        return t("Level with par: Master takes the same from your seat.")
    if points > par:
        return t("{more} above par: Master takes {par} from your seat.", more=points - par, par=par)
    return t("{less} below par: Master takes {par} from your seat.", less=par - points, par=par)
