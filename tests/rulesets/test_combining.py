"""The laws by which variants written apart combine."""

import random
import re
from dataclasses import fields, is_dataclass
from itertools import permutations

import pytest
from support import library, load, write

import unodsl
from unodsl.diagnostics import Span
from unodsl.scenarios.runner import run_file
from unodsl.syntax.files import read_source

HANDS = "hands: {p1: [red 1, red draw2, blue 2], p2: [blue 1, blue 3], p3: [green 1, green 2]}"


@pytest.fixture
def table(tmp_path):
    """Writes each keyword as a variant, and a ruleset that uses them all and says `own`."""

    def table(own="", **variants):
        for name, text in variants.items():
            write(tmp_path, text, f"{name}.yaml")
        use = f"use: [{', '.join(f'{name}.yaml' for name in variants)}]\n" if variants else ""
        return write(tmp_path, f"extends: classic\n{use}{own}\n")

    return table


def plays(path, steps):
    text = f"ruleset: {path.name}\ntests: [{{{HANDS}, top: red 5, steps: [{steps}]}}]"
    tests = write(path.parent, text, "tests.yaml")
    [outcome] = run_file(library(), read_source(tests, str(tests), str(tests)))
    assert not outcome.errors, "\n".join(map(str, outcome.errors))


def refusal(*arguments, **flags):
    with pytest.raises(unodsl.RulesError) as error:
        load(*arguments, **flags)
    return error.value.diagnostics[0]


def places(found):
    spans = [found.span, *(span for span, _ in found.related)]
    return {span.source.name.replace("\\", "/").rpartition("/")[2] for span in spans}


def settling_line(found):
    return re.findall(r"`(\w+: [^`]*)`", found.hint)[-1]


def rule(name, text):
    return f"rules: {{{name}: {{{text}}}}}"


def variants_of(rules):
    return {part.name for part in rules.program.parts if part.is_variant}


def without_places(value):
    """Where a name stands in `use:` is no part of what the rules mean."""
    if isinstance(value, Span):
        return None
    if is_dataclass(value):
        return type(value), [without_places(getattr(value, f.name)) for f in fields(value)]
    return [without_places(item) for item in value] if isinstance(value, tuple) else value


def test_any_allow_opens_a_gate_and_any_forbid_closes_it(table):
    blue = rule("blue-is-free", "allow: match, when: card.color is blue")
    plays(table(a=blue), "p1 play blue 2")
    no_twos = rule("no-twos", "forbid: match, when: card is 2")
    plays(table(a=blue, b=no_twos), "p1 cannot play blue 2")


def test_a_refusal_quotes_the_rules_about(table):
    game = load(table(rule("no-draws", "about: Not today., forbid: draw"))).new_game(2, seed=1)
    with pytest.raises(unodsl.IllegalAction, match="Not today"):
        game.apply(game.waiting_on, "draw")


@pytest.mark.parametrize(
    ("first", "second", "order"),
    [
        ("after: play", "after: play", 12),
        ("after: play, runs_after: b", "after: play", 21),
        ("after: play, stage: settled", "after: play", 21),
        ("after: play, stage: laid", "before: play", 21),
        ("before: play, runs_after: b", "before: play", 21),
    ],
)
@pytest.mark.sampled(3)
def test_all_handlers_run_by_stage_then_as_declared_then_by_name(table, first, second, order):
    path = table(
        "variables: {order: {}}",
        z=rule("a", f"{first}, do: order = order * 10 + 1"),
        y=rule("b", f"{second}, do: order = order * 10 + 2"),
    )
    plays(path, f"p1 play red 1, expect: {{variables: {{order: {order}}}}}")


def test_your_own_file_can_order_two_variants(table):
    path = table(
        "variables: {order: {}}\n" + rule("a", "change: true, runs_after: b"),
        a=rule("a", "after: play, do: order = order * 10 + 1"),
        b=rule("b", "after: play, do: order = order * 10 + 2"),
    )
    plays(path, "p1 play red 1, expect: {variables: {order: 21}}")


def test_an_order_that_goes_in_a_circle_is_refused(table):
    a, b = (f"after: play, do: reverse, runs_after: {other}" for other in "ba")
    found = refusal(table(a=rule("a", a), b=rule("b", b)))
    assert (found.code, places(found)) == ("cycle", {"a.yaml", "b.yaml"})


