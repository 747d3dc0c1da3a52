import asyncio

from tests.support.club import hand_of, hands_of
from tests.support.night import Night, card_of, names


async def test_a_fixed_bracket_of_eight_pairs_ends_with_its_champions(club):
    night = await Night.open(club, "8 fixed 1", pairs=8, entered=7)
    assert not night.playing()
    assert "1 place left" in night.board.text

    await night.enter(night.pairs[7])
    assert night.playing() == night.pairs
    assert all("Quarter-final" in hand_of(p).text and not hand_of(p).silent for p in night.people)
    while playing := night.playing():
        winners, losers = await night.play_out(playing[0])
        assert not any("Re-enter" in label for label in card_of(losers[0]).labels)

    assert await night.count("tables") == 7
    assert f"Champions: {names(winners)}" in night.group.last.text
    assert "You are the champions" in card_of(winners[0]).text
    assert night.heard("Quarter-final: all matches are decided")
    assert sum(message.text.count(" beat ") for message in night.group.bot_messages) == 7


async def test_six_pairs_fill_sixteen_entries_by_entering_again(club):
    night = await Night.open(club, "16 reentry 1", pairs=6, entered=6)
    while playing := night.playing():
        winners, losers = await night.play_out(playing[0])
        if await night.count("entries") < 16:
            assert not card_of(losers[0]).silent
            await night.reenter(losers)

    assert (await night.count("entries"), await night.count("tables")) == (16, 15)
    assert sum(message.text.count("are back in") for message in night.group.bot_messages) == 10
    assert f"Champions: {names(winners)}" in night.group.last.text
    assert not [m for p in night.people for m in p.chat.bot_messages if "↻" in "".join(m.labels)]


async def test_a_restart_at_every_step_changes_nothing(club):
    night = await Night.open(club, "4 reentry 1", pairs=3)
    await club.restart()
    for first, second in night.pairs:
        await club.say(first, night.group, f"/register @{second.username}")
        await club.restart()
        await club.tap(second, night.group.last, "Accept")
        await club.restart()
    _, losers = await night.play_out(night.pairs[0])
    await club.restart()
    for person in losers:
        await club.tap(person, card_of(person), "Re-enter")
        await club.restart()
    while playing := night.playing():
        winners, _ = await night.play_out(playing[0])
        await club.restart()

    assert (await night.count("entries"), await night.count("tables")) == (4, 3)
    (last_word,) = [m for m in night.heard("Champions") if m is not night.board]
    assert names(winners) in last_word.text


async def test_dying_just_after_a_last_card_keeps_the_result_and_starts_the_next_match_once(club):
    night = await Night.open(club, "4 fixed 1", pairs=4, entered=4)
    await night.forfeit(night.pairs[0])
    ((table,),) = await club.query("SELECT id FROM tables WHERE status != 'ended'")
    await night.to_last_card(table)
    last = await club.on_turn(await night.seated_at(table))
    committed = asyncio.Event()
    club.app.runner.on_commit.append(lambda tx: tx.deals.cards_added and committed.set())

    last.tap(hand_of(last), hand_of(last).labels[0])
    await committed.wait()
    await club.restart()

    assert await club.query("SELECT ending FROM tables ORDER BY ending") == [
        (None,),
        ("forfeited",),
        ("played",),
    ]
    assert len(night.playing()) == 2
    assert all("Final" in hand.text for pair in night.playing() for hand in hands_of(pair[0]))


async def test_a_night_in_italian_has_the_words_that_scripts_look_for(club):
    night = await Night.open(club, "4 rientro 1", pairs=3, entered=3, language="it")
    await club.say(night.organiser, night.group, "/impostazioni")
    await club.tap(night.organiser, night.group.last, "Italiano")
    _, losers = await night.play_out(night.pairs[0])
    assert card_of(losers[0]).button("Rientra").label == f"↻ Rientra con {losers[1].first_name}"
    for person in losers:
        await club.say(person, person.chat, "/rientra")
    while playing := night.playing():
        winners, _ = await night.play_out(playing[0])

    assert f"Campioni: {winners[0].first_name} e {winners[1].first_name}" in night.group.last.text
