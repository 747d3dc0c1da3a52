"""What the tour goes through. A route that no scene reaches needs a line here."""

from functools import partial

from benchmarks.operations import pages, tables
from benchmarks.operations.history import WEEK, any_score
from bot.chat.seasons.buttons import ManageSeason, Part
from bot.chat.settings import SetDeck
from bot.chat.tables.buttons import Concede, Leave
from bot.chat.tournaments.buttons import (
    Again,
    Bring,
    CheckIn,
    GoHome,
    Invite,
    OpenPage,
    Organise,
    PageName,
    Reenter,
    Register,
    RegisterWith,
    Reply,
    StepIn,
    TakeBack,
    Withdraw,
)
from bot.chat.tournaments.room.buttons import PickScore, Purpose, ReportScore
from bot.chat.tournaments.secretary.typed_scores import MOST_LINES
from bot.chat.ui.buttons import Dismiss, RunCommand, SetLanguage
from bot.services.tournaments.door import SetAllHere, StartWithThoseHere
from bot.services.tournaments.merging import JoinGuest
from bot.services.tournaments.organiser import InviteReplacement, Pause, ReplacePlayer, Resume
from engine.tournament import Kind
from tests.support.clock import START

SCENES = {}


def scene(function):
    SCENES[function.__name__] = function
    return function


@scene
async def correction(tour):
    """A tenth of the club's matches were played after it."""
    query = "SELECT min(id) FROM tournaments WHERE opened_at >= ?"
    tournament = await tour.value(query, START - 26 * WEEK)
    match = [*(await tour.competition(tournament)).matches.values()][-2]
    pick = PickScore.of(tournament, match, Purpose.ENTER).giving(*match.result.scores[::-1])
    await tour.tell(f"/start panel-{tournament}")
    await tour.tap(tour.organiser, tour.organiser.chat.last, pick.pack())
    await tour.press(tour.organiser, "Sq")


@scene
async def commands(tour):
    for command in ("stats", "season", "history", "rules", "help", "privacy", "settings"):
        await tour.explore(await tour.say(f"/{command}"), but=("Tg", "cmd"))
        await tour.explore(await tour.tell(f"/{command}"), but=("Tg", "cmd"))
    me, season = tour.organiser, await tour.value("SELECT max(id) FROM seasons")
    await tour.tell("/start")
    await tour.do(
        me, SetLanguage(language="en"), SetDeck(deck="italian"), RunCommand(name="help"), Dismiss()
    )
    await tour.tell("/leave")  # One of those buttons began a game.
    await tour.tell("Good evening", tour.players[15])
    await tour.say("/stats", disguise="admin")
    await tour.press(me, "me")
    stranger = tour.club.person("Zoe")
    await tour.follow_links(await tour.say("/play", stranger), stranger)
    await tour.until("expiry")
    await tour.do(me, ManageSeason(season=season, part=Part.TYPE))
    await tour.tell("Winter cup")


async def real_cards(kind, tour):
    size = tour.bracket_size if kind.is_knock_out else min(kind.sizes[-1], tour.entries)
    tournament = await tour.open(f"{size} {kind} 1 cards")
    await _add(tour, size, 1 if kind.is_for_individuals else 2)
    await _type_results(tour, tournament, by_name=not kind.is_for_individuals)
    await tour.skip(tournament, lambda c: len(c.in_play) <= 1 and _is_last_round(c))
    await pages.wall(tour, tournament)
    await _look(tour, tournament, but=("To", "Sg"))
    for _ in range(3):
        await _type_results(tour, tournament)
    await _look(tour, tournament, but=("To", "Sg"))
    await tour.cancel(tournament)


