"""The back ends share their plan, so only a game that is not optimised can show a fault in it."""

from itertools import islice

import pytest
from backends.programs import made_up_rules
from support import load, write

import unodsl
from unodsl.bots.driver import Driver
from unodsl.bots.simple import RandomBot
from unodsl.engine.referee import Referee


@pytest.mark.parametrize(
    "seed",
    [1, 2, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(100, 140) if seed % 3)],
)
def test_made_up_rules_play_the_same_with_and_without_optimising(tmp_path, seed):
    rules = load(write(tmp_path, made_up_rules(seed)))

    def story(trace):
        told = []
        try:
            game = rules.new_game(3, seed, trace=trace)
            for step in islice(
                Driver(game, [RandomBot(rules, s) for s in range(3)], 0).steps(), 150
            ):
                told.append((step.seat, step.action, Referee(game).state[4:]))
        except unodsl.RuleFault as fault:
            told.append(fault.diagnostics[0].code)
        return told

    assert story(trace=False) == story(trace=True) != []
