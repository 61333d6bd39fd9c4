import copy
import dataclasses
import json
import pickle
import random

import pytest
from support import library, load, write

import unodsl
from unodsl.bots import batch
from unodsl.i18n.language import Language
from unodsl.program import rng
from unodsl.simulation import simulate


def at_a_question(seed=0):
    game, chance = load().new_game(players=3, seed=seed), random.Random(seed)
    while not game.view(None).question:
        game.apply(game.waiting_on, chance.choice(game.legal(game.waiting_on)))
    return game


def test_the_classic_deck_has_its_cards_and_points():
    deck = load().deck
    assert (len(deck), sum(card.points for card in deck)) == (108, 1240)
    names = [str(card) for card in deck]
    assert [names.count(n) for n in ("red 0", "blue 7", "green skip", "wild4")] == [1, 2, 2, 4]


def test_a_match_is_played_to_its_target():
    game, chance = load(settings={"target": 150}).new_game(players=4, seed=1), random.Random(1)
    while not game.over:
        assert game.winners == []
        legal = game.legal(game.waiting_on)
        game.apply(game.waiting_on, chance.choice([a for a in legal if a.card] or legal))
    [winner] = game.winners
    assert game.scores[winner] == max(game.scores) >= 150
    assert sum(game.scores) == sum(sum(result.points) for result in game.results)
    assert [game.legal(seat) for seat in range(4)] == [[]] * 4
    with pytest.raises(unodsl.IllegalAction, match="over"):
        game.apply(0, "draw")


def test_the_highest_draw_deals_and_the_deal_then_passes_left():
    rules = load()
    for seed in range(30):
        game = rules.new_game(players=4, seed=seed)
        draws = [e.slots() for e in game.opening if e.rule == "draw_for_deal"]
        tied = [0, 1, 2, 3]
        while draws:
            drawn, draws = draws[: len(tied)], draws[len(tied) :]
            numbers = [slots["hand"][1][0].number or 0 for slots in drawn]
            tied = [seat for seat, n in zip(tied, numbers, strict=True) if n == max(numbers)]
        assert [game.view(0).dealer] == tied
    while game.round == 1:
        game.apply(game.waiting_on, game.legal(game.waiting_on)[0])
    assert game.view(0).dealer == (tied[0] + 1) % 4


def test_one_seed_gives_one_game():
    views = [load().new_game(players=3, seed=seed).view(0) for seed in (5, 5, 6)]
    assert views[0] == views[1] != views[2]


@pytest.mark.parametrize("players", [0, 1, 11, "4", 3.5])
def test_a_table_of_the_wrong_size_is_refused(players):
    with pytest.raises(unodsl.UnoError, match=f"2 to 10 players, not {players!r}"):
        load().new_game(players=players, seed=0)


@pytest.mark.parametrize("seat", [-1, 3, "p1", None, 1.0, 0.0, [0]])
def test_a_seat_that_is_not_there_is_refused(seat):
    game = load().new_game(players=3, seed=0)
    with pytest.raises(unodsl.IllegalAction, match="no seat"):
        game.apply(seat, "draw")
    for ask in (game.legal, game.judged, lambda seat: game.redeal(seat, 0)):
        with pytest.raises(unodsl.IllegalAction, match="no seat"):
            ask(seat)
    assert "no seat" in game.why(seat, "draw").reason


@pytest.mark.parametrize("bad", ["x", b"1", [1]])
def test_a_seed_or_a_number_of_rounds_that_is_no_number_is_refused(bad):
    rules = load()
    with pytest.raises(unodsl.UnoError, match="`seed` must be a whole number"):
        rules.new_game(3, bad)
    with pytest.raises(unodsl.UnoError, match="`seed` must be a whole number"):
        rules.new_game(3, 1).redeal(0, bad)
    with pytest.raises(unodsl.UnoError, match="`rounds` must be a whole number"):
        rules.new_game(3, 1, rounds=bad)


def test_numpy_integers_are_whole_numbers(tmp_path):
    whole, rules = pytest.importorskip("numpy").int64, load()
    game, plain = rules.new_game(whole(3), whole(2), rounds=whole(1)), rules.new_game(3, 2)
    seat = whole(game.waiting_on)
    assert game.apply(seat, game.legal(seat)[0]) == plain.apply(
        int(seat), plain.legal(int(seat))[0]
    )
    assert repr((game.view(seat), game.history)) == repr((plain.view(int(seat)), plain.history))
    assert game.redeal(seat, whole(5)).view(0) == plain.redeal(int(seat), 5).view(0)
    game.save(tmp_path / "game.json")


