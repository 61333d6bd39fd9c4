"""Which cards may start a round."""

from collections.abc import Callable
from pathlib import Path

import unodsl


@unodsl.hookimpl
def register_variants(register: Callable[..., None]) -> None:
    for name in ("wild-start-redraw", "number-start"):
        register(name, Path(__file__).with_name(f"{name}.yaml"))
