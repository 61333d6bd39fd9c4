"""Each reader takes an input or refuses it in words, whatever it is given."""

import json
from contextlib import suppress

import pytest
import yaml
from fuzz.damage import ODD_TEXTS, chances, damage, reshaped
from support import ROOT, library, load

import unodsl
from unodsl import limits
from unodsl.diagnostics import RulesError, Source
from unodsl.scenarios.bot_games import drive
from unodsl.scenarios.runner import run_file
from unodsl.syntax import nodes
from unodsl.syntax.portable import PortableLoader
from unodsl.syntax.writing import data_of, yaml_text
from unodsl.validation.check import check_file
from unodsl.validation.codes import ERRORS, WARNINGS
from unodsl.validation.excerpts import render

pytestmark = pytest.mark.slow

VARIANTS = sorted((ROOT / "rulesets" / "house").glob("*.yaml"))


def codes_of(text, playouts):
    found = check_file(library(), Source("f.yaml", text, "f"), (), playouts).diagnostics
    assert all(render(each) for each in found)
    assert {each.code for each in found} <= {*ERRORS, *WARNINGS}
    return [each.code for each in found if each.severity == "error"]


def rule(code, key="do"):
    lines = "".join(f"      {line}\n" for line in code.split("\n"))
    other = "    do: reverse\n" if key == "when" else ""
    return f"extends: classic\nrules:\n  r:\n    after: play\n{other}    {key}: |\n{lines}"


def nested(line, depth, last):
    return "\n".join([*(" " * n + line.format(n=n) for n in range(depth)), " " * depth + last])


def chain(section, first, link, depth, use):
    entries = "".join(f"  x{n + 1}: {link.format(f'x{n}')}\n" for n in range(depth))
    return f"{use}{section}:\n  x0: {first}\n{entries}"


# Each makes a file of a size, which is tried near the limit beside it.
SIZED = {
    "brackets": (limits.NESTING, lambda n: rule("(" * n + "round > 1" + ")" * n, "when")),
    "nots": (limits.NESTING, lambda n: rule("not " * n + "clockwise", "when")),
    "sums": (limits.NESTING, lambda n: rule("player scores 0 * (" + "round + " * n + "1)")),
    "ands": (200, lambda n: rule(" and ".join(f"round != {-i}" for i in range(n)), "when")),
    "ifs": (limits.NESTING, lambda n: rule(nested("if round > -{n}", n, "reverse"))),
    "else ifs": (
        100,
        lambda n: rule("\nelse ".join(f"if round == {-i}\n reverse" for i in range(n))),
    ),
    "loops": (limits.LOOP_NESTING, lambda n: rule(nested("for s{n} in [player]", n, "reverse"))),
    "wheres": (
        limits.LOOP_NESTING,
        lambda n: rule("any([turn] where " * n + "round > 1" + ")" * n, "when"),
    ),
    "functions": (
        limits.NESTING,
        lambda n: chain(
            "functions",
            "{value: round}",
            "{{value: 1 - (1 - (1 - {}))}}",
            n,
            rule(f"x{n} < 0", "when"),
        ),
    ),
    "verbs": (
        limits.NESTING,
        lambda n: chain("verbs", "{do: reverse}", "{{do: {}}}", n, rule(f"x{n}")),
    ),
    "yaml": (limits.NESTING, lambda n: "extends: classic\ntests: " + "[" * n + "]" * n),
    "cards": (limits.CARDS - 108, lambda n: f"extends: classic\ncards: {{x: {{wilds: {n}}}}}"),
    "seats": (
        limits.SEATS,
        lambda n: f"extends: classic\nset: {{decks: 2, min_players: {n}, max_players: {n}}}",
    ),
    "hands": (53, lambda n: f"extends: classic\nset: {{hand_size: {n}, max_players: 2}}"),
    "numbers": (limits.NUMBER, lambda n: rule(f"player scores {n} - {n}")),
    "lists": (
        limits.LIST_ITEMS,
        lambda n: rule(f"card is red 0 and count(1..{n}) > round", "when"),
    ),
    "adjustments": (
        limits.NESTING,
        lambda n: (
            "extends: classic\nrules:\n"
            + "".join(
                f"  r{i}: {{adjust: take, when: round == {i}, multiply: 1}}\n" for i in range(n)
            )
        ),
    ),
}


@pytest.mark.parametrize("name", SIZED)
def test_a_rule_file_near_a_limit_gets_a_verdict(name):
    limit, make = SIZED[name]
    for chance in chances(name, 1):
        codes = codes_of(make(limit + chance.randint(-3, 1)), playouts=1)
        assert {*codes} <= {
            "limit",
            "bad-value",
            "bad-test",
            "wrong-shape",
            "deck-too-small",
            "run-time-fault",
        }


