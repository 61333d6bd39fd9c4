"""The recipes do what the manual says of them."""

import random
import re
import shutil
from pathlib import Path

import pytest
from support import ROOT, load
from typer.testing import CliRunner

from unodsl import limits
from unodsl.cli import make_app

GUIDE = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
RECIPES = (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8")


@pytest.fixture
def folder(tmp_path):
    for name, text in re.findall(r"```yaml\n# (\S+)\n(.*?)```", RECIPES, re.S):
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


@pytest.mark.slow
def test_the_recipes_pass_their_scenarios(folder):
    scenarios = shutil.copy(Path(__file__).with_name("recipes.yaml"), folder)
    result = CliRunner().invoke(make_app("test"), ["test", str(scenarios)])
    assert result.output.endswith("12 passed, 0 failed\n"), result.output


def test_the_champion_is_remembered_in_the_next_round(folder):
    rules = load(use=[folder / "handicap.yaml", "number-start"], settings={"target": 9999})
    game, chance = rules.new_game(3, seed=1), random.Random(1)
    assert game.view(None).hand_sizes == (7, 7, 7)
    while game.round == 1:
        legal = game.legal(game.waiting_on)
        game.apply(game.waiting_on, chance.choice([a for a in legal if a.word == "play"] or legal))
    champion = game.results[0].winner
    assert game.view(None).hand_sizes == tuple(9 if seat == champion else 7 for seat in range(3))


def test_the_guide_gives_the_real_limits():
    rows = dict(re.findall(r"^\| (.*?) \| (.*?) \|$", GUIDE.partition("## Limits")[2], re.M))
    figures = [int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", " ".join(rows.values()))]
    assert figures == [
        limits.FILE_BYTES // 10**6,
        limits.YAML_NODES,
        limits.NESTING,
        limits.LOOP_NESTING,
        limits.CARDS,
        limits.SEATS,
        limits.NUMBER,
        limits.STEPS,
        limits.RULE_DEPTH,
        limits.ROUND_ACTIONS,
        limits.MATCH_ROUNDS,
    ]
