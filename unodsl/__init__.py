"""A rules language for UNO."""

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

__version__ = "0.1.0"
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
