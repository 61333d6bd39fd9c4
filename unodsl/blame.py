"""Points at the line of a plugin's Python that raised, in place of a traceback."""

import sys
from pathlib import Path


def cause_of(error: BaseException) -> str:
    """An exception in a line, with the last place in the plugin's own code that it came through."""
    from traceback import walk_tb

    hosts = ("unodsl", "pluggy", *sys.stdlib_module_names)
    frames = [
        f"{Path(frame.f_code.co_filename).name}:{line}"
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "unodsl").partition(".")[0] not in hosts
    ]
    place = f" ({frames[-1]})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"
