"""What holds for every kind of tournament."""

from random import Random

import pytest

from engine.tournament import Competition, Entrant, Forfeit, Kind, Settings, Status, changes, errors
from engine.tournament.errors import BadSetting, CannotSwap, WrongEntrySize
from tests.engine.tournament.nights import (
    InOrder,
    correct,
    meetings,
    night,
    pair,
    play,
    play_out,
    score,
)

every_kind = pytest.mark.parametrize("kind", [k for k in Kind if not k.is_for_individuals])


@pytest.mark.parametrize(
    ("kind", "size", "nearest"), [("league", 25, (24,)), ("swiss", 3, (4,)), ("fixed", 6, (4, 8))]
)
def test_a_bad_size_names_the_nearest(kind, size, nearest):
    with pytest.raises(errors.BadSize) as refusal:
        Settings(Kind(kind), size)
    assert refusal.value.nearest == nearest


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        ("fixed", "twice", True),
        ("league", "finalists", 3),
        ("groups", "groups", 3),
        ("groups", "qualifiers", 0),
        ("swiss", "rounds", 0),
        ("swiss", "entry_size", 4),
    ],
)
def test_a_bad_setting_is_named(kind, name, value):
    with pytest.raises(BadSetting) as refusal:
        night(kind, 8, **{name: value})
    assert refusal.value.name == name


@every_kind
@pytest.mark.parametrize("players", [1, 3])
def test_singles_and_trios(kind, players):
    state = Competition.open(Settings(kind, 8, entry_size=players))
    with pytest.raises(WrongEntrySize):
        state.enter((1, 2), InOrder())
    entrants = (Entrant(tuple(range(10 * n, 10 * n + players))) for n in range(1, 9))
    state = state.enter_all(entrants, InOrder()).substitute(1, 10, 99)
    assert state.live_players[99].entry.players == (99, 11, 12)[:players]
    assert play_out(state).champion == 1


@every_kind
def test_partners_are_drawn_by_lot_when_registration_closes(kind):
    def drawn(seed):
        state = Competition.open(Settings(kind, 16, partners_by_lot=True))
        for player in (*range(15), 3):
            state = state.enter((player,), Random(seed))
        assert (state.entries, len(state.unpaired)) == ({}, 15)
        return state.close(Random(seed))

    state = drawn(1)
    assert (sorted(state.live_players), state.unpaired) == (list(range(14)), (14,))
    assert state.in_play
    assert state.entries != drawn(2).entries


@every_kind
def test_partners_are_drawn_when_there_are_enough_to_fill_it(kind):
    state = Competition.open(Settings(kind, 8, partners_by_lot=True))
    for player in range(16):
        state = state.enter((player,), Random(0))
    assert (state.is_full, state.unpaired, bool(state.in_play)) == (True, (), True)


@every_kind
def test_nothing_is_played_before_the_start_and_a_place_can_be_given_up(kind):
    state = Competition.open(Settings(kind, 8)).postpone()
    state = state.enter_all((Entrant(pair(n)) for n in range(1, 9)), InOrder())
    assert (state.is_drawn, state.in_play, state.waiting_for(1).start) == (True, (), True)
    state = state.withdraw(8)
    assert (state.is_drawn, state.places_left) == (False, 1)
    assert state.enter(pair(9), InOrder()).start(InOrder()).in_play


@every_kind
def test_a_held_place_is_only_for_those_it_is_held_for(kind):
    state = night(kind, 8, 7).hold_places(1)
    with pytest.raises(errors.NoPlaceLeft):
        state.enter(pair(8), InOrder())
    with pytest.raises(errors.AlreadyIn):
        state.enter((10, 80), InOrder(), held=True)
    assert state.enter(pair(8), InOrder(), held=True).is_full


@every_kind
def test_a_score_for_a_match_since_redrawn_is_refused(kind):
    state = night(kind, 8)
    first, second = state.in_play[:2]
    swapped = state.swap(first.entries[0], second.entries[0])
    with pytest.raises(errors.NotInMatch):
        swapped.record(first.id, dict(zip(first.entries, (2, 0), strict=True)))
    change = changes(state, swapped)
    assert change.unmade == (first, second)
    assert [p.id for p in change.started] == [first.id, second.id]