def test_and_so_they_are_in_a_simulation():
    whole, given = pytest.importorskip("numpy").int64, {"players": 3, "rounds": 4, "seed": 1}
    results = [
        simulate(load(), backend="python", **{name: sort(n) for name, n in given.items()})
        for sort in (int, whole)
    ]
    assert [json.dumps([each[name] for name in given]) for each in results] == ["[3, 4, 1]"] * 2
    for name in ("seed", "rounds", "jobs"):
        with pytest.raises(unodsl.UnoError, match=f"`{name}` must be a whole number, not 'x'"):
            simulate(load(), **{name: "x"})


def test_a_view_cannot_be_changed_and_holds_no_other_hand():
    game = load().new_game(players=3, seed=2)
    view = game.view(0)
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.owed = 3
    assert hash(view) == hash(game.view(0))
    assert (view.hand_sizes, view.draw_size, view.discard_size) == ((7, 7, 7), 86, 1)
    assert view.pile("hand", 1).cards == (None,) * 7
    assert set(view.pile("draw_pile").cards) == {None}


def test_a_view_is_a_plain_value_however_late_it_is_read():
    game = at_a_question()
    seat, before = game.waiting_on, game.clone()
    late, whole = game.view(seat), dataclasses.replace(game.view(seat))
    game.apply(seat, "choose red")
    assert late.fact("drew_on", 1) == whole.fact("drew_on", 1)
    assert late.pile("hand", seat) == whole.pile("hand", seat)
    assert late.fact("drawn") is late.fact("phase", 0) is late.fact("drew_on", 9) is None
    assert (late, hash(late), repr(late)) == (whole, hash(whole), repr(whole))
    assert pickle.loads(pickle.dumps(game.view(0))) == copy.deepcopy(game.view(0)) == game.view(0)
    assert late == before.view(seat) != game.view(seat)
    public = {name for name in dir(late) if not name.startswith("_")}
    assert public == {"pile", "fact", *vars(late)} == {"pile", "fact", *vars(whole)}


def test_a_drawn_card_is_named_only_to_its_holder():
    game = load().new_game(players=3, seed=2)
    seat = game.waiting_on
    event = game.apply(seat, "draw")[0]
    assert event.text(seat) == f"p{seat + 1} draws {game.view(seat).hand[-1]}"
    assert event.text((seat + 1) % 3) == str(event) == f"p{seat + 1} draws a card"


@pytest.mark.parametrize("duplicate", [unodsl.Game.clone, copy.copy, copy.deepcopy])
def test_a_copy_in_mid_question_goes_its_own_way(duplicate):
    game = at_a_question()
    twin, seat = duplicate(game), game.waiting_on
    game.apply(seat, "choose red")
    assert twin.view(seat).question
    twin.apply(seat, "choose blue")
    assert (game.view(0).color, twin.view(0).color) == ("red", "blue")


def test_an_action_that_was_listed_earlier_is_checked_again():
    game = at_a_question()
    seat = game.waiting_on
    answer = game.legal(seat)[0]
    game.apply(seat, answer)
    with pytest.raises(unodsl.IllegalAction):
        game.apply(seat, answer)


def test_adding_to_the_list_of_legal_actions_makes_nothing_legal():
    game = load().new_game(players=3, seed=2)
    draw = game.legal(game.waiting_on)[-1]
    other = (game.waiting_on + 1) % 3
    game.legal(other).append(draw)
    with pytest.raises(unodsl.IllegalAction, match="turn"):
        game.apply(other, draw)


@pytest.fixture(scope="module")
def holding(tmp_path_factory):
    """A game in which p1 is to move on a red 5, holding one of each of these."""
    folder = tmp_path_factory.mktemp("holding")

    def start(cards):
        picks = " + ".join(f"last(draw_pile where it is {card}, 1)" for card in cards)
        text = f"""
            extends: classic
            rules:
              fixed-dealer: {{instead: choose_dealer, do: dealer = last(seats)}}
              fixed-hands:
                instead: deal
                do: |
                  turn = dealer
                  move {picks} from draw_pile to first(seats).hand
                  deal 3 from draw_pile to dealer.hand
                  move first(draw_pile where it is red 5) from draw_pile to draw_pile
        """
        return load(write(folder, text)).new_game(players=2, seed=0)

    return start


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("PLAY Red 3", ["play red 3"]),
        ("r3", ["play red 3"]),
        ("3 red", ["play red 3"]),
        ("red +2", ["play red draw2"]),
        ("Red Draw Two", ["play red draw2"]),
        ("wild blue", ["play wild", "choose blue"]),
        ("w4 g", ["play wild4", "choose green"]),
        ("Wild Draw Four yellow", ["play wild4", "choose yellow"]),
        ("d", ["draw"]),
        ("▲3", ["play red 3"]),
        ("play ▲ red 3", ["play red 3"]),
        ("wild ▲\ufe0f", ["play wild", "choose red"]),
    ],
)
def test_typed_actions_are_read_forgivingly(holding, typed, meant):
    game = holding(["red 3", "red draw2", "wild", "wild4", "blue 3"])
    game.apply(0, typed)
    assert [text for _, text in game.history] == meant


