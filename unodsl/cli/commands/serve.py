"""`uno serve`."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from unodsl.cli.naming import RulesArgument, SameAsArgument, chosen_rules
from unodsl.cli.options import PluginFlag, RuleFlags, SetFlag, WithFlag, WithoutFlag

if TYPE_CHECKING:
    from unodsl.web.server import Links

_URL = re.compile(r"https?://(\[[0-9a-f:.]+\]|[\w.-]+)(:\d{1,5})?(/[\w./~-]*)?", re.ASCII | re.I)


def command(
    named: RulesArgument = None,
    rules: SameAsArgument = None,
    use: WithFlag = None,
    drop: WithoutFlag = None,
    assignments: SetFlag = None,
    plugins: PluginFlag = None,
    bots: Annotated[
        str | None, Option(metavar="FILE,…", help="Also offer these bots from `uno train`.")
    ] = None,
    lan: Annotated[bool, Option("--lan", help="Let phones on this network join.")] = False,
    host: Annotated[
        str | None, Option(metavar="ADDRESS", help="Listen on this address, not 127.0.0.1.")
    ] = None,
    port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help="8108 by default; 0 picks one.")
    ] = None,
    data: Annotated[
        Path | None, Option(metavar="FOLDER", help="Keep the rooms and the owner's key here.")
    ] = None,
    public: Annotated[bool, Option("--public", help="Let anyone make a room.")] = False,
    url: Annotated[
        str | None, Option(metavar="ADDRESS", help="Where a reverse proxy shows this server.")
    ] = None,
) -> None:
    """Play in the browser, each from their own phone."""
    from platformdirs import user_data_path

    from unodsl.bots.catalog import bot_factory
    from unodsl.bots.files import offer_bots
    from unodsl.record import Sources
    from unodsl.web.offer import Offer
    from unodsl.web.server import EVERY_ADDRESS, LOOPBACK, serve

    if url is not None and not _URL.fullmatch(url):
        raise typer.BadParameter("expected such as https://example.org/uno/", param_hint="--url")
    flags = RuleFlags(use, drop, assignments, plugins)
    own = flags.load(chosen_rules(named, rules)).origin
    assert isinstance(own, Sources)
    for bot in offer_bots(bots.split(",") if bots else (), flags.library.offers):
        bot_factory(bot, flags.library.offers)
    offer = Offer(own, [path.resolve() for path in plugins or ()], flags.library)
    folder = data or user_data_path("unodsl", appauthor=False) / "server"
    host = host or (EVERY_ADDRESS if lan else LOOPBACK)
    serve(offer, folder, host, port, url, public=public, announce=lambda links: _say(links, lan))


def _say(links: "Links", lan: bool) -> None:
    from unodsl.web.sharing import qr_text

    lines = [links.owner, "That is the owner's link, which makes rooms. Keep it to yourself."]
    if links.shared:
        first, *others = (
            f"{link}#room={links.room}" if links.room else link for link in links.shared
        )
        lines += ["", f"To play, open {first}", *(f"  or {link}" for link in others)]
        if (sys.stdout.encoding or "").lower().startswith("utf"):
            lines += ["", qr_text(first), ""]
    elif lan:
        lines.append("This machine is on no network, so phones cannot join yet.")
    else:
        lines.append("Only this machine can connect. For phones, add --lan.")
    print(*lines, "Ctrl-C stops the server. The rooms are kept.", sep="\n", flush=True)
