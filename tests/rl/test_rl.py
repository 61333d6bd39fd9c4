import copy
import json
import pickle
import random
from functools import partial

import pytest
from rl.cases import CASES, from_view, rules_for
from rl.episodes import trace
from support import ROOT, calling_python, library, load, slow_but, write

import unodsl
from unodsl import limits

np = pytest.importorskip("numpy")
pettingzoo_tests = pytest.importorskip("pettingzoo.test")
rl = pytest.importorskip("unodsl.rl")

# PettingZoo advises against a dict with a mask, except in the games that it lists by name.
pytestmark = pytest.mark.filterwarnings("ignore:Observation", "ignore:Action mask numpy array")

# The `trace` of each, as release 1 gave it.
RELEASE_1 = json.loads((ROOT / "tests/releases/1/episodes.json").read_text())
OUT_OF_TURN = ["jump-in", "slap-six", "seven-zero", "challenge-draw-four"]


def passes_pettingzoo(rules, **more):
    pettingzoo_tests.api_test(rl.env(rules, **more), num_cycles=150)
    pettingzoo_tests.seed_test(lambda: rl.env(rules, **more), num_cycles=60)


def offered(env):
    mask, names = env.last()[0]["action_mask"], env.action_names(env.agent_selection)
    return {names[place]: place for place in np.flatnonzero(mask)}


def play_out(env, seed):
    """Yields the names on offer before each step. It plays a card when it can."""
    env.reset(seed=seed)
    chance = random.Random(seed)
    while not (env.terminations[env.agent_selection] or env.truncations[env.agent_selection]):
        names = offered(env)
        yield names
        plays = [name for name in names if name.startswith("play")]
        env.step(names[chance.choice(plays or list(names))])


@pytest.mark.parametrize("use", [[], OUT_OF_TURN])
def test_it_passes_pettingzoos_own_tests(use):
    passes_pettingzoo(load(use=use))


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in library().names("rulesets") if name != "base"])
def test_every_edition_passes_pettingzoos_own_tests(name):
    passes_pettingzoo(load(name))


def test_there_are_four_players_or_as_near_as_the_rules_allow():
    assert [rl.env(load(name)).max_num_agents for name in ("classic", "dice")] == [4, 2]
    with pytest.raises(unodsl.UnoError, match="for 2 players, not 4"):
        rl.env(load("dice"), 4)


def test_it_renders_as_text_and_for_a_person(capsys):
    pettingzoo_tests.render_test(partial(rl.env, load()))
    capsys.readouterr()
    shown, returned = (rl.env(load(), render_mode=mode) for mode in ("human", "ansi"))
    for env in (shown, returned):
        env.reset(seed=1)
        env.step(min(offered(env).values()))
    assert " holds " in returned.render()
    assert capsys.readouterr().out == returned.render() + "\n"


def test_it_cannot_be_used_before_a_reset():
    env = rl.env(load())
    with pytest.raises(AttributeError, match="agent_selection cannot be accessed before reset"):
        env.last()
    with pytest.raises(AssertionError, match="reset"):
        env.step(0)


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_from_the_same_moment(twin_of):
    env = rl.env(load(use=OUT_OF_TURN), 3)
    assert twin_of(env).max_num_agents == 3
    next(names for names in play_out(env, 2) if "choose red" in names)
    twin = twin_of(env)
    assert twin.unwrapped.game is not env.unwrapped.game
    assert trace(twin, 150) == trace(env, 150)


def test_a_pickle_names_the_plugin_that_it_lacks(tmp_path):
    pickled = pickle.dumps(rl.env(calling_python(tmp_path)))
    with pytest.raises(unodsl.UnoError, match=r"plugin joy\.py"):
        pickle.loads(pickled)


@pytest.mark.parametrize("name", slow_but(["classic", "flip", "the unusual"], CASES))
def test_the_observation_is_the_view_for_every_seat(tmp_path, name):
    env = rl.env(rules_for(name, tmp_path))
    for step, _ in zip(range(150), play_out(env, 1), strict=False):
        seat, game = step % env.max_num_agents, env.unwrapped.game
        observed = env.observe(f"player_{seat}")["observation"].tolist()
        assert observed == from_view(game.rules.program, game.view(seat))


