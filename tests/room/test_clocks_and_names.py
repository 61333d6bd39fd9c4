"""What a room adds to the rules: the time, and who sits where."""

import pytest
from room.rooms import new_room, own_turn, play_until, room_where, rules_for
from support import library

from unodsl import IllegalAction, saves
from unodsl.engine.referee import Referee
from unodsl.loading import restore
from unodsl.record import Holder


def timed(*use, **options):
    rules = rules_for("classic", "turn-clock", *use, turn_seconds=10)
    return room_where(own_turn, rules, **options)


def restored(room, tmp_path):
    saves.write(room.game, tmp_path / "game.json", room.match.entries)
    return restore(saves.read(tmp_path / "game.json"), library().offers).game


def test_a_clock_runs_out_by_itself_and_the_save_has_that(tmp_path):
    room = timed()
    assert room.wake_at == 10
    assert [(c.label, c.left_at(4)) for c in room.snapshot(None).clocks] == [("Turn", 6)]
    version = room.version
    room.hurry(9)
    assert room.version == version
    room.tick(10)
    assert room.game.history[-1] == (0, "time_up")
    again = restored(room, tmp_path)
    assert (again.history, again.view(0)) == (room.game.history, room.game.view(0))


def test_bots_take_no_time():
    room = timed("blitz", pace=100)
    room.tick(10)
    now = 10
    while not own_turn(room):
        room.tick(now := room.wake_at)
    assert now > 200
    assert {c.label: c.left for c in room.countdowns} == {"Round": 170, "Turn": 10}


def test_a_clock_that_was_stopped_goes_on_from_where_it_was():
    room = timed()
    room.stop_clocks(4)
    assert room.wake_at is None
    room.wait_again(50)
    assert room.wake_at == 56


def test_nobody_can_call_time():
    room = timed()
    assert "time_up" not in map(str, room.game.judged(0))
    with pytest.raises(IllegalAction):
        room.act(0, "time_up", 1)


def all_asked(room):
    question = Referee(room.game).question
    return question and len(question.parts) == 3


def test_people_answer_a_joint_question_on_one_version_and_share_one_clock():
    rules = rules_for("classic", "turn-clock", "pass-left", turn_seconds=10)
    room = room_where(all_asked, rules, players=3, humans=3)
    seen = room.version
    assert all(room.snapshot(seat).buttons for seat in range(3))
    for seat in (2, 0):
        room.act(seat, str(room.hint(seat)), 5, seen)
    assert room.wake_at == 10
    room.tick(10)
    assert room.game.history[-1][0] == 1 and not Referee(room.game).question


def test_a_bot_does_not_wait_for_people_to_answer_first():
    room = room_where(all_asked, rules_for("classic", "pass-left"), players=3)
    assert room.bot_is_next and room.person_due == 0


def dealt(room):
    return room.game.view(None).hand_sizes


@pytest.mark.slow
def test_the_rules_learn_the_names_before_the_first_deal_and_follow_a_change(tmp_path):
    rules = rules_for("classic", "handicap", "number-start", handicapped="ada")
    room = new_room(rules, players=3, humans=3, names=["Mum", "Dad", "Ada"], rounds=None)
    assert dealt(room) == (7, 7, 5)
    assert sum("deals" in str(event) for event in room.snapshot(None).log) == 1
    play_until(room, lambda room: room.game.history)
    room.seat(2, Holder("Ben"), 0)
    room.seat(0, Holder("Ada"), 0)
    play_until(room, lambda room: room.game.round == 2)
    assert dealt(room) == (5, 7, 7)
    assert restored(room, tmp_path).view(0) == room.game.view(0)
