import random
import re
import subprocess
import sys

import pytest
from backends.agreement import UNOPTIMIZED
from backends.programs import made_up_rules, mix
from rl.cases import CASES, rules_for
from support import ROOT, calling_python, load, slow_but, write

import unodsl
from unodsl import limits
from unodsl.backends.c import toolchain

np = pytest.importorskip("numpy")
pytest.importorskip("pettingzoo")
rl = pytest.importorskip("unodsl.rl")

needs_compiler = pytest.mark.skipif(not any(toolchain.compilers()), reason="there is no C compiler")
BACKENDS = ["python", pytest.param("native", marks=needs_compiler)]


@pytest.fixture
def quick_builds(monkeypatch):
    monkeypatch.setattr(toolchain, "OPTIMIZED", UNOPTIMIZED)


def pick(chance, mask, names):
    """Mostly a card, so that episodes end."""
    legal = np.flatnonzero(mask)
    plays = [place for place in legal if names[place].startswith("play")]
    return chance.choice(plays if plays and chance.random() < 0.9 else legal)


def check_against_env(rules, players=None, *, games=3, steps=200, backend="native", match=False):
    """Returns how many episodes were terminated, and how many truncated."""
    vector = rl.vector_env(rules, players, games, 40, match=match, backend=backend)
    envs = [rl.env(rules, players, match=match) for _ in range(games)]
    for game, env in enumerate(envs):
        env.reset(seed=40 + game)
    chance, names, ends = random.Random(1), vector.action_names(), [0, 0]
    seen, info = vector.reset()
    for _ in range(steps):
        for game, env in enumerate(envs):
            assert f"player_{info['seat'][game]}" == env.agent_selection
            for key, expected in env.last()[0].items():
                assert np.flatnonzero(seen[key][game] != expected).tolist() == [], key
        actions = [pick(chance, mask, names) for mask in seen["action_mask"]]
        seen, rewards, terminated, truncated, info = vector.step(actions)
        for game, env in enumerate(envs):
            env.step(actions[game])
            assert rewards[game].tolist() == np.float32(list(env.rewards.values())).tolist()
            assert (terminated[game], truncated[game]) == env.last(observe=False)[2:4]
            if terminated[game] or truncated[game]:
                ends[int(truncated[game])] += 1
                env.reset()
    return tuple(ends)


@needs_compiler
@pytest.mark.parametrize("name", slow_but(["the unusual"], CASES))
def test_every_ruleset_and_variant_goes_as_in_env(quick_builds, tmp_path, name):
    rules = rules_for(name, tmp_path)
    check_against_env(rules, rules.table_sizes[len(name) % 4 % len(rules.table_sizes)])


@pytest.mark.parametrize("backend", BACKENDS)
def test_finished_games_are_dealt_again(quick_builds, backend):
    assert check_against_env(load(), 2, steps=150, backend=backend)[0] >= 3


@needs_compiler
@pytest.mark.slow
@pytest.mark.parametrize("name", ["classic", "partners", "the unusual"])
def test_matches_go_alike_in_an_optimised_build(tmp_path, name):
    rules = rules_for(name, tmp_path)
    assert check_against_env(rules, 4, games=2, steps=3000, match=True)[0] > 0


@needs_compiler
@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_mixes_go_alike(quick_builds, seed):
    check_against_env(mix(seed))


@needs_compiler
@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_made_up_rules_go_alike_until_they_fault(quick_builds, tmp_path, seed):
    rules = load(write(tmp_path, made_up_rules(seed)))

    def faulty_step(backend):
        vector, chance = rl.vector_env(rules, 3, 1, seed, backend=backend), random.Random(1)
        shown = []
        try:
            seen = vector.reset()[0]
            for _ in range(300):
                shown.append([array.tobytes() for array in seen.values()])
                seen = vector.step([pick(chance, seen["action_mask"], vector.action_names())])[0]
        except unodsl.RuleFault:
            shown.append("fault")
        return shown

    assert faulty_step("native") == faulty_step("python")


