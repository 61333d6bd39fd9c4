"""`uno lsp`."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from unodsl.cli.options import PluginFlag, RuleFlags


def command(
    plugins: PluginFlag = None,
    # Some editors pass this to every server.
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,
) -> None:
    """Serve an editor, by the Language Server Protocol on standard input and output."""
    from unodsl.lsp.server import serve

    with redirect_stdout(sys.stderr):
        offers = RuleFlags(plugins=plugins).library.offers
    serve(offers)