@pytest.mark.parametrize(("bound", "owed"), [("at_most: 20", 9), ("at_most: 8", 8)])
def test_adjustments_add_then_multiply_then_bound(table, bound, owed):
    path = table(
        a=rule("a", f"adjust: owe, {bound}"),
        b=rule("b", "adjust: owe, multiply: 3"),
        c=rule("c", "adjust: owe, add: 1"),
    )
    plays(path, f"p1 play red draw2, expect: {{owed: {owed}}}")


def test_instead_never_runs_on_its_own_output(table):
    path = table(rule("twice", "instead: take, do: player takes amount * 2 for cause"))
    plays(path, "p1 draw, expect: {sizes: {p1: 5}}")


def test_two_insteads_conflict_until_the_hinted_line_is_pasted(table):
    a, b = (rule(n, f"instead: owe, do: target takes {k}") for n, k in (("a", 1), ("b", 5)))
    found = refusal(table(a=a, b=b))
    assert (found.code, places(found)) == ("conflict", {"a.yaml", "b.yaml"})
    line = settling_line(found)
    size = 3 if "wins_over: b" in line else 7
    plays(table(line, a=a, b=b), f"p1 play red draw2, expect: {{sizes: {{p2: {size}}}}}")


@pytest.mark.parametrize(
    ("event", "one", "other"),
    [
        ("effect", "card is 1", "card is draw2"),
        ("effect", "card.wild", "card.color is red"),
        ("take", "cause is turn", "cause is debt"),
    ],
)
def test_insteads_that_cannot_both_hold_need_no_winner(table, event, one, other):
    a, b = (rule(n, f"instead: {event}, when: {when}") for n, when in (("a", one), ("b", other)))
    assert {"a", "b"} <= variants_of(load(table(a=a, b=b)))
    assert refusal(table(a=a, b=b.replace(other, one))).code == "conflict"


def test_naming_a_scoring_mode_replaces_the_inherited_one(table):
    modes = {"winner-takes-all", "lowest-total", "rounds-won"}
    path = table("use: [lowest-total]")
    assert variants_of(load(path)) & modes == {"lowest-total"}
    assert variants_of(load(path, use=["rounds-won"])) & modes == {"rounds-won"}
    assert variants_of(load(path, use=["winner-takes-all"])) & modes == {"winner-takes-all"}


def test_a_slot_takes_exactly_one(table):
    found = refusal(table("use:\n- knockout\n- rounds-won"))
    assert {found.line, found.related[0][0].line} == {3, 4}
    assert refusal(drop=["winner-takes-all"]).code == "empty-slot"


def test_an_inherited_setting_goes_with_its_variant(table):
    path = table("set: {target: 200}")
    assert load(path).program.setting("target") == 200
    assert load(path, use=["rounds-won"]).program.setting("target") == 3
    assert load(path, use=["rounds-won"], settings={"target": 5}).program.setting("target") == 5
    assert load(table("set: {uno_penalty: 4}"), drop=["uno-call"])
    assert "mercy_limit" in refusal(settings={"mercy_limit": 9}).message


def test_settings_rise_from_default_to_variant_to_ancestor_to_file_to_flag(table, tmp_path):
    def size(path, **flags):
        return load(path, **flags).program.setting("hand_size")

    write(tmp_path, "set: {hand_size: 2}", "small.yaml")
    write(tmp_path, "extends: classic\nset: {hand_size: 3}", "parent.yaml")
    assert size("classic") == 7
    assert size(table("use: [small.yaml]")) == 2
    assert size(write(tmp_path, "extends: parent.yaml\nuse: [small.yaml]")) == 3
    child = write(tmp_path, "extends: parent.yaml\nset: {hand_size: 4}")
    assert (size(child), size(child, settings={"hand_size": 5})) == (4, 5)


def test_variants_that_disagree_on_a_setting_are_settled_by_the_hinted_line(table):
    both = {"a": "set: {hand_size: 2}", "b": "set: {hand_size: 3}"}
    found = refusal(table(**both))
    assert (found.code, places(found)) == ("conflict", {"a.yaml", "b.yaml"})
    line = settling_line(found).replace("…", "3")
    assert load(table(line, **both)).program.setting("hand_size") in (2, 3)


