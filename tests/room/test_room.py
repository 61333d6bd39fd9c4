import json
from dataclasses import FrozenInstanceError

import pytest
from room.rooms import (
    in_round,
    is_over,
    new_room,
    opportunity_to,
    own_turn,
    play_until,
    room_where,
    rules_for,
    step,
    urgent,
)
from support import library, load, write

from unodsl import IllegalAction, RuleFault, UnoError
from unodsl.bots.catalog import BUILT_IN
from unodsl.bots.simple import RandomBot
from unodsl.match import Match
from unodsl.record import Holder
from unodsl.room.room import Room
from unodsl.room.seating import seat_players


def refusal_of(attempt):
    with pytest.raises(IllegalAction) as refused:
        attempt()
    return refused.value.refusal.code


def test_the_usual_number_of_players_suits_the_rules():
    assert len(seat_players(rules_for(), None, 1)) == 4
    assert len(seat_players(rules_for("dice"), None, 1)) == 2
    assert len(seat_players(rules_for("classic", "partners"), None, 5)) == 6
    holders = seat_players(rules_for(), None, 1, ("random", "expert"))
    assert [holder.bot for holder in holders] == [None, "random", "expert"]


def test_a_bot_that_remembers_its_call_makes_it_at_once_and_cannot_be_caught():
    def may_catch(room):
        return any(action.word == "catch" for action in room.game.legal(0))

    room = room_where(may_catch, bots=("random",))
    assert room.wake_at == 0
    assert "catch" not in [button.action.word for button in room.snapshot(0).buttons]
    room.tick(0)
    assert room.game.history[-1][1] == "uno"


@pytest.mark.slow
def test_a_verdict_goes_to_a_person_who_is_not_the_first_asked():
    def verdict(room):
        question = room.game.view(None).question
        return question and question.style == "verdict" and 0 in question.asked[1:]

    room = room_where(verdict, rules_for("dare"))
    assert (room.person_due, room.wake_at) == (0, None)


def test_a_race_gives_each_person_time_of_their_own():
    room = room_where(lambda r: r.racing, rules_for("classic", "slap-six"), humans=2, pace=3)
    room.act(0, "slap", 10)
    assert room.snapshot(1).deadline == (10, 14) and room.snapshot(0).deadline is None
    room.tick(14)
    assert urgent(room) == [] and room.wake_at == 15


def test_the_call_may_be_typed_before_the_card():
    def two_numbers(room):
        playable = own_turn(room) and room.game.legal(0)[0].card
        return len(room.game.view(0).hand) == 2 and playable and playable.number is not None

    room = room_where(two_numbers)
    card = room.game.legal(0)[0].card
    room.act(0, f"uno {card}", 0)
    assert room.game.history[-2:] == [(0, f"play {card}"), (0, "uno")]


def test_a_last_wild_may_be_typed_with_its_colour():
    room = room_where(
        lambda r: own_turn(r) and r.game.why(0, "wild").legal and r.game.view(0).hand_sizes[0] == 1,
        rounds=2,
    )
    room.act(0, "wild blue", 0)
    assert room.game.results[-1].winner == 0


def test_a_refused_line_changes_nothing():
    room = new_room()
    before = room.snapshot(0)
    assert refusal_of(lambda: room.act(0, "wild mauve", 5)) == "not-an-answer"
    assert refusal_of(lambda: room.act(1, "draw", 5)) == "held-by-bot"
    assert refusal_of(lambda: room.act(9, "draw", 5)) == "no-such-seat"
    assert room.snapshot(0) == before and room.game.history == []


def test_a_bot_acts_when_its_pause_is_over_and_not_before():
    room = new_room(pace=2)
    assert room.wake_at is None
    room.act(0, "red 5", 100)
    room.tick(101.9)
    assert room.wake_at == 102 and len(room.game.history) == 1
    room.tick(150)
    assert len(room.game.history) == 2 and room.since == 150


def test_the_bots_wait_for_an_opportunity_until_its_deadline():
    room = room_where(opportunity_to("uno"), pace=0, grace=7)
    done, snapshot = len(room.game.history), room.snapshot(0)
    assert snapshot.prompt.code == "opportunity" and snapshot.deadline == (0, 7)
    assert [(b.action.text, b.urgent) for b in snapshot.buttons] == [("uno", True)]
    room.tick(6.9)
    assert len(room.game.history) == done
    room.tick(7)
    assert len(room.game.history) == done + 1


def test_an_opportunity_that_outlasts_an_action_is_urgent_only_once():
    room = room_where(lambda r: [b.action.word for b in urgent(r)] == ["uno", "catch"], humans=2)
    seat, _, _ = urgent(room)[0]
    room.act(seat, "report p3", 0)
    assert [(b.action.word, b.urgent) for b in room.snapshot(1 - seat).buttons][-1:] == [
        ("catch", False)
    ]


