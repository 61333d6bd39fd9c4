"""Ways to answer a debt with another draw card."""

from collections.abc import Callable
from pathlib import Path

import unodsl


@unodsl.hookimpl
def register_variants(register: Callable[..., None]) -> None:
    for name in ("stack-draw-two", "stack-draw-four", "stack-four-on-two", "stack-two-on-four"):
        register(name, Path(__file__).with_name(f"{name}.yaml"))
