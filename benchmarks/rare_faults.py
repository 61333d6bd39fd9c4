"""Runs `--thorough` on each case of tests/search/rare-faults.txt, or on the bundled files.

python benchmarks/rare_faults.py [bundled] [EFFORT]
"""

import re
import sys
import time
from pathlib import Path

from unodsl.compiler.library import Library
from unodsl.diagnostics import Source
from unodsl.plugin.discovery import discover
from unodsl.validation.check import EFFORT, check_file

CASES = Path(__file__).parent.parent / "tests" / "search" / "rare-faults.txt"


def main(arguments: list[str]) -> None:
    library = Library(discover())
    effort = int(next(filter(str.isdecimal, arguments), EFFORT))
    found = re.findall(r"(?ms)^--- # (\S+): (\S+)\n(.*?)(?=^---|\Z)", CASES.read_text("utf-8"))
    cases = [(Source(name, text, name), code) for name, code, text in found]
    if "bundled" in arguments:
        sorts = ("rulesets", "variants")
        cases = [(library.named(s, name), "sound") for s in sorts for name in library.names(s)]
    right = 0
    for source, code in cases:
        start = time.process_time()
        verdict = check_file(library, source, effort=effort, tests=False)
        codes = [each.code for each in verdict.diagnostics if each.severity == "error"] or ["sound"]
        right += codes[0] == code
        wrong = "" if codes[0] == code else f"  (should be {code})"
        print(
            f"{source.name:<48}{time.process_time() - start:6.1f} s  {codes[0]}{wrong}", flush=True
        )
    print(f"{right} of {len(cases)} are right")


if __name__ == "__main__":
    main(sys.argv[1:])