def test_the_size_limit_counts_aliases():
    steps = "; ".join(["reverse"] * 1_300)
    rules = "".join(f"  r{n}: {{after: play, do: *long}}\n" for n in range(1_000))
    text = f"extends: classic\nrules:\n  r: {{after: play, do: &long {steps}}}\n{rules}"
    assert codes_of(text, 0) == ["limit"]


@pytest.mark.skipif(not yaml.__with_libyaml__, reason="there is only one YAML parser here")
def test_both_yaml_parsers_give_one_verdict(monkeypatch):
    def verdict(text, loader):
        monkeypatch.setattr(nodes, "_LOADER", loader)
        try:
            return data_of(nodes.read_yaml(Source("f", text)))
        except RulesError as error:
            return error.diagnostics[0].code

    texts = [
        "name: !%ed%a0%80 b",
        'a: "\\U00110000"',
        'a: "\\ud800"',
        "a: b\t\nc:\td\t# e",
        "a: [b,\tc]\t",
    ]
    for chance in chances("yaml", 300):
        text = chance.choice(VARIANTS).read_text(encoding="utf-8")[: chance.randrange(60, 700)]
        text = text.rpartition("\n")[0] or "a: b"
        at = chance.choice([at for at, char in enumerate(text) if char in " \n"])
        texts.append(damage(text, chance) if chance.random() < 0.6 else f"{text[:at]}\t{text[at:]}")
    assert [t for t in texts if verdict(t, yaml.CSafeLoader) != verdict(t, PortableLoader)] == []


def test_a_damaged_scenario_fails_or_passes():
    texts = [*ODD_TEXTS[:-3], "[]", None, [], {"p1": "1"}]
    texts.remove("\ud800")
    extra = [
        {
            "deal": {"players": "2", "before": {"round": "1", "dealer": "p1"}},
            "shuffles": [["wild"]],
        },
        {"hands": {"p1": ["red 1", "red 2"], "p2": ["red 3"]}, "top": "red 5"}
        | {
            "given": {
                "turn": "p2",
                "debt.seat": "p2",
                "drawn": "red 3",
                "seating_order": ["p2", "p1"],
            }
        },
    ]
    path, failed = ROOT / "rulesets" / "tests" / "classic.yaml", 0
    sound = data_of(nodes.read_yaml(Source("", path.read_text(encoding="utf-8"))))["tests"]
    sound = [test for test in sound if not {"use", "drop", "set"} & test.keys()]
    sound += [test | {"steps": ["p2 draw", "wait 1"]} for test in extra] * 8
    tests = [reshaped(chance.choice(sound), chance, texts) for chance in chances("tests", 400)]
    for first in range(0, len(tests), 200):
        text = yaml_text({"tests": tests[first : first + 200]})
        failed += sum(
            bool(each.errors) for each in run_file(library(), Source("f.yaml", text, "f"))
        )
    assert len(tests) / 2 < failed < len(tests)


def test_a_damaged_save_is_refused_or_resumed(tmp_path):
    path, game, refused = tmp_path / "game.json", load().new_game(3, seed=1), []
    for _ in zip(range(30), drive(game, 1), strict=False):
        pass
    game.save(path)
    text = path.read_text(encoding="utf-8")
    for chance in chances("saves", 60):
        damaged = json.dumps(reshaped(json.loads(text), chance))
        path.write_text(
            chance.choice([damaged] * 8 + [text[: chance.randrange(len(text))], "[" * 9_999])
        )
        try:
            assert unodsl.resume(path).players == 3
        except unodsl.UnoError as error:
            refused.append(str(error))
    assert refused
    assert all(refused)


@pytest.mark.parametrize("name", ["classic", "flip", "no-mercy"])
def test_a_typed_line_is_taken_or_changes_nothing(name):
    game = load(name).new_game(3, seed=2)
    for chance in chances(f"lines {name}", 150):
        game = game.rules.new_game(3, seed=chance.randrange(99)) if game.over else game
        seat = chance.choice([game.waiting_on] * 3 + [chance.randrange(3)])
        words = [str(chance.choice(game.legal(game.waiting_on))), "uno", "blue", *ODD_TEXTS]
        line = " ".join([words[0], *chance.choices(words, k=chance.choice([0, 0, 1, 2, 23, 24]))])
        before = game.history
        try:
            game.apply(seat, damage(line, chance) if chance.random() < 0.6 else line)
            assert len(game.history) > len(before)
        except unodsl.IllegalAction as refusal:
            assert (game.history, str(refusal).isprintable()) == (before, True)
        with suppress(unodsl.IllegalAction):
            game.apply(game.waiting_on, chance.choice(game.legal(game.waiting_on)))
