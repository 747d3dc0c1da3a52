from tests.support.shortcuts import end, played_match

DAY = 24 * 3600


async def counts(club, *tables):
    return [(await club.query(f"SELECT count(*) FROM {table}"))[0][0] for table in tables]


async def test_what_has_served_its_purpose_goes_and_a_dealt_table_stays(club):
    people, group = await club.table("1 duel")
    await club.play_cards(people, 2)
    opener, stranger = (await club.people(1))[0], club.person()
    await club.say(opener, group, "/play")
    await club.say(stranger, group, "/join")
    group.remove_bot()
    for person in people:
        person.block()
    await club.wait(DAY + 1, leap=True)
    assert await club.query("SELECT status FROM tables") == [("ended",)] * 2
    assert all(await counts(club, "messages", "inbox", "obstacles"))

    await club.wait(DAY + 1, leap=True)

    assert await counts(club, "messages", "inbox", "intents", "obstacles") == [0, 0, 0, 0]
    assert await counts(club, "tables", "seats", "deals", "moves") == [1, 2, 1, 2]


async def test_pruning_goes_on_from_the_first_table_that_may_yet_go(club):
    starts = "SELECT subject FROM deadlines WHERE kind = 'prune'"
    await played_match(club)
    (opener,) = await club.people(1)
    await club.say(opener, club.group([opener]), "/play")
    await played_match(club)
    await club.wait(3600, leap=True)
    await club.restart()
    assert await club.query(starts) == [(2,)]

    for _ in range(2):
        await club.wait(DAY + 1, leap=True)

    assert await club.query("SELECT id FROM tables") == [(1,), (3,)]
    assert await club.query(starts) == [(3,)]


async def test_a_slow_table_keeps_its_messages_and_fresh_updates_are_still_known(club):
    people, _ = await club.table("1 duel")
    await club.app.runner.run(lambda work: work.tx.deadlines.clear(1, "turn", "reminder"))
    await club.wait(3 * DAY, leap=True)
    await club.play_card(people)
    await club.app.runner.run(lambda work: work.tx.deadlines.clear(1, "turn", "reminder"))

    await club.wait(3600, leap=True)

    assert await counts(club, "messages", "inbox") == [3, 1]


async def test_a_tournaments_messages_stay_while_it_lives_and_go_once_it_has_ended(club):
    (anna,) = await club.people(1)
    group = club.group([anna])
    await club.say(anna, group, "/tournament 8 reentry 1")
    group.remove_bot()
    await club.wait(2 * DAY, leap=True)
    assert await club.query("SELECT 1 FROM messages WHERE key = 'tournament:1'")

    await club.query("UPDATE tournaments SET phase = 'cancelled', ended_at = ?", club.clock.time)
    await club.wait(2 * DAY, leap=True)

    assert await counts(club, "messages", "tournaments") == [0, 1]


async def test_the_signals_of_a_deal_that_was_cut_short_go_and_so_do_old_calls(club):
    people, _ = await club.table("1 duel")
    await club.query("INSERT INTO signals VALUES (1, 1, 0, 0, 'ace')")
    await club.query("INSERT INTO recent_calls VALUES (?, ?, 1)", club.clock.time, people[0].id)
    await club.app.runner.run(lambda work: work.tx.deadlines.clear(1, "turn", "reminder"))
    await club.wait(2 * DAY, leap=True)
    assert await counts(club, "signals", "recent_calls") == [1, 0]

    await end(club)
    await club.wait(2 * DAY, leap=True)

    assert await counts(club, "signals") == [0]