async def organising(kind, tour):
    size = tour.bracket_size
    tournament = await tour.open(f"{size} {kind} 1 cards")
    await _add(tour, size, 2)
    await tour.skip(tournament, lambda c: len(c.has_played) == size and len(c.in_play) >= size // 8)
    await _type_results(tour, tournament, by_name=True)
    await _look(tour, tournament)
    await tour.cancel(tournament)


SCENES |= {f"{kind}": partial(real_cards, kind) for kind in Kind}
SCENES |= {f"organising_{k}": partial(organising, k) for k in (Kind.REENTRY, Kind.SWISS)}


@scene
async def many_tournaments(tour):
    """An organiser of fifty types results in private."""
    opened = []
    for n in range(50):
        if n % 5 == 0:
            group = tour.club.group([tour.organiser], f"Club {n}")
        opened.append(await tour.open("16 swiss 1 cards", chat=group))
        names = tour.random.sample(tour.guests, 32)
        lines = map(" & ".join, zip(names[::2], names[1::2], strict=True))
        await tour.say("\n".join(["/add", *lines]), chat=group)
    await _type_results(tour, opened[7], by_name=True, chat=tour.organiser.chat)
    for command in ("tables", "standings", "bracket", "cancel", "start"):
        await tour.tell(f"/{command}")
    for tournament in opened:
        await tour.cancel(tournament)


@scene
async def lists(tour):
    """Lists that need a question, and players who report their own scores."""
    me, (one, other, third, *_) = tour.organiser, tour.players
    await tour.explore(await tour.say("/tournament new"), but=("cmd",))
    await tour.press(me, "Tp")
    tournament = await tour.open("6 swiss 1 cards")
    await tour.tell(f"/start panel-{tournament}")
    await tour.set(tournament, "round_minutes", 20)
    await tour.tell("Rossi and Bianchi are here")
    for _ in range(2):
        await tour.tell("cancel")
        await tour.do(me, OpenPage(tournament=tournament, page=PageName.ADD))
    await tour.tell(f"@{one.username} & Verdi\n@{other.username} & Neri")
    await tour.say("/add Anna;Galli;Bruno;Serra")
    await tour.press(me, "TC")
    await tour.say("/add Riva & Costa (da confermare)")
    await tour.press(me, "TE")
    await tour.say("/add Verdi & Longo")
    await tour.press(me, "TN")
    await tour.explore(await tour.do(me, Bring(tournament=tournament)), but=("Tg", "To"))
    await _add(tour, 7, 2)
    await tour.press(me, "TL")
    match = next(m for m in (await tour.competition(tournament)).in_play if 1 in m.entries)
    await tour.do(one, ReportScore(tournament=tournament))
    await tour.do(one, PickScore.of(tournament, match, Purpose.REPORT).giving(1, 0))
    rival = (await tour.competition(tournament)).entries[sum(match.entries) - 1]
    await tour.do(
        me, Organise.of(tournament, ReplacePlayer(leaving=rival.players[0], joining=me.id))
    )
    await tour.do(one, PickScore.of(tournament, match, Purpose.REPORT).giving(0, 1))
    await tour.press(me, "Sa")
    await tour.wait(200)
    await tour.tell("/tables")
    await tour.tell("2 1-0")
    await tour.say("/standings", third)
    guest = await tour.value("SELECT max(id) FROM people WHERE first_name = 'Neri'")
    await tour.do(me, Organise.of(tournament, JoinGuest(guest=guest, member=third.id)))
    await tour.press(third, "TJ")
    for deadline in ("warning", "bell", "release", "idle", "expiry"):
        await tour.until(f"tournament_{deadline}")
    await tour.cancel(tournament)
    await tour.do(me, Again(like=tournament), chat=tour.group)
    await tour.cancel(await tour.value("SELECT max(id) FROM tournaments"))


@scene
async def registering(tour):
    """Half of the club looks for a partner, and the rest of a small bracket follows."""
    me, (a, b, c, d, e, *_) = tour.organiser, tour.players
    tournament = await tour.open(f"{tour.bracket_size} reentry 1")
    await tour.tell(f"/start panel-{tournament}")
    await tour.set(tournament, "waits_for_ready", True)
    for person in tour.players[8 : 8 + tour.entries // 2]:
        await tour.do(person, Register(tournament=tournament), chat=tour.group)
    await tour.do(a, RegisterWith(tournament=tournament), chat=tour.group)
    await tour.do(a, TakeBack(tournament=tournament))
    await tour.say(f"/register @{b.username}", a)
    await tour.do(b, Reply(tournament=tournament, inviter=a.id, accepts=True), chat=tour.group)
    await tour.say("/register", c)
    await tour.say("/register", d)
    await tour.do(d, Invite(tournament=tournament, partner=c.id))
    await tour.press(c, "Ta")
    await tour.press(a, "Ty")
    await tour.do(me, Organise.of(tournament, InviteReplacement(leaving=d.id)))
    d.block()
    await tour.wait()
    await tour.do(e, StepIn(tournament=tournament, leaving=d.id), chat=tour.group)
    await tour.tell("/start", d)
    await tour.do(a, Withdraw(tournament=tournament, entry=1, confirmed=True))
    await tour.until("tournament_stall")
    await tour.say("/reenter", a)
    await tour.do(b, Reenter(tournament=tournament))
    await tour.do(d, GoHome(tournament=tournament))
    await tour.set(tournament, "closes_at", int(tour.club.clock.time) + 1800)
    await tour.until("tournament_close")
    await tour.cancel(tournament)


@scene
async def on_phones(tour):
    """A whole Swiss checks in, and its first round begins."""
    tournament, now = await tour.open(f"{tour.entries} swiss 1"), int(tour.club.clock.time)
    await tour.tell(f"/start panel-{tournament}")
    await tour.set(tournament, "called_rounds", True)
    await tour.set(tournament, "check_in", True)
    await tour.set(tournament, "starts_at", now + 600)
    await tour.set(tournament, "round_dates", now + 1200, 1)
    await tour.enter(tournament, tour.players[2:])
    a, b, *_ = tour.players
    await tour.say(f"/register @{b.username}", a)
    await tour.say(f"/register @{a.username}", b)
    await tour.do(a, CheckIn(tournament=tournament))
    await tour.do(tour.organiser, Organise.of(tournament, SetAllHere(here=True)))
    await tour.until("tournament_start")
    await tour.explore(await tour.tell(f"/start panel-{tournament}"), but=("To", "Sg"))
    await tour.do(tour.organiser, Organise.of(tournament, StartWithThoseHere()))
    await tour.until("tournament_date")
    await pages.follow(tour, tournament, a)
    await tour.play(tour.players[:8], 4)
    await tour.until("roll_call")
    await tour.do(tour.organiser, *(Organise.of(tournament, each()) for each in (Pause, Resume)))
    await tour.cancel(tournament)


@scene
async def absences(tour):
    """A pair walks out of a final, first on the page and then in the chat."""
    a, b, *_ = people = tour.players[20:24]
    for is_on_page in (True, False):
        tournament, now = await tour.open("2 fixed 1"), int(tour.club.clock.time)
        await tour.tell(f"/start panel-{tournament}")
        await tour.set(tournament, "round_deadlines", now + 7200, 0)
        await tour.set(tournament, "signals", True)
        await tour.set(tournament, "turn_seconds", 60)
        await tour.enter(tournament, people)
        table = await tour.latest_table()
        await tour.play(people, 4)
        await tour.until("reminder")
        await tour.until("turn")
        if is_on_page:
            await pages.walk_out(tour, a, b)
            await tour.until("tournament_round")
        else:
            await tour.do(a, Leave(table=table))
            await tour.do(b, Concede(table=table), Leave(table=table))
            await tour.until("forfeit")
        await tour.cancel(tournament)


SCENES |= {each.__name__: each for each in (tables.group_table, tables.friends, tables.alone)}
SCENES |= {each.__name__: each for each in (tables.daily_and_notify, pages.files, pages.live_table)}


@scene
async def erasure(tour):
    await tour.tell("/privacy")
    await tour.press(tour.organiser, "a.e", "a.e:1")


def _is_last_round(competition):
    if competition.knock_out_places:
        return bool(competition.final and competition.final.is_complete)
    return competition.last_round == competition.planned_rounds and len(competition.unplayed) <= 1


async def _add(tour, size, each):
    """Most are regulars, and one in eight is new."""
    names = tour.random.sample(tour.guests, len(tour.guests))
    names += [f"{name}s" for name in names]
    names = [name if n % 8 else name[::-1].title() for n, name in enumerate(names[: size * each])]
    lines = (" & ".join(names[n : n + each]) for n in range(0, len(names), each))
    await tour.say("/add", document=("list.txt", "\n".join(lines).encode()))


async def _type_results(tour, tournament, *, by_name=False, chat=None):
    await tour.wait(200)
    competition, lines = await tour.competition(tournament), []
    calls = "SELECT match_id, number FROM table_calls WHERE tournament_id = ? LIMIT ?"
    for match_id, table in await tour.club.query(calls, tournament, MOST_LINES):
        match = competition.matches[match_id]
        score = ("-" if len(match.sides) == 2 else " ").join(
            map(str, any_score(match, tour.random))
        )
        if by_name:
            query = "SELECT first_name FROM people WHERE id = ?"
            players = (competition.entries[entry].players[0] for entry in match.entries)
            one, other = [(await tour.value(query, player)).split()[-1] for player in players]
            lines.append(f"{one} {score} {other}")
        else:
            lines.append(f"{table} {score}")
    await tour.say("/result " + "\n".join(lines), chat=chat)


async def _look(tour, tournament, but=()):
    for command in ("bracket", "standings", "tables"):
        await tour.explore(await tour.say(f"/{command}"), but=("Tg", "To", "Sp"))
    await tour.explore(await tour.tell(f"/start panel-{tournament}"), but=but)
