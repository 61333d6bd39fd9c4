"""Times the help that an editor gets, against `unodsl.load` of the same file in this process.

    python benchmarks/authoring.py

A keystroke changes a line of code, so that the text is one that was never seen, and its
diagnostics are then worked out. A `typo` leaves that line faulty, which adds the search for a fix.
A completion follows a keystroke whose diagnostics are still to come. Figures are in CPU time.
"""

import argparse
import gc
import re
import tempfile
from itertools import count, cycle
from pathlib import Path

from timing import Stopwatch, repeated

import unodsl
from unodsl.authoring.completion import complete
from unodsl.authoring.workspace import Workspace
from unodsl.plugin.discovery import discover

ROOT = Path(__file__).parent.parent
BEGINNINGS = ("", "the next player ", "next takes ", "if card is ", "skip the player with the ")


def ratios(path: Path, loaded: Path, stopwatch: Stopwatch) -> dict[str, float]:
    text, files, numbers = path.read_text(encoding="utf-8"), Workspace(discover()), count()
    line = list(re.finditer(r"^ +do: (\w.*)$", text, re.MULTILINE))[-1]
    before, after = text[: line.start(1)], text[line.end() :]
    beginnings = cycle(BEGINNINGS)

    def keystroke(code: str, *, is_faulty: bool) -> None:
        files.edit(path, f"{before}{code}; let n{next(numbers)} = 1{after}")
        errors = [found for found in files.draft(path).diagnostics if found.severity == "error"]
        assert bool(errors) == is_faulty, errors

    def completion() -> None:
        typed = before + next(beginnings)
        files.edit(path, typed + after)
        assert complete(files.recent_draft(path, len(typed)), typed + after, len(typed)).suggestions

    rates = stopwatch.rates(
        {
            "load": repeated(lambda: unodsl.load(loaded)),
            "keystroke": repeated(lambda: keystroke(line[1], is_faulty=False)),
            "typo": repeated(lambda: keystroke("next tkes 1", is_faulty=True)),
            "completion": repeated(completion),
        }
    )
    load = rates.pop("load")
    return {"load, ms": 1000 / load} | {name: load / rate for name, rate in rates.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seconds", type=float, default=0.8)
    parser.add_argument("--tries", type=int, default=3)
    arguments = parser.parse_args()
    # As the `uno` command has it.
    gc.set_threshold(100_000)
    by_size = sorted((ROOT / "rulesets").glob("*.yaml"), key=lambda path: path.stat().st_size)
    base, edition = by_size[-1], by_size[-2]
    with tempfile.TemporaryDirectory() as scratch:
        # The base has no cards, so it is loaded as it is checked: under those of `classic`.
        on_base = Path(scratch, "classic.yaml")
        classic = (ROOT / "rulesets" / "classic.yaml").read_text(encoding="utf-8")
        on_base.write_text(classic.replace("extends: base", f"extends: {base}"), encoding="utf-8")
        small = ROOT / "unodsl" / "cli" / "commands" / "new.yaml"
        for path, loaded in ((small, small), (edition, edition), (base, on_base)):
            found = ratios(path.resolve(), loaded, Stopwatch(arguments.seconds, arguments.tries))
            figures = "   ".join(f"{name} {value:.2f}" for name, value in found.items())
            print(f"{path.name:<12}{path.stat().st_size / 1000:3.0f} kB   {figures}")


if __name__ == "__main__":
    main()