@pytest.mark.parametrize("name", slow_but(["classic", "attack", "slap-six"], RELEASE_1))
def test_a_seed_gives_the_episodes_of_release_1(name):
    rules = load(name) if name in library().names("rulesets") else load(use=[name])
    if name in ("attack", "no-mercy"):
        # Release 1 let a catch come too late in these.
        rules = load(name, settings={"draw_ends_catch": False})
    env = rl.env(rules, min(rules.table_sizes, key=lambda size: abs(size - 3)))
    env.reset(seed=1)
    assert trace(env, 300) == RELEASE_1[name]


def test_the_mask_holds_the_legal_actions_and_chances_can_be_let_go():
    env, seen = rl.env(load(use=OUT_OF_TURN)), set()
    for seed in range(4):
        for names in play_out(env, seed):
            game, seat = env.unwrapped.game, env.agents.index(env.agent_selection)
            legal = {str(action): action.kind for action in game.legal(seat)}
            if "(wait)" in names:
                kinds = {legal[name] for name in names if name != "(wait)"}
                assert kinds in ({"call"}, {"reaction"})
                seen |= kinds
            else:
                assert names.keys() == legal.keys()
    assert seen == {"call", "reaction"}


@pytest.mark.parametrize("match", [False, True])
def test_the_winner_gets_one_and_the_rewards_add_up_to_nothing(match):
    env = rl.env(load(settings={"target": 150}), 3, match=match)
    list(play_out(env, 5))
    game = env.unwrapped.game
    winner = game.winners[0] if match else game.results[0].winner
    assert list(env.rewards.values()) == [1 if seat == winner else -0.5 for seat in range(3)]
    assert all(env.terminations.values())
    assert (len(game.results) > 1) == match


def test_a_round_that_is_cut_off_is_truncated_with_no_reward(monkeypatch):
    monkeypatch.setattr(limits, "ROUND_ACTIONS", 5)
    env = rl.env(load())
    assert len(list(play_out(env, 1))) == 5
    assert all(env.truncations.values())
    assert not any([*env.terminations.values(), *env.rewards.values()])


def test_an_action_outside_the_mask_is_refused_and_changes_nothing():
    env = rl.env(load())
    env.reset(seed=1)
    before = offered(env)
    with pytest.raises(unodsl.IllegalAction, match="outside the mask of player_"):
        env.step(0)
    assert offered(env) == before
    assert env.unwrapped.game.history == []


def test_an_observation_shows_the_own_hand_and_no_hidden_card():
    env = rl.env(load())
    env.reset(seed=3)
    table, before = env.unwrapped, env.observe("player_1")["observation"]
    faces = table.game.rules.program.faces
    assert list(before[: len(faces)]) == [table.game.view(1).hand.count(face) for face in faces]
    others = env.observe("player_2")["observation"]
    table.game = table.game.redeal(1, 99)
    assert (env.observe("player_1")["observation"] == before).all()
    assert (env.observe("player_2")["observation"] != others).any()


def test_resets_without_a_seed_follow_from_the_last_seed():
    def hands():
        env = rl.env(load())
        env.reset(seed=7)
        first = env.unwrapped.game.view(0).hand
        env.reset()
        return first, env.unwrapped.game.view(0).hand

    assert hands() == hands()
    assert len(set(hands())) == 2


def test_any_number_can_be_chosen(tmp_path):
    rules = """
        extends: classic
        rules:
          bid:
            after: play
            do: |
              let bid = player chooses from [5000, 7, -2]
              player scores bid
    """
    env = rl.env(load(write(tmp_path, rules)))
    steps = play_out(env, 1)
    names = next(names for names in steps if "choose 7" in names)
    assert list(names) == ["choose 7", "choose (other number 1)", "choose (other number 2)"]
    env.step(names["choose (other number 2)"])
    assert max(env.unwrapped.game.scores) == 5000
