from engine.tournament.room import call_to_tables
from tests.engine.tournament.nights import night, play


def test_without_a_limit_every_match_has_a_table():
    assert call_to_tables(night("fixed", 8), {2: 1}, None, {}).tables == {2: 1, 1: 2, 3: 3, 4: 4}


def test_those_who_have_waited_longest_get_the_table_that_comes_free():
    state = night("fixed", 8)
    room = call_to_tables(state, {}, 2, {})
    assert room == ({1: 1, 2: 2}, (1, 2), (3, 4))
    state = play(state, (3, 2, 0, 4))
    room = call_to_tables(state, room.tables, 2, {5: 20, 6: 20, 7: 30, 8: 10})
    assert room == ({1: 1, 4: 2}, (4,), (3,))


def test_a_match_waits_for_a_player_who_is_at_another_table():
    room = call_to_tables(night("fixed", 4), {}, 6, {}, busy={21})
    assert room == ({2: 1}, (2,), (1,))


def test_a_match_keeps_its_table_when_the_room_shrinks():
    assert call_to_tables(night("fixed", 8), {1: 5}, 1, {}).tables == {1: 5, 2: 1}
