"""What a release promises. A line may be added here, but none may go or change."""

import inspect
import re

import pytest
import typer
from support import ROOT, load

import unodsl
import unodsl.simulation
from unodsl.cli import make_app
from unodsl.plugin import hookspecs

MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))

EXPORTS = """Action Card Diagnostic Event Game IllegalAction RuleFault Rules RulesError Table
    UnoError View hookimpl load resume"""
MEMBERS = {
    "Rules": "name deck table_sizes new_game",
    "Game": """waiting_on legal judged apply why view over winners losers players seed round scores
        opening history history_for results clone redeal save""",
    "View": """seat hand top color owed debtor hand_sizes draw_size discard_size turn clockwise
        dealer round scores out question piles facts pile fact""",
    "Card": "name kind color number wild points title icon",
    "Action": "text word kind card seat value",
    "Event": "kind rule seen_by text",
    "Diagnostic": "file line column severity code message hint",
    "Table": "players setting get set do ask random say",
}
PARAMETERS = {
    unodsl.load: "rules use drop settings plugins",
    unodsl.resume: "path plugins",
    unodsl.Rules.new_game: "self players seed rounds trace",
    unodsl.Game.apply: "self seat action",
    unodsl.Game.redeal: "self seat seed",
}
HOOKS = "bots functions lints observers rulesets variants verbs"
RULE_FLAGS = "with without set plugin"
BATCH_FLAGS = "rounds matches players bots seed jobs backend scheduler format cards"
FLAGS = {
    "compare": f"rules {RULE_FLAGS} {BATCH_FLAGS} skill skill-bot report",
    "diff": f"{RULE_FLAGS} format effort write confine",
    "explain": f"rules {RULE_FLAGS} format diff lang",
    "list": "plugin",
    "lsp": "plugin stdio",
    "new": "",
    "play": f"""rules {RULE_FLAGS} players humans bots names seed rounds plain strict save resume
        games lang symbols pace grace trace""",
    "replay": "at scenario seat lang plugin",
    "schema": "plugin",
    "serve": f"rules {RULE_FLAGS} bots lan host port data public url",
    "simulate": f"rules {RULE_FLAGS} {BATCH_FLAGS}",
    "studio": "plugin lan host port data public url",
    "test": f"rules {RULE_FLAGS} trace coverage format inherited confine",
    "train": f"rules {RULE_FLAGS} players out matches effort from seed jobs backend",
    "validate": f"{RULE_FLAGS} format strict fix playouts thorough effort inherited confine",
}


def undocumented(names, before=r"[`.]"):
    return [name for name in names if not re.search(rf"{before}{name}\b", MANUAL)]


def test_the_package_exports_just_what_the_manual_describes():
    assert unodsl.__all__ == EXPORTS.split()
    assert unodsl.simulation.__all__ == ["simulate"]
    assert undocumented(unodsl.__all__) == []


@pytest.mark.parametrize("name", MEMBERS)
def test_each_class_keeps_its_members(name):
    members = MEMBERS[name].split()
    owner = load() if name == "Rules" else getattr(unodsl, name)
    assert [member for member in members if not hasattr(owner, member)] == []
    assert undocumented(members) == []


@pytest.mark.parametrize("function", PARAMETERS, ids=lambda function: function.__name__)
def test_each_function_keeps_its_parameters(function):
    assert list(inspect.signature(function).parameters) == PARAMETERS[function].split()


def test_the_hooks_stay():
    hooks = sorted(name for name in vars(hookspecs) if name.startswith("register_"))
    assert hooks == [f"register_{name}" for name in HOOKS.split()]
    assert undocumented(hooks) == []


def test_the_commands_keep_their_flags():
    commands = typer.main.get_command(make_app()).commands
    found = {
        name: {flag[2:] for each in command.params for flag in each.opts if flag.startswith("--")}
        for name, command in commands.items()
    }
    assert found == {name: set(flags.split()) for name, flags in FLAGS.items()}
    assert undocumented(set().union(*found.values()), before="--") == []
