import pytest
from room.rooms import EDITIONS, new_room, own_turn, room_where, rules_for, step, urgent

from unodsl import IllegalAction
from unodsl.record import Holder
from unodsl.room.keyboard import UNNAMED_CARD, Keyboard


def test_a_hand_lingers_is_hidden_and_only_then_is_the_keyboard_passed():
    keyboard = Keyboard(new_room(humans=2, players=2, pace=1.5), hides=True)
    assert keyboard.snapshot().prompt == ("hand-over", (0,)) and keyboard.wake_at is None
    keyboard.viewer = 0
    keyboard.room.act(0, "red 5", 10)
    assert keyboard.snapshot().prompt.code == "hiding" and keyboard.wake_at == 13
    keyboard.hurry(13)
    assert keyboard.snapshot().prompt == ("hand-over", (1,))
    assert keyboard.snapshot().view.hand == ()


@pytest.mark.parametrize(
    "rules",
    [
        ("classic", "number-start", "jump-in", "slap-six", "seven-zero", "challenge-draw-four"),
        *(pytest.param((edition,), marks=pytest.mark.slow) for edition in EDITIONS),
    ],
    ids=lambda rules: rules[0],
)
def test_the_screen_never_calls_for_a_person_or_names_their_card_while_another_looks(rules):
    room = new_room(rules_for(*rules), humans=2, rounds=2)
    keyboard, calls = Keyboard(room, hides=True), 0
    while not room.game.over and room.version < 300:
        for keyboard.viewer in (0, 1, None):
            snapshot = keyboard.snapshot(room.version)
            calls += snapshot.prompt.code == "hand-over"
            assert snapshot.prompt.code != "hand-over" or snapshot.view.seat is None
            assert not any(b.action.card for b in snapshot.buttons if b.seat != keyboard.viewer)
        step(room)
    assert calls


def test_a_line_for_a_hidden_hand_is_refused_alike_whatever_that_hand_holds():
    def second_may_jump(room):
        return [(b.seat, bool(b.action.card)) for b in urgent(room)] == [(1, True)]

    room = room_where(second_may_jump, rules_for("classic", "jump-in"), humans=2)
    keyboard, twin = Keyboard(room, hides=True), urgent(room)[0].action
    assert [button.action for button in keyboard.snapshot().buttons] == [UNNAMED_CARD]
    reasons = set()
    for line in ["plya", *(card.name for card in set(room.game.rules.deck) - {twin.card})]:
        with pytest.raises(IllegalAction) as refused:
            keyboard.enter(lambda seat, line=line: line, 0, 1, in_turn=False)
        reasons.add(str(refused.value))
    assert reasons == {"That is not on offer now."}


def test_a_seat_that_changes_hands_shows_no_hand_to_the_wrong_person():
    keyboard = Keyboard(room_where(own_turn, humans=2), hides=True)
    keyboard.viewer = 0
    keyboard.seat(2, Holder("Cleo"), 0)
    assert keyboard.viewer == 0
    for seat in (0, 1, 2):
        keyboard.seat(seat, Holder(bot="casual"), 0)
        assert keyboard.viewer is None
    keyboard.seat(3, Holder(), 0)
    assert keyboard.viewer == 3