def test_variants_that_change_one_card_differently_are_settled_by_the_hinted_line(table):
    both = {n: f"cards: {{skip: {{change: true, points: {k}}}}}" for n, k in (("a", 1), ("b", 2))}
    found = refusal(table(**both))
    assert (found.code, places(found)) == ("conflict", {"a.yaml", "b.yaml"})
    deck = load(table(settling_line(found).replace("…", "2"), **both)).deck
    assert {card.points for card in deck if card.kind == "skip"} in ({1}, {2})


@pytest.mark.parametrize(
    "text",
    [
        "cards: {gift: {%swilds: 1}}",
        "actions: {sulk: {%sdo: end the turn}}",
        "variables: {mood: {%slasts: turn}}",
    ],
)
def test_a_second_definition_must_say_that_it_changes_the_first(table, text):
    found = refusal(table(a=text % "", b=text % ""))
    assert (found.code, places(found)) == ("defined-twice", {"a.yaml", "b.yaml"})
    assert load(table(a=text % "", b=text % "change: true, "))


def test_use_is_a_set():
    again = ["seven-swap", "seven-zero", "seven-zero", "stack-draw-two", "winner-takes-all"]
    assert load(use=again).program == load(use=["seven-zero"]).program


def test_drop_takes_a_variant_inside_a_bundle(table):
    for rules in (
        load(table("use: [seven-zero]\ndrop: [zero-rotate]")),
        load(table("use: [seven-zero]"), drop=["zero-rotate"]),
    ):
        assert {r.name for r in rules.program.rules} & {"seven-swap", "zero-rotate"} == {
            "seven-swap"
        }


def test_drop_takes_a_rule_or_a_card(table):
    plays(table("drop: [match-kind]"), "p1 play red 1, p2 cannot play blue 1")
    for card, left in (("wild4", 104), ("reverse", 100), ("0", 104)):
        assert len(load(drop=[card]).deck) == left


def test_your_own_file_can_replace_a_rule(table):
    path = table("drop: [match-kind]\n" + rule("match-kind", "allow: match, when: card is 2"))
    plays(path, "p1 play blue 2")


def test_dropping_what_is_not_there_is_an_error():
    assert refusal(drop=["jump-in"]).code == "nothing-to-drop"


def test_a_missing_requirement_is_settled_by_the_hinted_line(table):
    found = refusal(table("drop: [draw2]"))
    assert found.code == "missing-requirement" and "stack-draw-two" in found.message
    assert load(table(settling_line(found).replace("]", ", draw2]")))
    assert refusal(use=["false-catch"], drop=["uno-call"]).code == "missing-requirement"


def test_a_declared_conflict_is_settled_by_the_hinted_line(table, tmp_path):
    write(tmp_path, "extends: classic\nuse: [no-play-after-draw]", "parent.yaml")
    child = "extends: parent.yaml\nuse: [forced-play]\n"
    found = refusal(write(tmp_path, child))
    assert found.code == "conflict" and places(found) >= {"parent.yaml", "rules.yaml"}
    assert "forced-play" in variants_of(load(write(tmp_path, child + settling_line(found))))


def test_a_question_that_depends_on_itself_is_refused(table):
    assert refusal(table(rule("a", "forbid: play, when: player can play card"))).code == "cycle"


def test_any_order_of_a_few_variants_gives_an_equal_program():
    first, *others = permutations(["jump-in", "seven-zero", "challenge-draw-four"])
    assert all(load(use=order).program == load(use=first).program for order in others)


@pytest.mark.slow
def test_any_order_of_the_whole_library_in_a_file_gives_an_equal_program(table):
    left_out = {"forced-play", "knockout", "rounds-won", "winner-takes-all"}
    left_out |= {"draw-until-playable", "escape-mid-draw"}
    sources = {name: library().named("variants", name) for name in library().names("variants")}
    names = [name for name, source in sources.items() if source.bundled and name not in left_out]
    programs = []
    for seed in range(3):
        random.Random(seed).shuffle(names)
        programs.append(without_places(load(table(f"use: [{', '.join(names)}]")).program))
    assert programs[0] == programs[1] == programs[2]
