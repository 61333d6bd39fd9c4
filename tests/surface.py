"""Everything that looks public, found from the product itself, by topic."""

import inspect
import re
from dataclasses import fields, is_dataclass
from unittest import mock

import pytest
import typer
import yaml
from support import ROOT, library, load

import unodsl
import unodsl.simulation
from unodsl.bots.catalog import BUILT_IN
from unodsl.cli import make_app
from unodsl.compiler.builtins import TOPICS
from unodsl.compiler.deck import CARD_ATTRIBUTES
from unodsl.compiler.operators import OPERATORS
from unodsl.compiler.schema import FILE, SECTIONS
from unodsl.compiler.shapes import Leaf, ListOf, MapOf, Record
from unodsl.compiler.statements import STATEMENTS
from unodsl.engine.position import RoundResult
from unodsl.engine.refusals import Ruling
from unodsl.engine.view import Fact, Pile, Question
from unodsl.i18n import languages
from unodsl.plugin import hookspecs
from unodsl.scenarios.schema import EXPECT, SCENARIO
from unodsl.validation.codes import ERRORS, WARNINGS

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_OF_PYTHON = (*dir(tuple), *dir(Exception))


def parsed(text):
    return yaml.load(text, _LOADER)


def python():
    exported = {name: getattr(unodsl, name) for name in unodsl.__all__}
    owners = {name: value for name, value in exported.items() if isinstance(value, type)}
    owners |= {part.__name__: part for part in (Question, Pile, Fact, RoundResult, Ruling)}
    # These get some of their members only when they are made.
    rules = load()
    owners |= {"Rules": rules, "Game": rules.new_game(2, 1), "RulesError": unodsl.RulesError([])}
    owners["RuleFault"] = unodsl.RuleFault([])
    result = unodsl.simulation.simulate(rules, rounds=2, backend="python", cards=True)
    return {
        "unodsl": _named(unodsl, unodsl.__all__),
        "unodsl.simulation": _named(unodsl.simulation, unodsl.simulation.__all__),
        **{name: _members(owner) for name, owner in owners.items()},
        "hooks": [name for name in vars(hookspecs) if name.startswith("register_")],
        "simulated": list(result),
    }


def learning():
    interface = pytest.importorskip("pettingzoo").AECEnv
    from unodsl import rl

    inherited = {*dir(interface), *inspect.get_annotations(interface), "render_mode"}
    return {
        "unodsl.rl": _named(rl, rl.__all__),
        "env": _members(rl.env(load()).unwrapped, inherited),
        "vector_env": _members(rl.vector_env(load(), games=1, backend="python")),
    }


def _members(owner, inherited=_OF_PYTHON):
    names = {*dir(owner), *(field.name for field in (fields(owner) if is_dataclass(owner) else ()))}
    own = sorted(name for name in names - {*inherited} if not name.startswith("_"))
    return _named(owner if isinstance(owner, type) else type(owner), own)


def _named(owner, names):
    return [name + _parameters(getattr(owner, name, None)) for name in names]


def _parameters(function):
    if not inspect.isfunction(function):
        return ""
    given = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in given if each.name != "self"]
    # A default of several words is a message, whose wording may change.
    return re.sub(r"'\w+ [^']*'", "…", str(inspect.Signature(bare)).replace(", ", ","))


def commands():
    root = typer.main.get_command(make_app())
    return {
        name: [word for parameter in command.params for word in _spellings(parameter)]
        for name, command in {"uno": root, **root.commands}.items()
    }


def _spellings(parameter):
    if parameter.param_type_name == "argument":
        return ["ARGUMENT" if parameter.nargs == 1 else "ARGUMENTS"]
    flags = [*parameter.opts, *parameter.secondary_opts]
    return _with_choices(flags, getattr(parameter.type, "choices", ()))


def _with_choices(names, choices):
    return [word for name in names for word in (name, *(f"{name}={each}" for each in choices))]


