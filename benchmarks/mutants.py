"""Plants faults in the bundled variants, and counts how many each check catches.

    python benchmarks/mutants.py [SLIPS [TRAPS [SEED]]]

A slip changes what a rule does: another number or comparison, `and` for `or`, a lost `not`, `when`
or step. A trap adds a step to a rule that breaks down in one rare position. Each is drawn at random
from those that compile, and the variant's own tests are left out. Some slips change nothing in
play, and some traps cannot be reached, so no check can catch all.
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from unittest.mock import patch

from unodsl.compiler.library import Library
from unodsl.compiler.roots import compile_file
from unodsl.diagnostics import Report, Source, UnoError
from unodsl.difference import finding
from unodsl.difference.pairing import Pair
from unodsl.plugin.discovery import discover
from unodsl.syntax.nodes import read_yaml
from unodsl.syntax.writing import data_of, yaml_text
from unodsl.validation import playtest
from unodsl.validation.check import EFFORT, check_file

SLIPS = [
    (r"(?<![\w.])(\d+)\b", lambda found: str(int(found[1]) + 1)),
    (r" (>|<)= ", r" \1 "),
    (r" (>|<) ", r" \1= "),
    (" == ", " != "),
    (" != ", " == "),
    (" and ", " or "),
    (" or ", " and "),
    (r"\bnot ", ""),
    (r"(?m)^[^\n]*\n(?=[^\n])", ""),
    (r"\bnext\b", "previous"),
]
TRAPS = [
    ("count(turn.hand)", range(16, 26)),
    ("turn.score", range(400, 500)),
    ("round", range(30, 60)),
    ("count(draw_pile) + count(discard)", range(2, 8)),
    ("count(turn.hand where it.wild)", range(5, 7)),
    ("hand_points(turn)", range(300, 400)),
    ("count(next.hand where it is blue)", range(10, 14)),
]


def mutants(
    library: Library, sort: str, chance: random.Random
) -> Iterator[tuple[Source, Source, str]]:
    """Each with its original, and what was planted."""
    while True:
        name = chance.choice(library.names("variants"))
        data = data_of(read_yaml(library.named("variants", name)))
        data.pop("tests", None)
        original = Source(f"{name}.yaml", yaml_text(data), name)
        places = [
            (entry, key)
            for section in ("rules", "actions", "verbs", "functions", "cards")
            for entry in (data.get(section) or {}).values()
            for key in entry or ()
            if key in (("do", "effect") if sort == "trap" else ("when", "do", "effect", "value"))
        ]
        if not places:
            continue
        entry, key = chance.choice(places)
        if sort == "trap":
            quantity, values = chance.choice(TRAPS)
            planted = f"{quantity} == {chance.choice(values)}"
            entry[key] = f"if {planted} then turn scores 1 / (round - round)\n{entry[key]}"
        else:
            spots = [(f, new) for old, new in SLIPS for f in re.finditer(old, entry[key])]
            spots = [(f, new) for f, new in spots if entry[key].count('"', 0, f.start()) % 2 == 0]
            spots += [(re.match("(?s).*", entry[key]), "true")] * (key == "when")
            if not spots:
                continue
            found, new = chance.choice(spots)
            text = new(found) if callable(new) else found.expand(new)
            planted = f"{found[0].strip()!r} to {text.strip()!r} in {entry[key][:70]!r}"
            entry[key] = entry[key][: found.start()] + text + entry[key][found.end() :]
        mutant = Source(original.name, yaml_text(data), name)
        try:
            compile_file(library, mutant, (), Report())
        except UnoError:
            continue
        yield original, mutant, planted


def catches(library: Library, original: Source, mutant: Source) -> dict[str, bool]:
    def fails(effort: int) -> bool:
        found = check_file(library, mutant, effort=effort).diagnostics
        return any(each.severity == "error" for each in found)

    pair = Pair(*(compile_file(library, each, (), Report()) for each in (mutant, original)))
    # One difference is enough to know.
    with patch.object(finding, "MOST_DIFFERENCES", 1):
        differs = bool(finding.compare(pair).differences)
    with patch.object(playtest, "LAST_LOOK", 0):
        plain = fails(0)
        return {"validate": plain, "--thorough": plain or fails(EFFORT), "diff": differs}


def main(slips: int = 12, traps: int = 12, seed: int = 1) -> None:
    library = Library(discover())
    for sort, count in (("trap", traps), ("slip", slips)):
        caught = Counter[str]()
        planted = mutants(library, sort, random.Random(seed))
        for _, (original, mutant, what) in zip(range(count), planted, strict=False):
            results = catches(library, original, mutant)
            caught.update(name for name, is_caught in results.items() if is_caught)
            by = ", ".join(name for name, is_caught in results.items() if is_caught)
            print(f"  {mutant.name}: {what}: {by or 'not caught'}", flush=True)
        shares = (f"{name} {caught[name]}" for name in ("validate", "--thorough", "diff"))
        print(f"Of {count} {sort}s: {', '.join(shares)}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
