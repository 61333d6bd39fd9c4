"""Times `uno validate` against Python importing the four libraries that it is built on.

    python benchmarks/validate.py

Each figure is the least CPU time of several runs, taken in turn so that a busy machine slows all
alike. Bytecode is cached first, as installing does. The last lines show how time and memory grow
with the size of a file.
"""

import os
import sys
import tempfile
from pathlib import Path
from subprocess import DEVNULL, Popen

ROOT = Path(__file__).parent.parent
RUNS = 5
VALIDATE = ["-m", "unodsl", "validate"]
COMMANDS = {
    "import lark, yaml, pluggy, typer": ["-c", "import lark, yaml, pluggy, typer"],
    "validate classic.yaml --playouts 0": [*VALIDATE, "rulesets/classic.yaml", "--playouts", "0"],
    "validate classic.yaml": [*VALIDATE, "rulesets/classic.yaml"],
    "validate a file of one rule": [*VALIDATE, "benchmarks/one-rule.yaml"],
}
THOROUGH = [*VALIDATE, "benchmarks/one-rule.yaml", "--thorough"]
PIECE = """\
variables: v{n}: {{per: seat}}
functions: f{n}: {{phrase: f{n}(player), value: player.v{n} + count(player.hand)}}
verbs: step{n}: {{phrase: (player) steps{n}, do: player.v{n} += 1}}
rules: r{n}: {{after: play, when: card is 7 and f{n}(player) > {n}, do: player steps{n}}}
"""


def measure(arguments: list[str], scratch: str) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    env = {**os.environ, "PYTHONPYCACHEPREFIX": scratch, "PYTHONDONTWRITEBYTECODE": ""}
    env["XDG_CACHE_HOME"] = scratch
    process = Popen([sys.executable, *arguments], cwd=ROOT, env=env, stdout=DEVNULL)
    # This counts a compiler that it has run, too.
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(arguments)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def rule_file(size: int) -> str:
    """About `size` bytes of variables, functions, verbs and rules."""
    sections: dict[str, list[str]] = {}
    n = 0
    while size > 0:
        n += 1
        for line in PIECE.format(n=n).splitlines():
            section, _, entry = line.partition(": ")
            sections.setdefault(section, []).append(f"  {entry}\n")
            size -= len(sections[section][-1])
    return "extends: classic\n" + "".join(f"{k}:\n{''.join(v)}" for k, v in sections.items())


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        runs = [[measure(c, scratch)[0] for c in COMMANDS.values()] for _ in range(RUNS + 1)][1:]
        best = [min(times) for times in zip(*runs, strict=True)]
        for name, seconds in zip(COMMANDS, best, strict=True):
            print(f"{name:<38}{seconds:6.3f} s {seconds / best[0]:5.2f} x")
        seconds = measure(THOROUGH, scratch)[0]
        print(f"{'the same with --thorough':<38}{seconds:6.3f} s {seconds / best[-1]:5.2f} x that")
        largest = max(path.stat().st_size for path in (ROOT / "rulesets").rglob("*.yaml"))
        path = Path(scratch, "large.yaml")
        for times in (1, 5):
            path.write_text(rule_file(times * largest), encoding="utf-8")
            for flags in (["--playouts", "0"], []):
                seconds, megabytes = measure([*VALIDATE, str(path), *flags], scratch)
                name = f"{path.stat().st_size // 1000} kB {' '.join(flags)}"
                print(f"{name:<38}{seconds:6.3f} s {megabytes:5.0f} MB")


if __name__ == "__main__":
    main()
