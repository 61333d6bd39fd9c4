"""How a room reaches people: its code, this machine's addresses, and QR codes."""

import ipaddress
import re
import secrets

import ifaddr
import segno

from unodsl.web.refusals import Denied

# No 0, 1, I, L or O, which look alike. Eight of these make 40 bits.
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE_LENGTH = 8
_LONGEST_LINK = 500
# Bridges and tunnels, which phones cannot reach.
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vbox|virtual|vethernet|u?tun|wg|tailscale")


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))


def plain_code(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).upper()


def lan_addresses() -> list[str]:
    """From the interfaces, with the likeliest for a home network first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name.lower())), ipaddress.IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private, pair[1].packed[0] != 192))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def qr_rows(link: str) -> list[str]:
    """A row of ones and zeros for each row of squares."""
    if len(link.encode()) > _LONGEST_LINK:
        raise Denied(400, f"a link's limit is {_LONGEST_LINK} bytes")
    return ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]


def qr_text(link: str) -> str:
    """Black on white whatever the terminal's colours, two rows to a line."""
    rows = list(segno.make_qr(link).matrix_iter(border=2))
    rows.append(rows[-1])
    lines = (
        "".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    )
    return "\n".join(f"\x1b[30;107m{line}\x1b[0m" for line in lines)
