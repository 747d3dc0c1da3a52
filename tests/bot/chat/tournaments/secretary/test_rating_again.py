"""While later matches are rated again, people see the ranking from before, and never a mix."""

import pytest

from bot.services.people import ranking
from bot.services.routes import DEADLINES
from bot.services.tournaments import rating
from storage.deadlines import BACKGROUND
from storage.ratings import rerating
from storage.ratings.ratings import Game
from tests.support.regulars import regulars

FIRST = ["Rossi & Neri", "Gallo & Costa"]
LATER = (["Gallo & Neri", "Bruni & Costa"], ["Costa & Neri", "Rosi & Gallo"], FIRST)
UNDER_WAY = "⏳ I am working the ratings out again after a change. Look again soon.\n\n"


@pytest.fixture
def step(club, monkeypatch):
    """Holds the rating back. Each call restarts the bot, and lets one step be taken."""
    allowed = []

    async def when_allowed(work, deadline):
        if allowed and allowed.pop():
            await ranking.rate_more(work, deadline)
        else:
            await work.schedule(ranking.RATE_MORE, 0, 1, detail=BACKGROUND)

    async def step():
        await club.restart()
        allowed.append(True)
        await club.wait(1)

    monkeypatch.setitem(DEADLINES, ranking.RATE_MORE, when_allowed)
    monkeypatch.setattr(ranking, "_RATED_AT_ONCE", 1)
    monkeypatch.setattr(rerating, "_DROPPED_AT_ONCE", 5)
    return step


async def winter(club, first=FIRST, later=LATER):
    """Returns the club, and the link to its first evening's panel."""
    night = await regulars(club)
    await night.evening(first)
    link = night.board.button("⚙️").url.partition("?start=")[2]
    for lines in later:
        await night.evening(lines)
    return night, link


async def reverse_result(night, link):
    night.organiser.start(link)
    await night.club.settle()
    await night.press("Results", "–")
    await night.press("0–1" if "Now: ✓" in night.panel.text else "1–0")


async def shown(night):
    """Returns each ranked person's line in the group's ranking, and their own figures."""
    ((group, month),) = await night.club.query(
        """SELECT groups.id, max(month) FROM groups JOIN results ON group_id = groups.id
        WHERE chat_id = ?""",
        night.group.id,
    )

    async def look(tx):
        found = {}
        for period in ("", month[:4], month):
            lines = await tx.stats.ranking(group, Game.BRISCOLA, period, 0, 20)
            assert len(lines) == await tx.stats.ranked_players(group, Game.BRISCOLA, period)
            for line in lines:
                whose = (line.person.id, Game.BRISCOLA, period)
                (own,) = await tx.stats.places_of(*whose, 5)
                assert (own.rating, own.place, own.players) == (line.rating, line.place, len(lines))
                assert await tx.stats.ranked_totals(*whose) == line.totals
                exported = (await tx.privacy.summary(line.person.id))["rankings"]
                (row,) = (row for row in exported if row["period"] == period)
                assert (row["game"], row["wins"]) == (Game.BRISCOLA, line.totals.wins)
                found[period, line.person.first_name] = (line.rating, line.totals)
        return found

    return await night.club.app.runner.read(look)


async def views_until_rated(night, step):
    views = []
    while UNDER_WAY in await night.type("/stats"):
        views.append(await shown(night))
        await step()
    return views


async def test_a_correction_shows_all_at_once_whatever_is_played_meanwhile(club, step):
    night, link = await winter(club)
    newcomers = ["Verdi & Neri", "Rossi & Longo"]
    control, _ = await winter(club, FIRST[::-1], (*LATER, newcomers))
    before, after = await shown(night), await shown(control)

    await reverse_result(night, link)
    assert await shown(night) == before
    await night.evening(newcomers)

    assert await views_until_rated(night, step) == [before] * 4
    while await club.query("SELECT 1 FROM stale_rankings"):
        assert await shown(night) == after
        await step()
    assert await night.totals() == await control.totals()


async def test_months_out_of_order_are_rated_again_as_they_were_first_rated(club, monkeypatch):
    """As when the machine's date was wrong for a while."""

    async def play(first):
        months = iter(("2026-03", "2027-05", "2026-03", "2026-04"))
        monkeypatch.setattr(rating, "month_of", lambda *_: next(months))
        return await winter(club, first)

    monkeypatch.setattr(ranking, "_RATED_AT_ONCE", 1)
    (night, link), (control, _) = await play(FIRST), await play(FIRST[::-1])

    await reverse_result(night, link)

    assert await night.totals() == await control.totals()


async def test_a_second_correction_holds_what_was_last_shown(club, step):
    night, link = await winter(club)
    original, totals = await shown(night), await night.totals()
    await reverse_result(night, link)
    await views_until_rated(night, step)
    corrected = await shown(night)
    assert corrected != original
    assert await club.query("SELECT 1 FROM standings WHERE game != 'briscola'")

    await reverse_result(night, link)

    assert await views_until_rated(night, step) == [corrected] * 3
    assert await shown(night) == original
    while await club.query("SELECT 1 FROM stale_rankings"):
        await step()
    assert await night.totals() == totals


async def test_a_merge_changes_nobodys_rating_until_it_changes_everyones(club, step):
    night, _ = await winter(club)
    control, _ = await winter(club, later=(LATER[0], ["Costa & Neri", "Rossi & Gallo"], FIRST))
    before = {key: line for key, line in (await shown(night)).items() if "Rosi" not in key}

    await night.press("Yes, merge", chat=night.group)

    assert await views_until_rated(night, step) == [before] * 4
    assert await shown(night) == await shown(control)