def keys():
    found = {}

    def visit(record):
        found[record.what.strip("`")] = listed = []
        for name, key in record.keys.items():
            shape = key.shape
            while isinstance(shape, ListOf | MapOf):
                (shape,) = shape
            listed += _with_choices([name], shape.choices if isinstance(shape, Leaf) else ())
            if isinstance(shape, Record):
                visit(shape)

    visit(FILE)
    visit(SCENARIO)
    visit(EXPECT)
    return found


def language():
    builtins = (builtin for listed in TOPICS.values() for builtin in listed)
    return {
        "operators": list(OPERATORS),
        "statements": list(STATEMENTS),
        "of a card": list(CARD_ATTRIBUTES),
        "phrases": [way for builtin in builtins for way in (builtin.phrase, *builtin.also)],
    }


def rulesets():
    return _installed("rulesets")


def variants():
    return _installed("variants")


def _installed(sort):
    sources = {name: library().named(sort, name) for name in library().names(sort)}
    if sort == "rulesets":
        sources["base"] = library().named(sort, "base")
    return {name: _names_in(parsed(source.text)) for name, source in sources.items()}


def _names_in(document):
    """What another file can use, drop, change or set."""
    found = {"slots": list(document.get("slots", ())), "wordings": [], "aliases": [], "stages": []}
    found["words"] = [
        word
        for type, words in document.get("words", {}).items()
        for word in _with_choices([type], _listed(words))
    ]
    for section in SECTIONS:
        found[section] = []
        for name, entry in document.get(section, {}).items():
            entry = entry or {}
            if name.startswith("_") or "change" in entry:
                continue
            found[section] += _with_choices([name], _listed(entry.get("choices", [])))
            found["wordings"] += _listed(entry.get("phrase", [])) + _listed(entry.get("also", []))
            found["stages"] += [f"{name}={stage}" for stage in _listed(entry.get("stages", []))]
            if section != "cards":
                aliases = entry.get("aliases", {}).items()
                found["aliases"] += [
                    f"{role}: {w}" for role, ways in aliases for w in _listed(ways)
                ]
    return {section: names for section, names in found.items() if names}


def _listed(value):
    return [value] if isinstance(value, str) else value


def bots():
    return sorted(BUILT_IN)


def translations():
    return languages()


def diagnostics():
    return {"errors": list(ERRORS), "warnings": list(WARNINGS)}


def pre_commit():
    return [hook["id"] for hook in parsed((ROOT / ".pre-commit-hooks.yaml").read_text())]


def server():
    from unodsl.web import app, requests, sockets, states
    from unodsl.web.studio.routes import Studio

    with mock.patch.object(app, "Starlette") as site:
        app.make_app(mock.Mock(), None, Studio(mock.Mock(), None, comes_first=False))
    routes = [
        f"{method} {route.path}"
        for route in site.call_args.kwargs["routes"]
        for method in sorted(getattr(route, "methods", {"GET"}) - {"HEAD"})
    ]
    code = "".join(path.read_text("utf-8") for path in sorted((ROOT / "unodsl/web").glob("*.py")))
    # The socket's own module answers a few types itself, before it looks in the tables.
    listener = inspect.getsource(sockets)
    (socket,) = re.findall(r'r"(/api/.*)"', listener)
    own = re.findall(r'type"?\)? [=!]= "(\w+)":', listener)
    return {
        "routes": [*routes, f"SOCKET {socket.replace('([^/]+)', '{code}')}"],
        "from clients": list(dict.fromkeys([*own, *requests.CHANGES, *requests.QUESTIONS])),
        "to clients": sorted(set(re.findall(r'"type": ?"(\w+)"', code))),
        "state": [key for key in states.state_in_lobby(None, 2, 0) if key != "type"],
    }


FINDERS = (
    python, learning, commands, server, pre_commit, bots, translations, diagnostics, keys, language,
    rulesets, variants,
)  # fmt: skip
