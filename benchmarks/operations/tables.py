"""The scenes at casual tables, in the chat."""

from bot.chat import notify
from bot.chat.tables import buttons, daily
from bot.services.people.notify import TELL_OF_TABLE, TELL_OF_TOURNAMENT
from engine.signals import Signal
from tests.support.club import turn_of


async def group_table(tour):
    a, b, c, d, e, *_ = tour.players
    await tour.say("/play 2", a)
    table, group = await tour.latest_table(), tour.group
    await tour.do(
        a,
        buttons.ShowFormats(table=table, shown=True),
        buttons.SetFormat(table=table, target=1, players=4),
        buttons.AddComputer(table=table, level="good"),
        buttons.RemoveComputers(table=table),
        chat=group,
    )
    await tour.press(b, "j")
    await tour.say("/join", c)
    await tour.follow_links(await tour.say("/join", d), a)
    await tour.do(e, buttons.JoinNext(table=table), chat=group)
    await tour.do(e, buttons.Leave(table=await tour.latest_table()), chat=group)
    await tour.play([a, b, c, d], 5)
    await tour.tell("/hand", a)
    await tour.tell("Well played", a)
    await tour.do(a, buttons.ShowInHand(table=table, signals=True))
    await tour.do(a, buttons.SendSignal(table=table, signal=next(iter(Signal))))
    await tour.do(b, buttons.Leave(table=table), buttons.ComeBack(table=table))
    await tour.do(b, buttons.Leave(table=table))
    for person in (a, c, d):  # One of them is the partner.
        await tour.do(person, buttons.InviteSubstitute(table=table))
    await tour.press(e, "ts")
    await tour.play([a, c, d, e], 40)
    await tour.tell("gg", a)
    await tour.do(a, buttons.GetRecord(table=table), buttons.LookBack(table=table))
    await tour.press(a, "a.s")
    await tour.do(a, buttons.AskReview(table=table, deal=1))
    await tour.do(a, buttons.Rematch(table=table), chat=group)
    rematch = await tour.latest_table()
    await tour.do(c, buttons.AnswerRematch(table=rematch, accepts=True), chat=group)
    await tour.wait(300)
    await tour.do(a, buttons.FreeSeats(table=rematch), chat=group)
    await tour.do(a, buttons.Close(table=rematch, confirmed=True), chat=group)


async def friends(tour):
    a, b, c = tour.players[11:14]
    opened = []
    for _ in range(2):
        await tour.do(a, buttons.OpenForFriends())
        opened.append(table := await tour.latest_table())
        await tour.do(a, buttons.SetTableClock(table=table))
        await tour.do(a, buttons.SetTableOption(table=table, name="signals", on=True))
        await tour.tell(f"/start {await tour.link_to(table)}", c)
        await tour.do(a, buttons.ShowLobby(table=table, page="game"))
        await tour.do(a, buttons.RemovePlayer(table=table, person=c.id))
        await tour.do(a, buttons.SetFormat(table=table, target=1, players=2))
        await tour.tell(f"/start {await tour.link_to(table)}", b)
    await tour.tell("Good luck", a)
    await tour.press(a, "sa")
    for table in opened:
        await tour.do(a, buttons.Leave(table=table))
        await tour.do(b, buttons.Leave(table=table))


async def alone(tour):
    """Chiamata, and then two deals of the game for two."""
    person = tour.players[5]
    for players, target, cards in ((5, 3, 6), (2, 3, 30)):
        await tour.do(person, buttons.StartSolo(target=target, players=players, level="good"))
        table = await tour.latest_table()
        await tour.do(person, buttons.SetSoloLevel(table=table, level="plain"))
        await tour.play([person], cards)
        await tour.club.wait_for(lambda: turn_of(person))
        await tour.do(person, buttons.AskHint(table=table))
        await tour.do(person, buttons.Leave(table=table))


async def daily_and_notify(tour):
    a, b, c = tour.players[13:16]
    await tour.say("/daily", a)
    await tour.do(a, daily.PlayDaily(), chat=tour.group)
    await tour.play([a], 45)
    await tour.do(
        a, daily.ShowResult(day=await tour.value("SELECT max(day) FROM tables"), offset=0)
    )
    await tour.do(a, daily.ShowScores(offset=0), daily.LeaveScores(), chat=tour.group)
    await tour.do(b, daily.PlayDaily())
    await tour.until("midnight")
    for person in tour.players:
        await tour.say("/notify", person)
    await tour.do(a, notify.StopWaiting(group=await tour.value("SELECT min(id) FROM groups")))
    tournament = await tour.open("8 fixed 1")
    await tour.until(TELL_OF_TOURNAMENT)
    await tour.do(c, notify.JoinTournament(tournament=tournament))
    await tour.cancel(tournament)
    await tour.say("/notify", b)
    await tour.say("/play", tour.organiser)
    await tour.until(TELL_OF_TABLE)
    await tour.do(b, notify.JoinTable(table=await tour.latest_table()))
    await tour.until("expiry")
