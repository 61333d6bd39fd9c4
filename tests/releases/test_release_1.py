"""Release 1's rule files and saves play as they did. The folder `1` has copies: never edit them."""

import json
import re
from functools import cache
from pathlib import Path

import pytest
import yaml
from releases.fingerprints import fingerprint
from support import ROOT, library, load, slow_but, write
from typer.testing import CliRunner

import unodsl
from unodsl import saves
from unodsl.cli import make_app
from unodsl.compiler.builtins import TOPICS
from unodsl.syntax.files import read_source
from unodsl.validation.check import static_findings

RELEASE = Path(__file__).with_name("1")
EXPECTED = json.loads((RELEASE / "fingerprints.json").read_text())
QUICK = ("rulesets/classic.yaml", "rulesets/flip.yaml", "examples/tables/grandmas.yaml")
FILES = [pytest.param(name, marks=[pytest.mark.slow] * (name not in QUICK)) for name in EXPECTED]
# Release 1 let a catch come too late in these.
CORRECTED = {n: {"draw_ends_catch": False} for n in ("attack", "no-mercy", "gentle-launcher")}
SECTIONS = ("settings", "zones", "variables", "functions", "gates", "verbs", "actions", "rules")


@cache
def document(path):
    return yaml.load(
        path.read_text(encoding="utf-8"), getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    )


def names_in(path):
    return {name for section in SECTIONS for name in document(path).get(section, ())}


@pytest.mark.parametrize("name", FILES)
def test_a_seed_gives_the_same_game_under_the_copy_and_under_todays_file(name):
    settings = CORRECTED.get(Path(name).stem)
    assert fingerprint(load(RELEASE / name, settings=settings)) == EXPECTED[name]
    if name.startswith("rulesets"):
        assert fingerprint(load(ROOT / name, settings=settings)) == EXPECTED[name]


@pytest.mark.slow
def test_the_copies_pass_their_tests_and_get_no_warning():
    arguments = ["validate", "--format=json", "--playouts=0", *(str(RELEASE / n) for n in EXPECTED)]
    result = CliRunner().invoke(make_app("validate"), arguments)
    assert result.exit_code == 0, result.output
    # The copies lie beside each other, and a name in one still means the installed file.
    assert [found for found in json.loads(result.stdout) if found["code"] != "hidden-file"] == []


@pytest.mark.parametrize("name", slow_but(["attack"], ["attack", "flip"]))
def test_a_game_that_its_table_saved_opens_as_it_was_left(name):
    path = RELEASE / "saves" / f"{name}.json"
    written, game = json.loads(path.read_text(encoding="utf-8")), unodsl.resume(path)
    assert [f"p{seat + 1} {action}" for seat, action in game.history] == written["actions"]
    assert saves.standing(game) == written["standing"]
    table, holders = written["table"], list(saves.read(path).holders.values())
    assert [holder.bot for holder in holders] == [None] * table["humans"] + table["bots"]
    assert [holder.name for holder in holders] == ["Aino", "Eero", "", ""]


def test_the_base_reserves_just_the_names_that_it_had():
    reserved = document(ROOT / "rulesets/base.yaml")["reserves"]
    assert set(reserved) == names_in(RELEASE / "rulesets/base.yaml")


def test_a_bundled_file_that_gains_a_name_lets_it_give_way():
    for old in (RELEASE / "rulesets").rglob("*.yaml"):
        new = ROOT / old.relative_to(RELEASE)
        assert set(document(new).get("reserves", names_in(new))) <= names_in(old), new.name


def added_names():
    """Each name that the base has gained, and each one-word wording of it or of a built-in."""
    base = document(ROOT / "rulesets/base.yaml")
    ways = [way for listed in TOPICS.values() for b in listed if b.yields for way in [b.phrase]]
    for section in SECTIONS:
        for name, entry in base[section].items():
            also = entry.get("also", [])
            ways += [name, *([also] if isinstance(also, str) else also)]
    words = {word for way in ways for word in re.sub(r"(?<=\w)\(.*", "", way).split("|")}
    old = {"is", "in", "not", "and", "or", "player"} | {*base["reserves"]}
    return sorted(word for word in words - old if re.fullmatch(r"\w+", word))


DEFINITIONS = {
    "variables": ("{start: 2, seen_by: everyone}", "NAME += 1"),
    "settings": ("{default: 2}", "tally += NAME"),
    "zones": ("{}", "tally += count(NAME)"),
    "functions": ("{value: 2}", "tally += NAME"),
    "verbs": ("{do: tally += 1}", "NAME"),
    "actions": ("{when: tally < 0, do: tally += 1}", "tally += 1"),
}


@pytest.mark.parametrize("section", DEFINITIONS)
@pytest.mark.sampled(3)
def test_a_file_may_define_every_name_that_was_added(tmp_path, section):
    entry, use = DEFINITIONS[section]
    names = added_names()
    assert {"winner", "everyone", "abs", "played_on", "deck", "_covered"} <= {*names}
    entries = {"variables": ["tally: {seen_by: everyone}"]}
    entries.setdefault(section, []).extend(f"{name}: {entry}" for name in names)
    text = "".join(
        f"{key}:\n" + "".join(f"  {line}\n" for line in lines) for key, lines in entries.items()
    )
    steps = "".join(f"      {use.replace('NAME', name)}\n" for name in names)
    rule = f"rules:\n  win:\n    after: draw\n    do: |\n{steps}"
    path = write(tmp_path, f"extends: classic\n{text}{rule}")
    found = static_findings(library(), read_source(path, str(path)), ())
    assert [each for each in found if each.code != "unused-variable"] == []
    assert fingerprint(load(path)) == EXPECTED["rulesets/classic.yaml"]
