"""The back ends share their plan, so only an interpreter that has no plan can show a bug in it."""

# Planting a bug means reaching into private tables.
# ruff: noqa: SLF001

import ast
import operator
from pathlib import Path

import pytest
from backends.agreement import UNOPTIMIZED
from backends.oracle.checks import check_back_ends
from backends.programs import RULESETS, VARIANTS, made_up_rules, mix
from support import load, slow_but, write

from unodsl.backends.c import expressions as c_expressions
from unodsl.backends.c.toolchain import OPTIMIZED, compilers
from unodsl.backends.python import runtime
from unodsl.program import fold, rng
from unodsl.program.plan import optimizer

HAS_COMPILER = any(compilers())
# Without a compiler, the Python back end is still checked.
QUICK_C, FAST_C = (UNOPTIMIZED, OPTIMIZED) if HAS_COMPILER else (None, None)

_HEAD = """\
extends: classic
variables: {n: {lasts: match}, huge: {start: 1000000000}, zero: {}, no_kind: {type: kind}}
rules:
  never: {after: pay, when: n == -5, do: huge = 0; zero = 1; no_kind = top.kind}
"""


def classic_with(folder, text):
    """`huge`, `zero` and `no_kind` keep their values, but the plan cannot know that."""
    return load(write(folder, f"{_HEAD}  {text}\n"))


@pytest.mark.parametrize("ruleset", slow_but(["flip"], RULESETS))
def test_every_ruleset_plays_as_the_oracle_does(ruleset):
    flags, moments = (QUICK_C, 100) if ruleset == "flip" else (FAST_C, 600)
    assert check_back_ends(load(ruleset), flags=flags, most_moments=moments) == {None}


@pytest.mark.parametrize("variant", slow_but(["slap-six"], VARIANTS))
def test_every_variant_plays_as_the_oracle_does(variant):
    rules = load(use=[variant])
    assert check_back_ends(rules, len(variant), QUICK_C, most_moments=300) == {None}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_mixes_play_as_the_oracle_does(seed):
    assert check_back_ends(mix(seed), seed, QUICK_C, most_moments=300) == {None}


@pytest.mark.slow
def test_a_deck_of_many_faces_and_cards_plays_as_the_oracle_does(tmp_path):
    rules = load(write(tmp_path, "extends: classic\ncards:\n  10..79: {per_color: 1}\n"))
    assert check_back_ends(rules, flags=QUICK_C) == {None}


@pytest.mark.parametrize("seed", slow_but([1], range(50)))
def test_made_up_rules_play_as_the_oracle_does(tmp_path, seed):
    rules = load(write(tmp_path, made_up_rules(seed)))
    check_back_ends(rules, seed, QUICK_C if seed != 1 else None)


BROKEN = {
    "none": "{after: lay, do: debt.by takes 1}",
    "division": "{after: lay, do: n = 1 / zero}",
    "overflow": "{after: lay, do: n = n * 99999 + 99999}",
    "long-list": "{after: lay, do: n = count(1..count(discard) * 500)}",
    "steps": "{after: lay, do: while true do n = 1}",
    "depth": "{after: lay, do: player lays card}",
    "stuck": "{forbid: [draw, play]}",
}


@pytest.mark.parametrize("fault", slow_but(["division"], BROKEN))
def test_each_fault_is_met_where_the_oracle_meets_it(tmp_path, fault):
    rules = classic_with(tmp_path, f"broken: {BROKEN[fault]}")
    assert check_back_ends(rules, flags=QUICK_C) == {fault}


GUARDED = {
    "in a search of a hand": "{after: play, do: n += 1,"
    " when: any(player.hand where it.kind == no_kind and huge + 1 > 3)}",
    "in a gate on a card": "{allow: match, when: card.kind == no_kind and huge + 1 > 3}",
    "in a gate on a seat": "{allow: out_of_turn, when: player.score < 0 and huge + 1 > 3}",
    "in a rule that is counted": "{allow: match, when: card.color == color and 1 / zero > 0}",
}


@pytest.mark.parametrize("case", GUARDED)
@pytest.mark.sampled(2)
def test_what_an_earlier_test_rules_out_does_not_fault(tmp_path, case):
    rules = classic_with(tmp_path, f"guarded: {GUARDED[case]}")
    flags = QUICK_C if "counted" in case else None
    assert check_back_ends(rules, flags=flags, most_moments=30) == {None}


@pytest.mark.slow
def test_of_two_equal_branches_the_one_that_ran_is_blamed(tmp_path):
    rules = classic_with(
        tmp_path, "twice: {after: lay, do: n = if n > 0 then 1 / zero else 1 / zero}"
    )
    assert check_back_ends(rules) == {"division"}


def test_a_fault_in_a_value_that_nothing_needs_may_be_skipped(tmp_path):
    rules = classic_with(tmp_path, "idle: {after: lay, do: let unused = 1 / zero; n += 1}")
    assert check_back_ends(rules, most_moments=30) == {None}


PLANTED = {
    "folding": lambda patch: patch.setitem(fold._ARITHMETIC, "sub", operator.add),
    "pruning": lambda patch: patch.setattr(optimizer, "without_unused", lambda body: body[:-1]),
    "shuffling": lambda patch: patch.setattr(rng, "shuffled", lambda state, items: (state, items)),
    "a missed fault": lambda patch: patch.setitem(runtime.HELPERS, "divide", lambda a, b, site: 0),
    "a wrong place": lambda patch: patch.setitem(
        runtime.HELPERS, "divide", lambda a, b, site: runtime.fail("division", site - 1)
    ),
}
_TARGET = "target: {after: lay, do: n = if n > 20 then 1 / zero else n + (7 - 2)}"


@pytest.mark.compiles_afresh
@pytest.mark.parametrize("bug", slow_but([None, "folding"], [None, *PLANTED]))
def test_the_oracle_finds_a_planted_bug(tmp_path, monkeypatch, bug):
    rules = classic_with(tmp_path, _TARGET)
    if bug is None:
        assert check_back_ends(rules) == {"division"}
        return
    PLANTED[bug](monkeypatch)
    with pytest.raises(AssertionError, match="moment"):
        check_back_ends(rules)


@pytest.mark.skipif(not HAS_COMPILER, reason="there is no C compiler")
@pytest.mark.slow
def test_the_oracle_finds_a_bug_planted_in_the_c_alone(tmp_path, monkeypatch):
    monkeypatch.setitem(c_expressions._TEMPLATES, "mod", "({0} % {1})")
    rules = classic_with(tmp_path, "wrap: {after: lay, do: n = (zero - 1) % 4}")
    with pytest.raises(AssertionError, match=r"n at moment \d+: \(-1,\), and not \(3,\)"):
        check_back_ends(rules, flags=QUICK_C)


@pytest.mark.parametrize("file", ["interpreter.py", "match.py"])
def test_the_oracle_takes_only_the_nodes_and_limits_from_the_product(file):
    tree = ast.parse((Path(__file__).parent / "oracle" / file).read_text(encoding="utf-8"))
    imported = {
        f"{getattr(node, 'module', '')}.{alias.name}".strip(".")
        for node in ast.walk(tree)
        if isinstance(node, (ast.Import, ast.ImportFrom))
        for alias in node.names
    }
    allowed = {"unodsl.limits", "unodsl.program.code", "unodsl.program.code.NONE"}
    assert set() < {name for name in imported if name.startswith("unodsl")} <= allowed