def test_the_room_pauses_between_the_end_of_a_round_and_the_first_move_of_the_next():
    room = new_room(rules_for(), humans=0, rounds=2, grace=9, pace=0)
    while room.game.round == 1:
        news = step(room)
    place = [event.kind for event in news].index("round")
    assert "scores" in str(news[place - 1])
    assert any(str(event).startswith("Round 2") for event in news[place + 1 :])
    assert (room.snapshot(None).prompt.code, room.wake_at) == ("round-over", 9)
    room.tick(9)
    assert room.snapshot(None).prompt.code == "waiting" and room.match.steps == []


def test_a_move_made_on_an_old_version_counts_only_if_nothing_but_calls_has_happened():
    def before_the_call(room):
        return own_turn(room) and [(b.seat, b.action.kind) for b in urgent(room)][:1] == [
            (0, "call")
        ]

    room = room_where(lambda r: before_the_call(r) and r.person_due == 1, humans=2, players=2)
    seen = room.version
    assert refusal_of(lambda: room.act(1, "draw", 0, seen - 1)) == "stale"
    assert refusal_of(lambda: room.act(1, "draw", 0, seen + 1)) == "stale"
    room.act(0, "uno", 0, seen - 1)
    room.seat(0, Holder("Anna"), 0)
    room.act(1, "draw", 0, seen)
    assert [text for _, text in room.game.history[-2:]] == ["uno", "draw"]


def test_a_snapshot_is_immutable_plain_data_with_the_log_since_a_version():
    room = new_room(names=("Anna",), bots=("expert",))
    version = room.version
    room.act(0, "draw", 0)
    own, onlooker = room.snapshot(0, version), room.snapshot(None, version)
    with pytest.raises(FrozenInstanceError):
        own.version = 0
    data = json.loads(json.dumps(own.as_json()))
    assert data == own.as_json() and data["version"] == version + 1
    assert data["players"][:2] == [{"name": "Anna", "bot": None}, {"name": "", "bot": "expert"}]
    assert data["view"]["top"] == "red 7" and data["view"]["hand"][-1] == "red 1"
    assert data["prompt"] == {"code": "turn", "seats": [0]}
    assert [button["action"]["text"] for button in data["buttons"]] == ["play red 1", "pass"]
    assert [event["kind"] for event in data["log"]] == ["move", "say"]
    assert "red 1" not in json.dumps(onlooker.as_json()) and onlooker.buttons == ()
    assert [event.text(0) for event in onlooker.log][1] == "p1 draws a card"
    assert room.snapshot(0, room.version).log == ()


def test_a_snapshot_does_not_tell_that_another_seat_could_jump_in():
    def second_may_jump(room):
        return [(b.seat, bool(b.action.card)) for b in urgent(room)] == [(1, True)]

    room = room_where(second_may_jump, rules_for("classic", "jump-in"), humans=2)
    assert room.snapshot(1).deadline is not None
    for seat in (0, None):
        snapshot = room.snapshot(seat)
        assert snapshot.deadline is None and snapshot.prompt.code in ("turn", "waiting")


@pytest.mark.parametrize("edition", ["classic", "flip", "dare"])
def test_a_snapshot_is_the_same_wherever_the_unseen_cards_lie(edition):
    room = new_room(rules_for(edition), humans=3, players=3)
    for number in range(40):
        if not room.game.view(None).question:
            twin = Match(room.game.redeal(0, number))
            other = Room(twin, room.holders, library().offers, room.options, 0)
            here, there = (r.snapshot(0, r.version).as_json() for r in (room, other))
            assert here["view"] == there["view"] and here["prompt"] == there["prompt"]
            assert [b["action"] for b in here["buttons"]] == [b["action"] for b in there["buttons"]]
        step(room)


class Counting(RandomBot):
    asked = 0

    def choose(self, view, actions):
        self.asked += 1
        plays = [action for action in actions if action.card] or actions
        return plays[self.asked % len(plays)]


