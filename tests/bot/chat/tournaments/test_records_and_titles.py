import json

from tests.support.night import Night, names
from tests.support.shortcuts import erase, export, traces


async def test_a_tournament_match_has_its_record_in_the_group_and_on_the_final_hand(club):
    night = await Night.open(club, "4 reentry 1", 2, entered=2)
    _, (loser, _) = await night.play_out(night.pairs[0])
    await club.wait(10)
    (result,) = (m for m in night.group.bot_messages if "📄 Record" in m.labels)

    await club.tap(night.organiser, result, "Record")
    assert len(json.loads(night.organiser.chat.last.document.data)["deals"]) == 1
    assert any("📄 Record" in message.labels for message in loser.chat.bot_messages)


async def test_a_title_is_exported_and_its_bracket_outlasts_an_erased_champion(club):
    night = await Night.open(club, "2 fixed 1", 2, entered=2)
    (champion, partner), (loser, _) = await night.play_out(night.pairs[0])

    data = await export(club, champion)
    assert len(data["tournament_entries"]) == 1
    assert data["tournament_placings"][0]["place"] == 1

    for person in (champion, night.organiser):
        await erase(club, person)
        assert not traces(club, person)

    await club.say(loser, night.group, "/stats")
    assert f"Tournaments\n{partner.first_name}  🥇1" in night.group.last.text
    await club.say(loser, night.group, "/bracket")
    assert all(name in night.group.last.text for name in ("Player", partner.first_name))


async def test_erasing_in_mid_tournament_leaves_no_trace_of_players_or_invitations(club):
    night = await Night.open(club, "4 reentry 1", 4, entered=2)
    playing, _, invited, single = night.pairs
    await club.say(invited[0], night.group, f"/register @{invited[1].username}")
    await club.say(single[0], night.group, f"/register @{single[1].username}")
    await club.say(single[1], night.group, "/register")

    for person in (playing[0], invited[1], single[0], single[1], night.organiser):
        await erase(club, person)
        assert not traces(club, person)


async def test_an_organisers_undo_takes_back_the_match_and_the_title(club):
    night = await Night.open(club, "2 fixed 1", 2, entered=2)
    await club.play_card(night.people)
    await night.forfeit(night.pairs[0])
    await club.say(night.organiser, night.group, "/stats")
    assert f"{names(night.pairs[1])} · won 1/1" in night.group.last.text
    assert "🥇1" in night.group.last.text

    await night.decide("Undo", names(night.pairs[0]))

    await club.say(night.organiser, night.group, "/stats")
    assert "Nobody is ranked" in night.group.last.text
    assert "🥇" not in night.group.last.text
