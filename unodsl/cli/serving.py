"""What `uno serve` and `uno studio` share: their flags, and starting the server."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer
from typer import Option

from unodsl.cli.options import RuleFlags

if TYPE_CHECKING:
    from unodsl.web.server import Links

_URL = re.compile(r"https?://(\[[0-9a-f:.]+\]|[\w.-]+)(:\d{1,5})?(/[\w./~-]*)?", re.ASCII | re.I)

LanFlag = Annotated[bool, Option("--lan", help="Let phones on this network join.")]
HostFlag = Annotated[
    str | None, Option(metavar="ADDRESS", help="Listen on this address, not 127.0.0.1.")
]
PortFlag = Annotated[
    int | None, Option(metavar="N", min=0, max=65535, help="8108 by default; 0 picks one.")
]
DataFlag = Annotated[
    Path | None, Option(metavar="FOLDER", help="Keep the rooms and the owner's key here.")
]
PublicFlag = Annotated[bool, Option("--public", help="Let anyone make a room and use the studio.")]
UrlFlag = Annotated[
    str | None, Option(metavar="ADDRESS", help="Where a reverse proxy shows this server.")
]


class Where(NamedTuple):
    lan: bool
    host: str | None
    port: int | None
    data: Path | None
    public: bool
    url: str | None


def start(
    flags: RuleFlags, rules: str, where: Where, *, at_studio: bool = False, file: Path | None = None
) -> None:
    from platformdirs import user_data_path

    from unodsl.record import Sources
    from unodsl.web.offer import Offer
    from unodsl.web.server import EVERY_ADDRESS, LOOPBACK, serve
    from unodsl.web.studio.disk import StudioFile

    if where.url is not None and not _URL.fullmatch(where.url):
        raise typer.BadParameter("expected such as https://example.org/uno/", param_hint="--url")
    own, edited = flags.load(rules).origin, StudioFile(file) if file else None
    assert isinstance(own, Sources)
    plugins = [path.resolve() for path in flags.plugins or ()]
    offer = Offer(own, plugins, flags.library, edited.neighbours(flags.library) if edited else None)
    folder = where.data or user_data_path("unodsl", appauthor=False) / "server"
    host = where.host or (EVERY_ADDRESS if where.lan else LOOPBACK)

    def announce(links: "Links") -> None:
        _say(links, where.lan, "opens the studio" if at_studio else "makes rooms")
        if at_studio and sys.stdout.isatty():
            _open_browser(links.owner)

    serve(
        offer,
        folder,
        host,
        where.port,
        where.url,
        public=where.public,
        announce=announce,
        at_studio=at_studio,
        file=edited,
    )


def _open_browser(link: str) -> None:
    import os
    import threading
    import webbrowser

    # With no display, this would start a text browser in the terminal.
    if sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _say(links: "Links", lan: bool, use: str) -> None:
    from unodsl.web.sharing import qr_text

    lines = [links.owner, f"That is the owner's link, which {use}. Keep it to yourself."]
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