def test_a_bot_with_a_memory_is_restored_with_the_match(monkeypatch):
    monkeypatch.setitem(BUILT_IN, "counting", Counting)
    rules = rules_for("classic", "jump-in", "slap-six")
    bots = ("counting", "chaos", "casual")
    history = play_until(new_room(rules, bots=bots), is_over).game.history
    for cut in range(0, len(history), len(history) // 5):
        first = play_until(new_room(rules, bots=bots), lambda r, n=cut: len(r.game.history) >= n)
        resumed = Room(first.match, first.holders, library().offers, first.options, 0)
        assert play_until(resumed, is_over).game.history == history


def test_any_seat_changes_hands_in_mid_game_and_keeps_its_cards():
    room = new_room(rules_for(), names=("Anna",))
    play_until(room, lambda r: len(r.game.history) > 9 and own_turn(r))
    hand, version = room.game.view(2).hand, room.version
    room.seat(0, Holder("Anna", "Expert"), 50)
    room.seat(2, Holder("Ben"), 50)
    snapshot = room.snapshot(2, version)
    assert room.people == [2] and snapshot.view.hand == hand
    assert [event.code for event in snapshot.log] == ["bot-seated", "person-seated"]
    assert snapshot.players[0] == ("Anna", "expert") and room.wake_at >= 51
    assert play_until(room, own_turn).person_due == 2


@pytest.mark.parametrize(
    ("seat", "holder", "message"),
    [
        (1, Holder(bot="exprt"), "expert"),
        (1, Holder("anna"), "two players are called"),
        (1, Holder("a\x1b"), "a name takes"),
        (1, Holder(bot="mine", data="[]"), "not a bot"),
        (4, Holder(), "no seat p5"),
        (-1, Holder(), "no seat"),
    ],
)
def test_a_seat_is_not_given_to_what_cannot_hold_it(seat, holder, message):
    room = new_room(names=("Anna",))
    before = room.snapshot(0)
    with pytest.raises(UnoError, match=message):
        room.seat(seat, holder, 0)
    assert room.snapshot(0) == before


def test_rules_that_change_before_anybody_acts_deal_the_round_again():
    room = play_until(new_room(rules_for(), rounds=3), in_round(2))
    scores, version = room.game.scores, room.version
    room.change_rules(rules_for("flip", hand_size=3), 0)
    snapshot = room.snapshot(0, version)
    assert snapshot.log[0].code == "rules-changed" and min(snapshot.view.hand_sizes) == 3
    assert (snapshot.view.round, room.game.scores) == (2, scores)
    assert len(play_until(room, is_over).game.results) == 3


def test_rules_that_change_in_mid_round_wait_for_the_next_deal_which_is_made_once():
    room = new_room(rules_for(), rounds=2)
    step(room)
    room.change_rules(rules_for(hand_size=3), 0)
    assert room.game.rules is rules_for() and room.snapshot(0).log[-1].code == "rules-waiting"
    while room.game.round == 1:
        news = step(room)
    codes = [event.code for event in news]
    assert codes[codes.index("round-ended") + 1] == "rules-changed"
    assert sum(str(event).startswith("Round 2") for event in news) == 1
    assert min(room.game.view(0).hand_sizes) == 3 and any(room.game.scores)


def test_rules_that_do_not_suit_the_table_are_refused_at_once():
    room = new_room()
    step(room)
    with pytest.raises(UnoError, match="not 4"):
        room.change_rules(rules_for("dice"), 0)
    assert room.match.next_rules is None


def test_rules_that_break_down_when_their_deal_comes_leave_the_old_ones(tmp_path):
    rule = "{about: x, after: set_up, do: dealer scores 1 / (2 - round)}"
    room = new_room(rules_for(), rounds=2)
    step(room)
    room.change_rules(load(write(tmp_path, f"extends: classic\nrules: {{tax: {rule}}}")), 0)
    play_until(room, in_round(2))
    assert room.game.rules is rules_for() and room.snapshot(0).log[-1].code == "rules-failed"


def test_the_same_people_play_again_under_the_latest_rules_with_a_new_secret():
    room = new_room(rules_for(), names=("Anna",), bots=("expert", "chaos"), pace=2)
    assert refusal_of(lambda: room.again(0)) == "match-goes-on"
    play_until(room, is_over).change_rules(rules_for(hand_size=4), 0)
    first, second = room.again(0), room.again(0)
    assert (first.holders, first.options) == (room.holders, room.options)
    assert first.game.rules is rules_for(hand_size=4) and first.game.scores == [0, 0, 0]
    assert first.game.seed != second.game.seed and first.game.seed.bit_length() >= 128
    assert play_until(room.again(0, seed=4), is_over).game.round == 1


def test_a_bot_that_fails_does_not_take_a_persons_action_with_it(monkeypatch):
    class Failing(RandomBot):
        def choose(self, view, actions):
            raise UnoError("out of order")

    monkeypatch.setitem(BUILT_IN, "failing", Failing)
    room = new_room(bots=("failing",))
    room.act(0, "red 5", 0)
    with pytest.raises(UnoError, match="out of order"):
        room.tick(1)
    assert room.game.history == [(0, "play red 5")] and room.wake_at is None
    room.seat(1, Holder(bot="casual"), 2)
    room.tick(3)
    assert len(room.game.history) == 2


def test_a_rule_that_breaks_down_stops_that_action_alone(tmp_path):
    rule = "{about: x, after: draw, do: player scores 1 / player.score}"
    rules = load(write(tmp_path, f"extends: classic\nrules: {{tax: {rule}}}"))
    room = room_where(lambda r: any(a.card for a in r.game.legal(0)), rules, humans=2, players=2)
    before = room.snapshot(0)
    with pytest.raises(RuleFault):
        room.act(0, "draw", 0)
    assert room.snapshot(0) == before
    room.act(0, str(room.game.legal(0)[0]), 0)
    assert room.version == before.version + 1


def test_bots_alone_are_stopped_in_a_round_that_never_ends(monkeypatch):
    monkeypatch.setattr("unodsl.limits.ROUND_ACTIONS", 20)
    with pytest.raises(UnoError, match="20 actions"):
        play_until(new_room(humans=0), is_over)