def test_a_colour_with_no_shape_of_its_own_is_typed_by_the_spare_one_that_tables_show(tmp_path):
    text = "extends: classic\ncolors: [red, yellow, green, blue, pink, teal, grey]"
    game = load(write(tmp_path, text)).new_game(2, seed=0)
    for shape, color in zip("◆♥♣", ("pink", "teal", "grey"), strict=True):
        assert game.why(0, f"{shape}5") == game.why(0, f"play {color} 5")


def test_a_line_is_taken_whole_or_not_at_all(holding):
    game = holding(["red 3", "red 4", "blue 9"])
    with pytest.raises(unodsl.IllegalAction):
        game.apply(0, "r3 uno")
    assert game.history == []
    game = holding(["red 3", "blue 9"])
    game.apply(0, "r3 uno")
    assert game.history == [(0, "play red 3"), (0, "uno")]


def test_a_refusal_gives_the_value_of_a_setting_that_the_rule_names():
    game = load(settings={"call_word": "Mau"}).new_game(3, seed=1)
    reason = game.why(0, "mau")
    assert "says Mau." in reason.reason
    assert "Mau" in Language("fi", game.rules.program).refusal(reason)


def test_a_refusal_quotes_the_rule(holding):
    with pytest.raises(unodsl.IllegalAction, match=r"must match the colour.*\[must-match\]"):
        holding(["blue 9", "red 3"]).apply(0, "blue 9")


def test_a_fault_is_put_at_the_users_own_action_and_changes_nothing(tmp_path):
    text = "extends: classic\nactions:\n  oops: {do: reverse; debt.by takes 1}\n"
    game = load(write(tmp_path, text)).new_game(players=3, seed=2)
    before = game.view(0)
    with pytest.raises(unodsl.RuleFault) as raised:
        game.apply(game.waiting_on, "oops")
    assert (raised.value.diagnostics[0].file, raised.value.diagnostics[0].line) == (
        str(tmp_path / "rules.yaml"),
        3,
    )
    assert game.view(0) == before


def test_the_generator_is_the_one_that_saved_games_rely_on():
    # The first output of SplitMix64 from 0, and one step of Knuth's MMIX generator from 1.
    assert rng.derive(0, 0) == 0xE220A8397B1DCDAF
    assert rng.below(1, 1 << 32) == (7806831264735756412, 7806831264735756412 >> 32)


@pytest.mark.parametrize("size", [0, 1, 2, 3, 108, 700])
def test_a_shuffle_is_one_draw_for_each_place_from_the_last(size):
    state, expected = rng.MASK - size, list(range(size))
    for place in range(size - 1, 0, -1):
        state, other = rng.below(state, place + 1)
        expected[place], expected[other] = expected[other], expected[place]
    assert rng.shuffled(rng.MASK - size, range(size)) == (state, expected)


@pytest.mark.parametrize(
    ("ruleset", "use"),
    [("classic", ["jump-in", "slap-six", "challenge-draw-four"]), ("flip", ["runs"]), ("spin", [])],
)
def test_the_short_cut_for_random_bots_plays_the_same_games(monkeypatch, ruleset, use):
    rules = load(ruleset, use)
    batches = [batch.Batch(("random",) * 4, 1, 0, 15), batch.Batch(("random",) * 3, 2, 0, 1, True)]
    quick = [batch.play_batch(rules, library().offers, each) for each in batches]
    monkeypatch.setattr(batch, "_among_random", batch._among_any)  # noqa: SLF001
    assert [batch.play_batch(rules, library().offers, each) for each in batches] == quick


def test_a_ruling_is_true_only_for_a_legal_action(holding):
    game = holding(["blue 9", "red 3"])
    assert [bool(game.why(0, text)) for text in ("red 3", "blue 9", "red 99")] == [
        True,
        False,
        False,
    ]


def test_asking_for_a_pile_that_is_not_there_lists_those_that_are():
    with pytest.raises(unodsl.UnoError, match="'discard', 'draw_pile', 'hand' with a seat"):
        load().new_game(players=2, seed=0).view(0).pile("hand")


def test_rules_too_deep_to_compile_are_refused(tmp_path):
    keys = "adjust: take, when: round > 1, add: 1, multiply: 2, divide: 2, at_least: 1, at_most: 9"
    text = "extends: classic\nrules:\n" + "".join(f"  r{n}: {{{keys}}}\n" for n in range(50))
    with pytest.raises(unodsl.RulesError, match="too deep"):
        load(write(tmp_path, text)).new_game(players=2, seed=0)
