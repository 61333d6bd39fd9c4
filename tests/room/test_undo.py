import pytest
from room.rooms import (
    BLIND_DRAW,
    KNOWN_DEAL,
    in_round,
    is_over,
    new_room,
    own_turn,
    play_until,
    room_where,
    rules_for,
)
from support import load, write

from unodsl import IllegalAction


def refusal_of_undo(room, seat=0):
    before = room.snapshot(seat)
    with pytest.raises(IllegalAction) as refused:
        room.undo(seat, 0)
    assert room.snapshot(seat) == before
    return refused.value.refusal.code


def after_a_red_5(folder, do):
    rule = f"{{about: x, after: play, when: card is red 5, do: '{do}'}}"
    rules = load(write(folder, f"extends: {KNOWN_DEAL}\nrules: {{extra: {rule}}}"))
    room = new_room(rules)
    room.act(0, "red 5", 0)
    return room


def test_a_move_goes_back_with_its_answer_and_the_bots_replies_and_all_are_told():
    room = new_room(bots=("chaos",))
    views = [room.game.view(seat) for seat in range(4)]
    room.act(0, "wild green", 0)
    room.hurry(0)
    room.undo(0, 0)
    assert [room.game.view(seat) for seat in range(4)] == views and room.game.history == []
    assert str(room.snapshot(None).log[-1]) == "p1 takes their last move back"
    assert room.version == 4 + 3 + 1


def test_the_bots_forget_what_was_taken_back():
    plain, slipping = (new_room(bots=("chaos",)) for _ in range(2))
    slipping.act(0, "red 5", 0)
    slipping.hurry(0)
    slipping.undo(0, 0)
    assert play_until(slipping, is_over).game.history == play_until(plain, is_over).game.history


def test_a_draw_stands_but_the_pass_after_it_can_be_taken_back():
    room = new_room()
    room.act(0, "draw", 0)
    room.act(0, "pass", 0)
    room.undo(0, 0)
    assert room.game.history == [(0, "draw")]
    assert refusal_of_undo(room) == "undo-reveals"


@pytest.mark.parametrize(
    "do",
    [
        "swap player.hand with next.hand",
        "reveal next.hand to player",
        'show "{last(draw_pile)}" to player',
        "player scores pick([1, 2, 3])",
        "shuffle draw_pile",
        "deal 1 from draw_pile to discard",
    ],
)
@pytest.mark.sampled(3)
def test_a_move_stands_once_it_has_shown_a_person_anything_hidden(tmp_path, do):
    assert refusal_of_undo(after_a_red_5(tmp_path, do)) == "undo-reveals"


def test_a_draw_stands_though_its_holder_only_learnt_whether_the_card_fits():
    room = room_where(lambda r: own_turn(r) and r.game.why(0, "draw"), rules_for(BLIND_DRAW))
    room.act(0, "draw", 0)
    assert refusal_of_undo(room) == "undo-reveals"


def test_a_card_that_only_a_bot_has_seen_is_no_obstacle(tmp_path):
    room = after_a_red_5(tmp_path, "next takes 2")
    room.undo(0, 0)
    assert room.game.view(0).hand_sizes == (5, 7, 7, 7)


def test_nobody_takes_back_another_persons_move():
    room = new_room(humans=2)
    room.act(0, "red 5", 0)
    assert refusal_of_undo(room, 1) == "nothing-to-undo"
    room.act(1, "draw", 0)
    assert refusal_of_undo(room) == "undo-overtaken"


def test_nothing_is_taken_back_at_a_strict_table_or_from_a_round_that_has_ended():
    strict = new_room(strict=True)
    strict.act(0, "red 5", 0)
    assert refusal_of_undo(strict) == "undo-strict"
    later = play_until(new_room(rules_for(), rounds=2), in_round(2))
    assert refusal_of_undo(later) == "nothing-to-undo"
