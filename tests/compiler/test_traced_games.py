import random

import pytest
from support import library, load

MIXES = [
    ("classic", ["jump-in", "seven-zero", "challenge-draw-four", "slap-six", "lucky-charm"]),
    *(
        pytest.param(name, [], marks=pytest.mark.slow)
        for name in library().names("rulesets")
        if name != "base"
    ),
]


@pytest.mark.parametrize(("ruleset", "variants"), MIXES)
def test_tracing_a_game_changes_nothing_in_it(ruleset, variants):
    rules, chance = load(ruleset, variants), random.Random(1)
    players = rules.table_sizes[:2][-1]
    plain, traced = (rules.new_game(players, seed=3, trace=trace) for trace in (False, True))
    traces = 0
    for _ in range(300):
        if plain.over:
            break
        moves = [(seat, str(a)) for seat in range(players) for a in plain.legal(seat)]
        assert moves == [(seat, str(a)) for seat in range(players) for a in traced.legal(seat)]
        move = chance.choice([move for move in moves if move[1].startswith("play")] or moves)
        told, logged = plain.apply(*move), traced.apply(*move)
        traces += len(logged) - len(told)
        assert told == [event for event in logged if event.kind != "trace"]
        assert plain.view(move[0]) == traced.view(move[0])
    assert traces > 0