@pytest.mark.slow
@pytest.mark.parametrize("backend", BACKENDS)
def test_a_round_that_is_cut_off_is_truncated(quick_builds, monkeypatch, backend):
    monkeypatch.setattr(limits, "ROUND_ACTIONS", 10)
    assert check_against_env(load(), 2, steps=50, backend=backend) == (0, 15)


@pytest.mark.parametrize("backend", BACKENDS)
def test_bad_actions_are_refused_and_change_no_game(quick_builds, backend):
    vector, twin = (rl.vector_env(load(), 2, 3, 1, backend=backend) for _ in range(2))
    with pytest.raises(unodsl.UnoError, match=r"reset\(\)"):
        vector.step([1, 1, 1])
    first, _ = vector.reset()
    legal, kept = twin.reset()[0]["action_mask"].argmax(1), first["observation"].copy()
    for bad in (0, -1, 10**6, 2**32 + int(legal[2])):
        with pytest.raises(unodsl.IllegalAction, match=f"{bad} is outside the mask of game 2"):
            vector.step([*legal[:2], bad])
    for bad in (legal[:2], legal[None], legal / 1, None, "abc"):
        with pytest.raises(ValueError, match="3 whole numbers, one for each game"):
            vector.step(bad)
    after = vector.step(np.repeat(legal.astype(np.uint8), 2)[::2])[0]
    assert (after["observation"] == twin.step(legal)[0]["observation"]).all()
    assert vector.observation_space.contains(after)
    assert (first["observation"] == kept).all()


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_reset_goes_on_to_the_next_episodes_unless_it_has_a_seed(quick_builds, backend):
    vector, env = rl.vector_env(load(), 2, 2, -1, backend=backend), rl.env(load(), 2)
    for given, own in ((None, 0), (None, None), (7, 8), (None, None), (2**64 + 7, 8)):
        env.reset(seed=own)
        assert (vector.reset(given)[0]["observation"][1] == env.last()[0]["observation"]).all()


@pytest.mark.slow
@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("{after: lay, do: debt.by takes 1}", "is none"),
        ("{forbid: draw}", "has no legal move"),
        ("{after: open_round, do: dealer wins}", "100 games in a row ended"),
    ],
)
def test_a_fault_is_raised_and_then_needs_a_reset(quick_builds, tmp_path, backend, rule, said):
    rules = load(write(tmp_path, f"extends: classic\nrules:\n  broken: {rule}\n"))
    vector = rl.vector_env(rules, 2, 4, 1, backend=backend)
    with pytest.raises(unodsl.UnoError, match=said):
        seen, _ = vector.reset()
        for _ in range(100):
            seen = vector.step(seen["action_mask"].argmax(1))[0]
    with pytest.raises(unodsl.UnoError, match="after a fault"):
        vector.step([0] * 4)


def test_it_falls_back_to_python_and_says_why(tmp_path, monkeypatch):
    with pytest.warns(RuntimeWarning, match=r"`cheer`.*joy\.py"):
        assert rl.vector_env(calling_python(tmp_path), games=2).backend == "python"
    monkeypatch.setenv("CC", "gcc-99")
    with pytest.warns(RuntimeWarning, match="gcc-99"):
        check_against_env(load(), steps=3, backend="auto")
    with pytest.raises(unodsl.UnoError, match=r"native back end: .*gcc-99"):
        rl.vector_env(load(), backend="native")


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"games": 0}, "at least 1"),
        ({"games": 2.5}, "`games` must be a whole number"),
        ({"seed": "x"}, "`seed` must be a whole number"),
        ({"players": 11}, "not 11"),
        ({"backend": "gpu"}, "not 'gpu'"),
    ],
)
def test_a_bad_argument_is_named(given, said):
    with pytest.raises(unodsl.UnoError, match=re.escape(said)):
        rl.vector_env(load(), **given)


@needs_compiler
@pytest.mark.slow
def test_the_example_learns_to_beat_random():
    command = [sys.executable, "-X", "utf8", ROOT / "examples/learning/beat_random.py"]
    said = subprocess.check_output([*command, "--lessons=30"], encoding="utf-8")
    share, error = map(float, re.search(r"wins (.*)% ± (.*)%", said).groups())
    assert share - 2 * error > 50
