"""How a command line names its ruleset and its plugins."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from unodsl.compiler.library import DEFAULT_RULESET, SUFFIXES

RulesArgument = Annotated[
    str | None, typer.Argument(metavar="[RULES]", help="A file or a name; by default classic.")
]
SameAsArgument = Annotated[
    str | None, typer.Option("--rules", metavar="FILE_OR_NAME", help="The same as RULES.")
]
RulesFlag = Annotated[
    str | None,
    typer.Option("--rules", metavar="FILE_OR_NAME", help="A file or a name; by default classic."),
]


def chosen_rules(*given: str | None) -> str:
    """A file wins over a name, so the default is spelt in a way that no file here has taken."""
    named = {reference for reference in given if reference is not None}
    if len(named) > 1:
        raise typer.BadParameter("name the rules once, not twice", param_hint="--rules")
    if named:
        return named.pop()
    spellings = (DEFAULT_RULESET + suffix for suffix in ("", *SUFFIXES))
    return next((name for name in spellings if not Path(name).is_file()), DEFAULT_RULESET)


def plugin_flags(plugins: Iterable[Path]) -> list[str]:
    """For a command that is suggested to the user."""
    return [word for plugin in plugins for word in ("--plugin", str(plugin))]
