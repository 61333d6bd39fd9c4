"""The hooks that a plugin can implement. Each is handed a `register` function to call."""

from collections.abc import Callable
from typing import Any

import pluggy

hookspec = pluggy.HookspecMarker("unodsl")
hookimpl = pluggy.HookimplMarker("unodsl")

Register = Callable[..., Any]


@hookspec
def register_variants(register: Register) -> None:
    """`register(name, rules, compute=None)` offers a variant; a scoring mode is one whose rules
    say `slot: scoring`.

    `rules` is YAML text, a mapping, or the `Path` of a file. `compute(settings)` may return more
    rules, as text or a mapping, once the values of all settings are known.
    """


@hookspec
def register_rulesets(register: Register) -> None:
    """`register(name, rules)` offers a ruleset, with `rules` as for a variant."""


@hookspec
def register_functions(register: Register) -> None:
    """`register(phrase, function, returns=TYPE, acts=False)` adds a function to the language.

    It is called as `function(table, *arguments)`. With `acts` it may change the game and ask
    questions, and so cannot stand in a condition.
    """


@hookspec
def register_verbs(register: Register) -> None:
    """`register(phrase, function)` adds a verb, called as `function(table, *arguments)`."""


@hookspec
def register_lints(register: Register) -> None:
    """`register(code, check)` adds a warning to `uno validate`.

    `check(rule)` is called for each rule outside the bundled files, and returns a message or None.
    """


@hookspec
def register_bots(register: Register) -> None:
    """`register(name, factory)` offers a bot; `factory(rules, seed)` makes one for a seat."""


@hookspec
def register_observers(register: Register) -> None:
    """`register(name, observer)` has `observer(event)` called for each event of a `Game`."""
