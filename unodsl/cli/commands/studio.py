"""`uno studio`."""

from pathlib import Path
from typing import Annotated

import typer

from unodsl.cli import serving
from unodsl.cli.options import PluginFlag, RuleFlags
from unodsl.compiler.library import DEFAULT_RULESET, SUFFIXES
from unodsl.diagnostics import UnoError


def command(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="The rule file to edit. It need not exist yet."),
    ] = None,
    plugins: PluginFlag = None,
    lan: serving.LanFlag = False,
    host: serving.HostFlag = None,
    port: serving.PortFlag = None,
    data: serving.DataFlag = None,
    public: serving.PublicFlag = False,
    url: serving.UrlFlag = None,
) -> None:
    """Make your own rules and cards in the browser, from menus."""
    if file and not file.is_file() and file.suffix.lower() not in SUFFIXES and not file.is_dir():
        file = file.with_name(f"{file.name}.yaml")
    if file and (file.is_dir() or not file.parent.is_dir()):
        cause = "it is a folder" if file.is_dir() else f"there is no folder {file.parent}"
        raise UnoError(f"cannot edit {file}: {cause}")
    where = serving.Where(lan, host, port, data, public, url)
    serving.start(RuleFlags(plugins=plugins), DEFAULT_RULESET, where, at_studio=True, file=file)
