"""The random-play contract, for classic and for mixes of variants."""

import random
from itertools import combinations

import pytest
from contract import check_contract
from support import library, load, slow_but

import unodsl

VARIANTS = [
    name for name in library().names("variants") if library().named("variants", name).bundled
]
CLASSICS_OWN = [part.name for part in load().program.parts if part.is_variant]
SCORING = ["knockout", "lowest-total", "rounds-won", "winner-takes-all"]
REFUSED = {
    ("forced-play", "no-play-after-draw"),
    ("blind-draw", "draw-until-playable"),
    ("escape-mid-draw", "negative-draws"),
    *combinations(SCORING, 2),
}


def check_mix(use, drop=(), seed=0):
    # With small hands, a few hundred actions see last cards, scoring and players put out.
    settings = {"hand_size": 3 + seed % 3, **({"mercy_limit": 9} if "mercy" in use else {})}
    rules = load(use=use, drop=drop, settings=settings)
    for players in (4, 6) if "partners" in use else (2, 3 + seed % 3):
        try:
            check_contract(rules, players, seed, actions=200)
        except Exception as error:
            error.add_note(f"use={use} drop={drop} {settings} players={players} seed={seed}")
            raise


@pytest.mark.parametrize("players", slow_but([2, 10], range(2, 11)))
def test_classic_keeps_the_contract(players):
    assert check_contract(load(), players, seed=players).history


@pytest.mark.parametrize("pair", sorted(REFUSED), ids="+".join)
def test_contradictions_are_refused_with_both_names(pair):
    with pytest.raises(unodsl.RulesError) as refusal:
        load(use=pair)
    [found] = refusal.value.diagnostics
    assert found.code == "conflict"
    assert all(name in found.message for name in pair)


@pytest.mark.parametrize("side", slow_but([0], [0, 1]))
def test_all_that_can_go_together_keep_the_contract_at_once(side):
    left_out = {*SCORING[1:], *(pair[side] for pair in REFUSED if pair[0] not in SCORING)}
    check_mix([name for name in VARIANTS if name not in left_out])


@pytest.mark.slow
@pytest.mark.parametrize("first", VARIANTS)
def test_a_variant_keeps_the_contract_and_loads_with_each_other(first):
    check_mix([first])
    for pair in ((first, second) for second in VARIANTS if first < second):
        if pair not in REFUSED:
            added, in_force = {*pair} - {*CLASSICS_OWN}, names_in_force(pair)
            assert added <= in_force
            # If classic has one of the two already, this is the game of the other alone.
            assert len(added) == 2 or in_force == names_in_force(added)


def groups_with_every_pair(names, size):
    """Pairs grow as the square of the variants, and one game of six plays fifteen of them."""
    unmet, groups = {*combinations(names, 2)} - REFUSED, []
    while unmet:
        group = min(unmet)
        while len(group) < size:
            larger = (tuple(sorted((*group, name))) for name in names if name not in group)
            allowed = (each for each in larger if REFUSED.isdisjoint(combinations(each, 2)))
            group = max(allowed, key=lambda each: len(unmet.intersection(combinations(each, 2))))
        unmet -= {*combinations(group, 2)}
        groups.append(group)
    return groups


GROUPS = groups_with_every_pair([name for name in VARIANTS if name not in CLASSICS_OWN], 6)


@pytest.mark.slow
@pytest.mark.parametrize("group", GROUPS, ids="+".join)
def test_every_pair_keeps_the_contract_in_a_group(group):
    check_mix(group, seed=GROUPS.index(group))


def names_in_force(use):
    return {part.name for part in load(use=use).program.parts}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_larger_mixes_keep_the_contract(seed):
    chance, use = random.Random(seed), []
    for name in chance.sample(VARIANTS, chance.randint(3, 24)):
        if not any(tuple(sorted((name, other))) in REFUSED for other in use):
            use.append(name)
    needed = {*use, *SCORING, *(["uno-call"] if "false-catch" in use else [])}
    drop = [name for name in CLASSICS_OWN if name not in needed and chance.random() < 0.25]
    check_mix(use, drop, seed)
