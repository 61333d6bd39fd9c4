import random
import statistics
from collections import Counter

import pytest

from unodsl.simulation.estimates import (
    Share,
    critical_value,
    deviation_of,
    difference,
    grouped_mean,
    mean_of,
    percentile,
    student,
)

Z = critical_value()


def lengths(chance, count):
    """Skewed like the lengths of rounds: the mean is 40 and the deviation 20.002."""
    return [round(chance.gammavariate(4, 10)) for _ in range(count)]


def test_a_histogram_gives_the_figures_of_its_cases():
    cases = lengths(random.Random(1), 501)
    histogram = Counter(cases)
    assert mean_of(histogram).value == pytest.approx(statistics.mean(cases))
    assert deviation_of(histogram).value == pytest.approx(statistics.stdev(cases))
    assert percentile(histogram, 50) == statistics.median(cases)
    assert percentile(histogram, 100) == max(cases)


@pytest.mark.parametrize(("estimate", "truth"), [(mean_of, 40), (deviation_of, 20.002)])
def test_nineteen_intervals_in_twenty_hold_the_truth(estimate, truth):
    chance = random.Random(2)
    intervals = [estimate(Counter(lengths(chance, 400))).interval(Z) for _ in range(500)]
    assert 0.92 < statistics.mean(low <= truth <= high for low, high in intervals) < 0.975


@pytest.mark.parametrize(("wins", "trials"), [(81, 263), (1, 29), (0, 20), (20, 20)])
def test_a_share_lies_the_critical_distance_from_each_end_of_its_interval(wins, trials):
    share = wins / trials
    low, high = Share(share, trials).interval(Z)
    assert 0 <= low < high <= 1
    for end in (low, high):
        assert (share - end) ** 2 == pytest.approx(Z**2 * end * (1 - end) / trials)


def test_the_difference_of_two_means_has_the_error_of_both():
    first, second = mean_of({0: 50, 2: 50}), mean_of({3: 50, 5: 50})
    margin = 1.959964 * (2 / 99) ** 0.5
    assert difference(first, second, Z) == pytest.approx((3 - margin, 3 + margin))


@pytest.mark.parametrize(
    ("freedom", "quantile"), [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042)]
)
def test_few_cases_widen_an_interval_as_students_table_says(freedom, quantile):
    assert student(Z, freedom) == pytest.approx(quantile, rel=0.01)


def test_with_one_case_in_each_group_the_jackknife_gives_the_usual_error():
    cases = lengths(random.Random(3), 200)
    grouped = grouped_mean([1] * 200 + [0] * 9, cases + [0] * 9)
    assert grouped.error == pytest.approx(mean_of(Counter(cases)).error)


def test_a_paired_difference_has_the_error_of_the_differences():
    chance = random.Random(4)
    before = lengths(chance, 400)
    changes = [chance.choice([0, 0, 0, 1, -2]) for _ in before]
    after = [length + change for length, change in zip(before, changes, strict=True)]
    paired = difference(grouped_mean([1] * 400, before), grouped_mean([1] * 400, after), Z)
    assert paired == pytest.approx(grouped_mean([1] * 400, changes).interval(Z))
