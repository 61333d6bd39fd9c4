"""A learner working through its lessons, step by step."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from unodsl.bots.network import Style, Weights
from unodsl.program import rng
from unodsl.training.learner import Learner, Slope
from unodsl.training.notes import Lesson, Notebook

# A step takes this many samples, whatever the cores, so that they never change the result.
SAMPLES = 2
_CALIBRATION_ROWS = 40_000


class Pace(NamedTuple):
    """The `steps`, the options noted in each sample, and the rate at its height."""

    steps: int
    options: int
    rate: float


def practise(
    learner: Learner,
    lessons: Sequence[Lesson],
    seat: Callable[[Weights], Style],
    pace: Pace,
    seed: int,
    jobs: int = 1,
) -> Iterator[int]:
    """Takes the lessons in turn, and yields the rounds that each step played.

    `seat` makes a whole bot of the weights that are being learnt. The same lesson may be listed
    several times, and the learner was made for as many as differ.
    """
    distinct = list(dict.fromkeys(lessons))
    books = [Notebook(len(learner.names), pace.options) for _ in range(SAMPLES)]
    weights = learner.weights()
    first = (books[0].sample(each, seat(weights), weights, rng.derive(seed, 0)) for each in lessons)
    inputs = [s.inputs[: _CALIBRATION_ROWS // len(lessons)].copy() for s in first if s]
    if not inputs:
        return
    learner.calibrate(np.vstack(inputs))

    def study(number: int) -> tuple[int, tuple[Slope, Slope]] | None:
        lesson, book = lessons[number % len(lessons)], books[number % SAMPLES]
        sample = book.sample(lesson, seat(weights), weights, rng.derive(seed, 1 + number))
        return sample and (sample.rounds, learner.slopes(sample, distinct.index(lesson)))

    with ThreadPoolExecutor(min(jobs, SAMPLES)) as pool:
        each = pool.map if jobs > 1 else map
        for step in range(pace.steps):
            weights = learner.weights()
            found = list(filter(None, each(study, range(step * SAMPLES, (step + 1) * SAMPLES))))
            # The bot waits while the critic learns, and both slow down towards the end.
            fading, waking = 1 - step / pace.steps, min(step / min(pace.steps / 10, 150), 1) ** 2
            if found:
                learner.learn([s for _, s in found], pace.rate * fading * waking, fading + 0.1)
            yield sum(rounds for rounds, _ in found)
