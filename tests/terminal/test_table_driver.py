import pytest
from support import library
from terminal.tables import chance_to, own_turn, rules_for, step, table, table_where

from unodsl import IllegalAction, UnoError
from unodsl.bots.catalog import BUILT_IN
from unodsl.bots.simple import RandomBot
from unodsl.terminal.driver import RoundEnd, TableDriver
from unodsl.terminal.seating import from_record, seat_players


def test_the_usual_number_of_players_suits_the_rules():
    assert seat_players(rules_for(), None, 1, ()).players == 4
    assert seat_players(rules_for("dice"), None, 1, ()).players == 2
    assert seat_players(rules_for(), None, 1, ("random", "expert")).bots == ("random", "expert")
    assert seat_players(rules_for("classic", "partners"), None, 5, ()).players == 6


def test_a_seating_survives_its_record():
    seating = seat_players(rules_for(), 3, 2, ("expert",)).changed(names=("Ä",), strict=True)
    assert from_record(seating.record(), 3) == seating


@pytest.mark.parametrize("change", [{"humans": 3}, {"bots": [1]}, {"pace": "1"}, {"pace": -1}])
def test_a_damaged_record_is_refused(change):
    with pytest.raises(UnoError):
        from_record(seat_players(rules_for(), 3, 2, ()).record() | change, 3)


def test_a_bot_that_remembers_its_call_cannot_be_caught():
    driver = table_where(lambda d: d.intent and d.intent.action.kind == "call")
    assert any(action.word == "catch" for action in driver.game.legal(0))
    assert driver.opportunities == []


def test_a_verdict_goes_to_a_person_who_is_not_the_first_asked():
    def verdict(driver):
        question = driver.question
        return question and question.style == "verdict" and 0 in question.asked[1:]

    driver = table_where(verdict, rules_for("dare"))
    assert (driver.person_due, driver.intent) == (0, None)


def test_a_race_gives_each_person_time_of_their_own():
    driver = table_where(lambda d: d.racing, rules_for("classic", "slap-six"), humans=2)
    driver.act(0, "slap")
    assert [each.seat for each in driver.fresh] == [1]
    driver.let_bot_act()
    assert driver.fresh == []


def test_the_call_may_be_typed_before_the_card():
    def two_numbers(driver):
        hand = driver.game.view(0).hand
        playable = own_turn(driver) and driver.game.legal(0)[0].card
        return len(hand) == 2 and playable and playable.number is not None

    driver = table_where(two_numbers)
    card = driver.game.legal(0)[0].card
    driver.act(0, f"uno {card}")
    assert driver.game.history[-2:] == [(0, f"play {card}"), (0, "uno")]


def test_a_last_wild_may_be_typed_with_its_colour():
    driver = table_where(
        lambda d: own_turn(d) and d.game.why(0, "wild").legal and d.game.view(0).hand_sizes[0] == 1,
        rounds=2,
    )
    driver.act(0, "wild blue")
    assert driver.game.results[-1].winner == 0


def test_a_refused_line_changes_nothing():
    driver = table()
    with pytest.raises(IllegalAction):
        driver.act(0, "wild mauve")
    assert driver.game.history == []


def test_the_end_of_a_round_comes_before_the_next_deal():
    driver = table(rules_for(), humans=0, rounds=2)
    while driver.game.round == 1:
        news = step(driver)
    place = next(n for n, entry in enumerate(news) if isinstance(entry, RoundEnd))
    assert "scores" in str(news[place - 1])
    assert any(str(event).startswith("Round 2") for event in news[place + 1 :])


def test_a_bot_with_a_memory_is_restored_by_the_history(monkeypatch):
    class Counting(RandomBot):
        asked = 0

        def choose(self, view, actions):
            self.asked += 1
            plays = [action for action in actions if action.card] or actions
            return plays[self.asked % len(plays)]

    monkeypatch.setitem(BUILT_IN, "counting", Counting)
    rules = rules_for("classic", "jump-in", "slap-six")
    whole = table(rules, bots=("counting", "chaos", "casual"))
    while not whole.game.over:
        step(whole)
    history = whole.game.history
    for cut in range(0, len(history), len(history) // 5):
        game = rules.new_game(4, 3, rounds=1)
        resumed = TableDriver(game, whole.seating, library().offers, history[:cut])
        while not game.over:
            step(resumed)
        assert game.history == history


def test_bots_alone_are_stopped_in_a_round_that_never_ends(monkeypatch):
    monkeypatch.setattr("unodsl.limits.ROUND_ACTIONS", 20)
    driver = table(humans=0)
    with pytest.raises(UnoError, match="20 actions"):
        while True:
            driver.let_bot_act()


def test_a_chance_to_catch_is_fresh_only_once():
    def survives(driver):
        return chance_to("catch")(driver) and driver.intent.action.word == "draw"

    driver = table_where(survives, players=3, bots=("casual",))
    driver.let_bot_act()
    assert driver.fresh == []
