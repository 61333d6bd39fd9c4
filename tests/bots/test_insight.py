"""Partners, the score, challenges, shown cards and wilds that have a colour."""

from collections import Counter

import pytest
from support import ROOT, library, load, write

from unodsl.backends.c.toolchain import compilers
from unodsl.bots.batch import Batch
from unodsl.bots.catalog import BUILT_IN, bot_factory
from unodsl.bots.driver import Driver
from unodsl.bots.features import Features
from unodsl.bots.network import BLANK, FEATURES, Style, Weights
from unodsl.bots.styles import STYLES
from unodsl.bots.traits import traits_of
from unodsl.engine.view import glance
from unodsl.simulation import native

JACKS = """
    extends: classic
    cards:
      jack: {per_color: 1, points: 20, effect: if not opening then player names a color}
    rules:
      jack-goes-on-anything: {allow: match, when: card is jack and top is not jack}
"""
needs_c = pytest.mark.skipif(not any(compilers()), reason="there is no C compiler")


def choices(rules, bots, rounds):
    """Each action of p1, with its view and its options at the time."""
    for seed in range(rounds):
        game = rules.new_game(len(bots), seed, rounds=1)
        seated = [bot_factory(bot, library().offers)(rules, seed + n) for n, bot in enumerate(bots)]
        before = game.clone()
        for seat, action, _ in Driver(game, seated, seed).steps():
            if seat == 0:
                yield before.view(0), before.legal(0), action
            before = game.clone()


@pytest.mark.slow
def test_partners_and_the_way_of_scoring_are_found_by_trying():
    teams = traits_of(load(use=["partners"]), 4)
    assert teams.allied[:4] == [0, 0, 1, 0]
    assert (teams.scoring, teams.goal) == (1, 500)
    assert traits_of(load(use=["lowest-total"]), 2).scoring == -1
    assert traits_of(load(use=["rounds-won"]), 2).scoring == 0


def test_a_bot_never_aims_at_its_partner(tmp_path):
    aim = "let victim = player chooses from opponents; victim takes 2"
    rules = load(write(tmp_path, f"rules: {{aim: {{after: play, do: '{aim}'}}}}"), ["partners"])
    picked = Counter(a.seat for _, _, a in choices(rules, ["casual", *["random"] * 3], 1) if a.seat)
    assert picked.keys() <= {1, 3} and picked.total() > 5


@pytest.mark.slow
def test_a_challenge_needs_evidence():
    rules, sizes = load("official"), {"challenge": [], "draw": []}
    for view, options, action in choices(rules, ["casual", "random"], 40):
        if "challenge" in map(str, options) and action.word in sizes:
            sizes[action.word].append(view.hand_sizes[1])
    assert len(sizes["challenge"]) > 3 and len(sizes["draw"]) > 3
    # One card left is unlikely to be of any given colour.
    assert min(sizes["challenge"]) > 1 >= min(sizes["draw"])


@pytest.mark.slow
@needs_c
def test_challenges_of_an_honest_player_die_out_in_a_match():
    runner = native.prepare(load("official"), [], [("-O0",)])
    alone, in_matches = (
        runner.play(Batch(("traditional",) * 2, 1, 0, count, matches))
        for count, matches in ((1000, False), (100, True))
    )
    rates = [each.fired["action challenge"] / each.rounds for each in (alone, in_matches)]
    assert 0 < rates[1] < 0.8 * rates[0]


@pytest.mark.parametrize("bot", ["casual", "traditional"])
def test_a_wild_that_has_a_colour_is_kept(tmp_path, bot):
    rules, met = load(write(tmp_path, JACKS)), 0
    wild = traits_of(rules, 3).wild
    kinds = {card.kind for face, card in enumerate(rules.program.faces) if wild[face]}
    assert kinds == {"jack", "wild", "wild4"}
    for _, options, action in choices(rules, [bot, "random", "random"], 12):
        offered = {option.card.kind for option in options if option.word == "play"}
        if "jack" in offered and any(map(str.isdigit, offered)):
            assert action.card.kind != "jack"
            met += 1
    assert met > 3


def test_a_card_that_wins_the_round_is_not_saved_like_a_wild():
    rules = load(ROOT / "tests" / "bots" / "cases" / "jackpot.yaml", settings={"hand_size": 40})
    had = [
        action
        for _, options, action in choices(rules, ["traditional", "random"], 6)
        if "play jackpot" in map(str, options)
    ]
    assert set(map(str, had)) == {"play jackpot"}


@pytest.mark.slow
def test_a_glance_shows_just_what_the_view_does():
    rules, shown = load(use=["expose-hand"]), 0
    program = rules.program
    game = rules.new_game(3, 4, rounds=2)
    for _ in Driver(game, [BUILT_IN["chaos"](rules, n) for n in range(3)], 1).steps():
        view = game.view(0)
        for seat in range(3):
            seen = [program.faces[face] for face in glance(view).faces(program.kernel.hand, seat)]
            assert seen == list(filter(None, view.pile("hand", seat).cards))
            shown += bool(seat and seen)
        if shown > 20:
            break
    assert shown
    with pytest.raises(AssertionError):
        glance(view).value(program.kernel.seen, 0)


def blind_to(*features):
    """`expert` without those features."""
    assert set(features) <= set(vars(Features()))

    def blinded(w):
        rows = [
            BLANK if name in features else row for name, row in zip(FEATURES, w.rows, strict=True)
        ]
        return Weights(rows, w.out, hoards=True, layered=True)

    return Style(*map(blinded, STYLES["expert"]))


@pytest.mark.slow
@needs_c
def test_expert_gains_from_cards_that_it_is_shown():
    batch = Batch(("expert", "traditional"), 1, 0, 10_000)
    hidden, shown = (
        native.prepare(load(use=use), []).play(batch).wins_by_place[0]
        for use in ([], ["open-hands"])
    )
    assert shown > hidden + 300


@pytest.mark.slow
@needs_c
def test_expert_wins_more_matches_for_minding_the_score():
    runner = native.prepare(load(), [])
    runner.styles["rounds"] = blind_to(
        *FEATURES[FEATURES.index("for_points") : FEATURES.index("unusual")]
    )
    totals = runner.play(Batch(("expert", "rounds"), 1, 0, 3000, matches=True))
    assert totals.match_wins_by_place[0] > 0.52 * totals.matches
