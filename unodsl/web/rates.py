"""How often a client may do something."""

import ipaddress
import time
from contextlib import suppress


class Allowance:
    """Up to `most` at once, and `rate` more each second."""

    __slots__ = ("_at", "_left", "_most", "_rate")

    def __init__(self, most: int, rate: float) -> None:
        self._most, self._rate = most, rate
        self._left, self._at = float(most), time.monotonic()

    @property
    def left(self) -> float:
        now = time.monotonic()
        self._left, self._at = min(self._left + (now - self._at) * self._rate, self._most), now
        return self._left

    @property
    def is_whole(self) -> bool:
        return self.left >= self._most

    def spend(self, cost: float = 1) -> bool:
        if self.left < cost:
            return False
        self._left -= cost
        return True


class Allowances:
    """One for each client address. The whole network of an IPv6 client counts as one."""

    def __init__(self, most: int, rate: float) -> None:
        self._terms = most, rate
        self._by_address: dict[str, Allowance] = {}

    def of(self, address: str) -> Allowance:
        with suppress(ValueError):
            six = ipaddress.IPv6Address(address)
            address = str(six.ipv4_mapped or int(six) >> 64)
        return self._by_address.setdefault(address, Allowance(*self._terms))

    def tidy(self) -> None:
        self._by_address = {
            key: each for key, each in self._by_address.items() if not each.is_whole
        }
