"""Trains one of the three tables of `expert` further, and rewrites it in bots/expert.json.

    python benchmarks/expert.py duel|crowd|team [STEPS [RATE]]

It learns as `uno train` does, but from many rules and with no cues, so that it plays them all. It
needs NumPy and the native back end. `strength.py` measures the result.
"""

import os
import sys
from functools import cache

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import unodsl
from unodsl.bots.learnt import Learnt
from unodsl.bots.styles import EXPERT_FILE, STYLES
from unodsl.simulation import native
from unodsl.training.course import humbled
from unodsl.training.learner import Learner
from unodsl.training.notes import LEARNER, Lesson
from unodsl.training.practice import Pace, practise

SEED = 1_000_000
STEPS, OPTIONS, RATE = 8000, 8000, 0.012
MIXED = "classic+seven-zero+discard-all-card+swap-hands-card"
SHOWING = "classic+open-hands"
OTHERS = (
    *("official", "modern", "flip", "attack", "all-wild", "dice", "spin", "dare"),
    *("wild-jackpot", "roboto", "h2o", "super-mario", MIXED, SHOWING),
)
# Each is how often it comes, the rules, the other seats, and whether it is of whole matches.
LESSONS = {
    "duel": [
        (10, "classic", ["random"], False),
        (12, "classic", ["traditional"], False),
        (4, "classic", ["expert"], False),
        (5, "classic", ["traditional"], True),
        (10, "no-mercy", ["random"], False),
        *((1, terms, ["random"], False) for terms in OTHERS),
    ],
    "crowd": [
        (140, "classic", ["random"] * 3, False),
        (2, "classic", ["traditional"] * 3, False),
        (1, "classic", ["casual"] * 2, False),
        (1, "classic", ["random"] * 5, False),
        (4, "classic", ["traditional"] * 3, True),
        (6, "no-mercy", ["random"] * 3, False),
        (2, "roboto", ["random"] * 3, False),
        (1, "spin", ["random"] * 3, False),
        *((1, terms, ["random"] * 3, False) for terms in OTHERS if terms != "dice"),
    ],
    "team": [
        (12, "classic+partners", ["traditional", LEARNER, "traditional"], False),
        (2, "classic+partners", ["random", LEARNER, "random"], False),
        (2, "classic+partners", ["casual", LEARNER, "casual"], True),
        (1, "classic+partners", ["casual", "casual", "casual"], False),
        (1, "classic+partners", ["casual", LEARNER] * 2 + ["casual"], False),
        *(
            (1, f"{terms}+partners", ["casual", LEARNER, "casual"], False)
            for terms in ("official", "flip", SHOWING)
        ),
    ],
}


@cache
def prepared(terms: str) -> native.NativeRunner:
    ruleset, *variants = terms.split("+")
    return native.prepare(unodsl.load(ruleset, use=variants), ["expert"])


def lessons_of(name: str) -> list[Lesson]:
    """Each is spread evenly over the list."""
    placed = []
    for number, (times, terms, others, matches) in enumerate(LESSONS[name]):
        lesson = Lesson(prepared(terms).rules, prepared(terms), (LEARNER, *others), matches)
        placed += [((n + number / len(LESSONS[name])) / times, lesson) for n in range(times)]
    return [lesson for _, lesson in sorted(placed, key=lambda pair: pair[0])]


def train(name: str, steps: int = STEPS, rate: float = RATE) -> None:
    tables = Learnt.parse(EXPERT_FILE.read_text(encoding="utf-8")).tables
    start = humbled(tables.get(name, tables["crowd"]))
    learner, rounds = Learner(start, (), len(LESSONS[name]), SEED), 0

    def seat(weights):
        return STYLES["expert"]._replace(**{name: weights})

    course = practise(learner, lessons_of(name), seat, Pace(steps, OPTIONS, rate), SEED + steps)
    for step, played in enumerate(course, 1):
        rounds += played
        if step % max(steps // 10, 1) == 0:
            print(f"step {step:,}: {rounds:,} rounds", flush=True)
    tables = Learnt.parse(EXPERT_FILE.read_text(encoding="utf-8")).tables
    EXPERT_FILE.write_text(Learnt({**tables, name: learner.table()}).text(), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3, 4) or sys.argv[1] not in LESSONS:
        sys.exit(__doc__)
    train(
        sys.argv[1], *(read(text) for read, text in zip((int, float), sys.argv[2:], strict=False))
    )
