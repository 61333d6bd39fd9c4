"""The figures by which rules are compared. To add one, list it in `measures_of`."""

from collections.abc import Callable
from dataclasses import dataclass

from unodsl.names import seat_name
from unodsl.simulation.estimates import Estimate, Share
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


def measures_of(summary: Summary) -> list[Measure]:
    """The measures of a comparison. That of skill is read from `Column.skill`."""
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
    return [
        *found,
        *(_seat(seat) for seat in range(players)),
        Measure("blocked", "Blocked rounds", "blocked rounds", "%",
                "more rounds are blocked", "fewer rounds are blocked", Figures.blocked),
        Measure("truncated", f"{unit.capitalize()} cut off", f"{unit} cut off", "%",
                f"more {unit} are cut off", f"fewer {unit} are cut off", Figures.cut_off),
        Measure(SKILL, f"Skill: wins of one {SKILLED_BOT}", "skill", "%",
                f"skill matters more, as the {SKILLED_BOT} wins more often",
                f"luck matters more, as the {SKILLED_BOT} wins less often", skill_share),
    ]  # fmt: skip


def skill_share(figures: Figures) -> Share:
    """Among the games that somebody won, so that blocked games do not lower the skill."""
    return figures.of_bot(SKILLED_BOT)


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
