"""Builds and runs baseline/classic.c, and checks unodsl's figures against it."""

import json
import math
import os
import shlex
import subprocess
from pathlib import Path
from typing import Any, NamedTuple

SOURCE = Path(__file__).parent / "baseline" / "classic.c"


class HandWired:
    def __init__(self, folder: Path) -> None:
        self.program = folder / "classic"
        compiler = shlex.split(os.environ.get("CC", "cc"))
        subprocess.run([*compiler, "-O3", "-march=native", SOURCE, "-o", self.program], check=True)

    def play(self, players: int, rounds: int, seed: int = 1) -> dict[str, Any]:
        command = [str(part) for part in (self.program, players, rounds, seed)]
        return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


class Gap(NamedTuple):
    """`errors` is the difference in standard errors of that difference."""

    figure: str
    ours: float
    theirs: float
    errors: float


def gaps(ours: dict[str, Any], theirs: dict[str, Any]) -> list[Gap]:
    """Compares each figure. classic.c reports no standard deviation, so ours is used for both."""
    scale = math.sqrt(1 / ours["rounds"] + 1 / theirs["rounds"])
    figures = [
        (name, ours[f"mean_{name}"], theirs[f"mean_{name}"], ours[name]["sd"])
        for name in ("plays", "points")
    ]
    for seat, wins in enumerate(theirs["wins_by_seat"]):
        share = wins / theirs["rounds"]
        ours_share = ours["wins_by_seat"][seat] / ours["rounds"]
        figures.append((f"p{seat + 1} wins", ours_share, share, math.sqrt(share * (1 - share))))
    return [Gap(name, a, b, (a - b) / (sd * scale)) for name, a, b, sd in figures]