@every_kind
def test_a_result_can_be_corrected_to_a_forfeit_and_back(kind):
    state = night(kind, 8)
    match = state.in_play[0]
    scores = dict(zip(match.entries, (2, 1), strict=True))
    with pytest.raises(errors.NothingToUndo):
        state.set_result(match.id, None)
    played = state.record(match.id, scores)
    forfeited = played.set_result(match.id, Forfeit(match.entries[:1]))
    assert (forfeited.match(match.id).status, score(forfeited, match.id)) == (
        Status.FORFEITED,
        (0, 2),
    )
    assert [p.id for p in changes(played, forfeited).corrected] == [match.id]
    assert forfeited.set_result(match.id, scores) == played


def test_a_bracket_s_score_can_always_be_corrected_but_not_its_winner():
    state = play_out(night("fixed", 4))
    corrected = correct(state, 1, 2, 1, 2)
    assert (score(corrected, 1), corrected.champion) == ((2, 1), 1)
    assert [match_id.id for match_id in changes(state, corrected).saved_matches] == [1]
    with pytest.raises(errors.AlreadyPlayed) as refusal:
        correct(state, 2, 2, 1, 1)
    assert refusal.value.match == 3


def test_a_correction_strikes_off_the_re_entry_of_a_pair_that_had_not_lost():
    state = play(night("reentry", 8, 2), (1, 2, 0, 2)).enter(pair(2), InOrder())
    assert len(correct(state, 1, 2, 1, 2).entries) == 3
    assert changes(state, correct(state, 2, 2, 0, 1)).removed_entries == (3,)


def test_a_bracket_s_swap_can_hand_over_a_bye_until_either_has_played():
    state = night("fixed", 8, 3).close(InOrder())
    assert meetings(state.swap(1, 3)) == [(2, 3)]
    with pytest.raises(errors.AlreadyPlayed):
        play(state, (1, 2, 0, 2)).swap(1, 3)
    with pytest.raises(CannotSwap):
        night("fixed", 8, 3).swap(1, 3)


@pytest.mark.parametrize("kind", [Kind.FIXED, Kind.REENTRY])
@pytest.mark.parametrize(("teams", "clashes"), [("aaaabbcc", 0), ("aaaaabbb", 1), ("aabbccdd", 0)])
def test_teammates_avoid_each_other_in_a_first_round(kind, teams, clashes):
    entrants = [Entrant(pair(n), ord(team)) for n, team in enumerate(teams)]
    for seed in range(10):
        state = Competition.open(Settings(kind, 8)).enter_all(entrants, Random(seed))
        assert sum(state.teams[a] == state.teams[b] for a, b in meetings(state)) == clashes


@every_kind
def test_one_call_enters_corrects_and_clears_a_result(kind):
    state = night(kind, 8)
    match = state.in_play[0]
    entered = state.set_result(match.id, dict(zip(match.entries, (2, 1), strict=True)))
    corrected = entered.set_result(match.id, dict(zip(match.entries, (0, 2), strict=True)))
    assert [score(each, match.id) for each in (entered, corrected)] == [(2, 1), (0, 2)]
    assert corrected.set_result(match.id, None) == state


@every_kind
def test_a_decided_match_keeps_its_players_through_a_substitution_and_a_correction(kind):
    state = night(kind, 8)
    match = state.in_play[0]
    one, other = match.entries
    state = state.record(match.id, {one: 2, other: 0}).substitute(one, 10 * one, 99)
    for each in (state, state.set_result(match.id, {one: 0, other: 2})):
        assert [side.players for side in each.match(match.id).sides] == [pair(one), pair(other)]


@every_kind
@pytest.mark.parametrize("earlier", [0, 3])
def test_a_list_enters_as_its_lines_would_one_by_one(kind, earlier):
    entrants = [Entrant((n, n + 100)) for n in range(1, 9)]
    before = Competition.open(Settings(kind, 8)).enter_all(entrants[:earlier], Random(1))
    one_by_one, lot = before, Random(2)
    for entrant in entrants[earlier:]:
        one_by_one = one_by_one.enter(entrant.players, lot)
    assert before.enter_all(entrants[earlier:], Random(2)) == one_by_one
    with pytest.raises(errors.AlreadyIn):
        before.enter_all([Entrant((50, 51)), Entrant((51, 52))], lot)
