"""The scoring modes."""

from collections.abc import Callable
from pathlib import Path

import unodsl


@unodsl.hookimpl
def register_variants(register: Callable[..., None]) -> None:
    for name in ("winner-takes-all", "lowest-total", "knockout", "rounds-won"):
        register(name, Path(__file__).with_name(f"{name}.yaml"))
