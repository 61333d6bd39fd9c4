"""A rules language for UNO."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unodsl.diagnostics import Diagnostic, RulesError, UnoError
    from unodsl.engine.actions import Action
    from unodsl.engine.events import Event
    from unodsl.engine.faults import RuleFault
    from unodsl.engine.foreign import Table
    from unodsl.engine.game import Game, Rules
    from unodsl.engine.refusals import IllegalAction
    from unodsl.engine.view import View
    from unodsl.loading import load, resume
    from unodsl.plugin.hookspecs import hookimpl
    from unodsl.program.model import Card

__version__ = "0.2.0"
__all__ = [
    "Action",
    "Card",
    "Diagnostic",
    "Event",
    "Game",
    "IllegalAction",
    "RuleFault",
    "Rules",
    "RulesError",
    "Table",
    "UnoError",
    "View",
    "hookimpl",
    "load",
    "resume",
]

# Each name is imported when it is first used, so that checking a file need not load the engine.
_HOMES = {
    "Action": "engine.actions",
    "Card": "program.model",
    "Diagnostic": "diagnostics",
    "Event": "engine.events",
    "Game": "engine.game",
    "IllegalAction": "engine.refusals",
    "RuleFault": "engine.faults",
    "Rules": "engine.game",
    "RulesError": "diagnostics",
    "Table": "engine.foreign",
    "UnoError": "diagnostics",
    "View": "engine.view",
    "hookimpl": "plugin.hookspecs",
    "load": "loading",
    "resume": "loading",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'unodsl' has no attribute {name!r}")
        globals()[name] = found = getattr(import_module(f"unodsl.{_HOMES[name]}"), name)
        return found

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
