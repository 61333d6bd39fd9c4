"""Warnings come where they should, and nowhere else."""

import pytest
from support import write
from validating import check_text, run


def rules(*bodies, more=""):
    lines = "".join(f"  r{number}: {{{body}}}\n" for number, body in enumerate(bodies))
    return f"extends: classic\n{more}\nrules:\n{lines}"


X = "variables: {x: {seen_by: everyone}}"
WARNED = {
    rules("forbid: draw, when: count(player.hand) < 0"): "never-fires",
    rules("forbid: draw, when: round > 5 and round <= 5"): "never-fires",
    rules("forbid: play, when: card.wild and card is red"): "never-fires",
    rules("forbid: play, when: card is 7", more="drop: 7"): "never-fires",
    rules("after: wave, do: reverse", more="verbs: {wave: {}}"): "never-fires",
    "extends: classic\ncards: {blank: {points: 5}}": "unplayable-card",
    "extends: classic\ncards: {blank: {copies: 4}}": "unplayable-card",
    rules("after: play, do: y += 1", more="variables: {y: {}}"): "unused-variable",
    "extends: classic\nzones: {bank: {}}": "unused-variable",
    rules("after: play, do: x = 1", "after: play, do: x += 2", more=X): "unordered-rules",
    rules("after: play, do: swap player.hand with next.hand", more="use: seven-swap"): (
        "unordered-rules"
    ),
}
SOUND = [
    rules("forbid: draw, when: round >= 5 and round <= 5"),
    rules("forbid: draw, when: strict", more="settings: {strict: {default: false}}"),
    rules("after: drop_out, do: reverse", more="use: mercy"),
    rules("allow: match, when: card is blank", more="cards: {blank: {copies: 4}}"),
    rules("forbid: play, when: card is 7 and count(player.hand) == 1"),
    rules("after: play, do: x += 1", "after: play, do: x += 2", more=X),
    rules("after: play, do: x = 1, runs_after: r1", "after: play, do: x = 2", more=X),
    rules("after: play, do: x = 1, stage: laid", "after: play, do: x = 2", more=X),
    rules(*(f"after: play, when: card is {n}, do: x = {n}" for n in (1, 2)), more=X),
    "extends: classic\nname: Ours # 1st try\nset:\n  target: 200 #2 rounds or so",
    "requires: jump-in\nrules: {a: {forbid: draw, when: just_played and round > 3}}",
    "conflicts: stack-draw-two",
    "settings: {luck: {default: {0: 3, -5: 1}}}",
]


@pytest.mark.parametrize("text", WARNED)
def test_a_likely_mistake_gets_a_warning(tmp_path, text):
    assert [(f.severity, f.code) for f in check_text(tmp_path, text)] == [("warning", WARNED[text])]


@pytest.mark.parametrize("text", SOUND)
@pytest.mark.sampled(3)
def test_sound_rules_get_none(tmp_path, text):
    assert check_text(tmp_path, text) == []


def test_a_comment_silences_one_warning_on_one_line(tmp_path):
    text = """
        extends: classic
        variables:
          a: {}  # uno: ignore[unused-variable]
          b: {}
          # uno: ignore[never-fires, unused-variable]
          c: {}
          d: {}  # uno: ignore[never-fires]
        """
    assert [found.line for found in check_text(tmp_path, text)] == [4, 7]


def test_no_comment_silences_an_error(tmp_path):
    (found,) = check_text(tmp_path, "extends: clasic  # uno: ignore[unknown-ruleset]")
    assert found.code == "unknown-ruleset"


def test_a_plugins_lint_sees_only_the_users_rules(tmp_path):
    plugin = """
        import unodsl

        @unodsl.hookimpl
        def register_lints(register):
            register("nosy", lambda rule: f"I saw {rule.name}")
        """
    path = write(tmp_path, rules("after: draw, do: reverse"))
    result = run("validate", path, "--playouts=0", "--plugin", write(tmp_path, plugin, "nosy.py"))
    assert "warning[nosy]: I saw r0" in result.stdout
    assert "0 errors, 1 warning" in result.stdout
