"""The figures by which rules are compared. To add one, list it in `measures_of`."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from unodsl.names import seat_name
from unodsl.simulation.estimates import Estimate, Mean, Share
from unodsl.simulation.figures import Figures
from unodsl.simulation.summary import Summary, unit_of

SKILLED_BOT, UNSKILLED_BOT = "expert", "random"
SKILL = "skill"


@dataclass(frozen=True)
class Measure:
    """`topic`, `more` and `less` go into sentences, and `unit` is `%` for a share."""

    key: str
    title: str
    topic: str
    unit: str
    more: str
    less: str
    of: Callable[[Figures], Estimate]

    def shown(self, value: float) -> str:
        if self.unit != "%":
            return f"{value:,.2f}"
        return f"{100 * value:.{2 if 0 < abs(value) < 0.01 else 1}f}%"


def measures_of(summary: Summary, one_size: bool, skilled: Collection[str]) -> list[Measure]:
    """The measures of a comparison. That of skill is read from `Column.skill`.

    Unless all the tables are of `one_size`, a share of the wins is set against an even share.
    """
    expert = SKILLED_BOT if set(skilled) <= {SKILLED_BOT} else "skilled bot"
    players, unit = summary["players"], unit_of(summary)
    found = [
        Measure("plays", "Cards played in a round", "length", "cards",
                "rounds are longer", "rounds are shorter", _of("plays")),
        Measure("plays_sd", "Spread of cards played (sd)", "spread of length", "cards",
                "the length of rounds varies more", "the length of rounds varies less",
                Figures.spread_of_plays),
        Measure("points", "Points left in hands", "points", "points",
                "more is left in hands", "less is left in hands", _of("points")),
        Measure("largest_hand", "Largest hand in a round", "largest hand", "cards",
                "the largest hand is bigger", "the largest hand is smaller", _of("largest_hand")),
        Measure("largest_debt", "Largest debt in a round", "largest debt", "cards",
                "the largest debt is bigger", "the largest debt is smaller", _of("largest_debt")),
    ]  # fmt: skip
    if unit == "matches":
        found += [
            Measure("match_rounds", "Rounds in a match", "length of matches", "rounds",
                    "matches are longer", "matches are shorter", Figures.match_rounds),
        ]  # fmt: skip
    seats = [_seat(seat) for seat in range(players if one_size else 1)]
    skill = Measure(SKILL, f"Skill: wins of one {expert}", "skill", "%",
                    f"skill matters more, as the {expert} wins more often",
                    f"luck matters more, as the {expert} wins less often", skill_share)  # fmt: skip
    return [
        *found,
        *(seats if one_size else map(_against_even, seats)),
        Measure("blocked", "Blocked rounds", "blocked rounds", "%",
                "more rounds are blocked", "fewer rounds are blocked", Figures.blocked),
        Measure("truncated", f"{unit.capitalize()} cut off", f"{unit} cut off", "%",
                f"more {unit} are cut off", f"fewer {unit} are cut off", Figures.cut_off),
        skill if one_size else _against_even(skill),
    ]  # fmt: skip


def skill_share(figures: Figures) -> Share:
    """Among the games that somebody won, so that blocked games do not lower the skill."""
    return figures.of_bot(figures.bots[0])


def _against_even(measure: Measure) -> Measure:
    def of(figures: Figures) -> Mean:
        share, players = measure.of(figures), len(figures.bots)
        low, high = share.interval(1)
        return Mean(share.value * players, (high - low) / 2 * players, share.freedom, share.shifts)

    return replace(measure, title=f"{measure.title} ÷ even", unit="times an even share", of=of)


def _of(figure: str) -> Callable[[Figures], Estimate]:
    return lambda figures: figures.mean(figure)


def _seat(seat: int) -> Measure:
    name = seat_name(seat)
    return Measure(
        f"wins_{name}",
        f"Wins of {name}",
        f"wins of {name}",
        "%",
        f"seat {name} wins more often",
        f"seat {name} wins less often",
        lambda figures: figures.of_seat(seat),
    )
