import ast
import json
import os
import shutil
import subprocess
import sys

import pytest
from contract import check_contract
from support import ROOT, uno

import unodsl
from unodsl.simulation import simulate

EXAMPLE = ROOT / "examples" / "plugin"
MODULE = EXAMPLE / "unodsl_campfire" / "__init__.py"
RULES = EXAMPLE / "campfire.yaml"

PLAY_WITH_A_RESUME_AT_EACH_QUESTION = """
import json, sys, unodsl
game, asked = unodsl.load(sys.argv[1], settings={"target": 100}).new_game(3, seed=5), set()
while not game.over:
    seat = game.waiting_on
    action = game.legal(seat)[0]
    question = game.view(seat).question
    if question and question.prompt.rule in ("dealers-pick", "bank-or-gamble"):
        asked.add(question.prompt.rule)
        action = game.legal(seat)[-1]
        game.save("game.json")
        twin = unodsl.resume("game.json")
        assert twin.view(seat) == game.view(seat)
        twin.apply(seat, str(action))
        game.apply(seat, action)
        assert twin.view(seat) == game.view(seat)
    else:
        game.apply(seat, action)
print(json.dumps([sorted(asked), max(game.scores)]))
"""


@pytest.fixture(scope="module")
def campfire():
    return unodsl.load(RULES, plugins=[MODULE])


def test_its_variants_take_the_place_of_all_three(campfire):
    in_force = {part.name for part in campfire.program.parts}
    assert {"rising-stack", "dealers-pick", "bank-or-gamble"} <= in_force
    assert not {"stack-draw-two", "wild-start-redraw", "winner-takes-all"} & in_force


def test_it_uses_only_the_public_names():
    nodes = list(ast.walk(ast.parse(MODULE.read_text(encoding="utf-8"))))
    imported = [n.module for n in nodes if isinstance(n, ast.ImportFrom)]
    imported += [alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names]
    attributes = [n for n in nodes if isinstance(n, ast.Attribute)]
    used = {n.attr for n in attributes if getattr(n.value, "id", "") == "unodsl"}
    assert [name for name in imported if name.startswith("unodsl")] == ["unodsl"]
    assert used and used <= set(unodsl.__all__)
    assert not [n.attr for n in attributes if n.attr.startswith("_")]


def test_it_keeps_the_contract(campfire):
    check_contract(campfire, 3, actions=120)


@pytest.mark.parametrize("bot", ["random", "casual", "expert"])
def test_bots_answer_its_questions_and_say_that_they_guessed(campfire, bot):
    report = simulate(campfire, rounds=3, players=2, bots=[bot], seed=1, jobs=1, backend="python")
    assert report["guessed"]["the questions that a plugin asks"] >= 3


def test_a_gamble_gives_double_or_nothing(campfire):
    multiples = set()
    for seed in range(12):
        game = campfire.new_game(2, seed, rounds=1)
        while not game.over:
            legal = game.legal(game.waiting_on)
            game.apply(game.waiting_on, legal[-1] if legal[-1].value == "gamble" else legal[0])
        if points := sum(game.results[0].points):
            multiples.add(sum(game.scores) / points)
    assert multiples == {0, 2}


@pytest.mark.slow
def test_it_installs_with_pip_and_plays(tmp_path):
    source, target = shutil.copytree(EXAMPLE, tmp_path / "source"), tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-cache-dir", "--quiet"]
    subprocess.run(
        [*pip, "--no-deps", "--no-build-isolation", "--target", target, source], check=True
    )
    shutil.rmtree(source)
    installed = {"cwd": tmp_path, "env": {"PYTHONPATH": str(target), "LC_ALL": "C"}}

    assert "dealers-pick" in uno("list", **installed).stdout
    assert uno("test", RULES, **installed).stdout.endswith("3 passed, 0 failed\n")
    watched = uno("play", "--rules", RULES, "--humans", 0, "--rounds", 1, "--seed", 1, **installed)
    assert watched.returncode == 0 and "wins round 1" in watched.stdout
    played = subprocess.run(
        [sys.executable, "-c", PLAY_WITH_A_RESUME_AT_EACH_QUESTION, RULES],
        cwd=tmp_path,
        env={**os.environ, **installed["env"]},
        stdout=subprocess.PIPE,
        check=True,
    )
    asked, best = json.loads(played.stdout)
    assert asked == ["bank-or-gamble", "dealers-pick"] and best >= 100

    without = uno("replay", "game.json", cwd=tmp_path, env={"PYTHONPATH": ""})
    assert without.returncode == 1 and "needs the plugin campfire" in without.stderr
