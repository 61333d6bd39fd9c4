"""Compares several runs with the first, and tells which differences are significant."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from unodsl.bots.catalog import line_up
from unodsl.bots.learnt import Learnt
from unodsl.engine.game import Rules
from unodsl.names import identifier
from unodsl.program.model import Program
from unodsl.rulebook.bookkeeping import bookkeeping_rules
from unodsl.simulation import estimates
from unodsl.simulation.estimates import Estimate
from unodsl.simulation.measures import (
    SKILL,
    SKILLED_BOT,
    UNSKILLED_BOT,
    Measure,
    measures_of,
    skill_share,
)
from unodsl.simulation.run import Games
from unodsl.simulation.summary import Result, Summary, share_data
from unodsl.simulation.titles import Term, as_title, card_title, distinct

# With fewer games, the normal approximation finds too many differences significant.
FEWEST_GAMES = 100
# Runs that agree in all of these have played the same games.
_RECORD = ("plays", "points", "largest_hand", "largest_debt", "wins_by_seat", "wins_by_bot")


@dataclass(frozen=True, eq=False)
class Column:
    """One contender's run. `skill` is a second run, of one skilled bot among unskilled ones.

    `terms` are the parts of its label. One that `is_titled` is for a page, and names no file.
    """

    label: str
    result: Result
    skill: Result | None = None
    bookkeeping: frozenset[str] = frozenset()
    program: Program | None = None
    terms: tuple[Term, ...] = ()
    is_titled: bool = False
    _estimates: dict[str, Estimate] = field(default_factory=dict, init=False)

    @property
    def summary(self) -> Summary:
        return self.result.summary

    def card_name(self, kind: str) -> str:
        return card_title(self.program, kind) if self.is_titled else kind

    def question_name(self, question: str) -> str:
        """On a page, what asks it goes by its title, or unnamed if it is no card or rule."""
        parts = re.fullmatch(r"(“.*”) \((.*)\)", question, re.DOTALL)
        if not (parts and self.is_titled and self.program):
            return question
        asked, owner = parts[1], identifier(parts[2])
        if any(card.kind == owner for card in self.program.faces):
            return f"{asked} ({self.card_name(owner)})"
        if any(identifier(rule.name) == owner for rule in self.program.rules):
            return f"{asked} ({as_title(owner)})"
        return asked

    @property
    def trained(self) -> set[str]:
        return {bot for run in (self.result, self.skill) if run for bot in run.figures.trained}

    def bot_name(self, bot: str) -> str:
        return "trained" if self.is_titled and bot in self.trained else bot

    def source(self, measure: Measure) -> Result | None:
        return self.skill if measure.key == SKILL else self.result

    def estimate(self, measure: Measure) -> Estimate | None:
        if measure.key not in self._estimates and (source := self.source(measure)):
            self._estimates[measure.key] = measure.of(source.figures)
        return self._estimates.get(measure.key)


class Difference(NamedTuple):
    measure: Measure
    before: float
    after: float
    low: float
    high: float
    real: bool


@dataclass(frozen=True)
class Comparison:
    """The intervals of the differences hold all together with 95% confidence (Bonferroni), so
    when the rules are in truth alike, at most one comparison in twenty calls anything real."""

    columns: Sequence[Column]
    interrupted: bool = False

    @cached_property
    def measures(self) -> list[Measure]:
        first = self.columns[0]
        skilled = [column.skill.figures.bots[0] for column in self.columns if column.skill]
        found = measures_of(first.summary, self.is_one_size, skilled)
        return [measure for measure in found if first.source(measure)]

    @property
    def is_one_size(self) -> bool:
        return len({column.summary["players"] for column in self.columns}) == 1

    def titled(self) -> "Comparison":
        terms = [tuple(term.title or term for term in column.terms) for column in self.columns]
        titles = distinct(
            [
                ", ".join(term.text for term in own) or column.label
                for own, column in zip(terms, self.columns, strict=True)
            ]
        )
        columns = [
            replace(column, label=title, terms=own, is_titled=True)
            for column, title, own in zip(self.columns, titles, terms, strict=True)
        ]
        return replace(self, columns=columns)

    @property
    def tests(self) -> int:
        return max(1, len(self.measures) * (len(self.columns) - 1))

    def differences(self, column: Column) -> list[Difference]:
        return self._differences[column]

    @cached_property
    def _differences(self) -> dict[Column, list[Difference]]:
        return {column: list(self._against_first(column)) for column in self.columns}

    def _against_first(self, column: Column) -> Iterator[Difference]:
        first, errors = self.columns[0], estimates.critical_value(self.tests)
        for measure in self.measures:
            before, after = first.estimate(measure), column.estimate(measure)
            if before and after:
                low, high = estimates.difference(before, after, errors)
                runs = filter(None, (first.source(measure), column.source(measure)))
                enough = min(run.figures.games for run in runs) >= FEWEST_GAMES
                real = enough and (low > 0 or high < 0)
                yield Difference(measure, before.value, after.value, low, high, real)

    def really_different(self, column: Column) -> set[str]:
        """The keys of the measures in which this column differs significantly from the first."""
        return {each.measure.key for each in self.differences(column) if each.real}

    def is_identical(self, column: Column) -> bool:
        """Whether its runs went just as the first column's did."""
        first = self.columns[0]
        runs = ((first.result, column.result), (first.skill, column.skill))
        return all(a.summary[k] == b.summary[k] for a, b in runs if a and b for k in _RECORD)

    def as_data(self) -> Summary:
        return {
            "interrupted": self.interrupted,
            "results": [self._data(column) for column in self.columns],
        }

    def _data(self, column: Column) -> Summary:
        differences = [] if column is self.columns[0] else self.differences(column)
        return {
            "label": column.label,
            **column.summary,
            **({"skill": _skill_data(column.skill)} if column.skill else {}),
            "differences": {
                each.measure.key: {
                    "change": round(each.after - each.before, 6),
                    "low": round(each.low, 6),
                    "high": round(each.high, 6),
                    "real": each.real,
                }
                for each in differences
            },
        }


def _skill_data(skill: Result) -> Summary:
    about = {"bot": skill.figures.bots[0], "guessed": skill.summary["guessed"]}
    return share_data(skill_share(skill.figures)) | about


class Entrant(NamedTuple):
    """What one column is to play."""

    label: str
    rules: Rules
    games: Games
    terms: tuple[Term, ...] = ()


def compare(
    entrants: Sequence[Entrant],
    play: Callable[[str, Rules, Games], Result],
    *,
    skill: bool,
    trained: Mapping[str, str] | None = None,
) -> Comparison:
    """Skill is measured last, as it is the slowest, and Ctrl-C keeps what there is by then.

    It is that of the first of the `trained` bots that fits a column's rules, or else of `expert`.
    """
    columns: list[Column] = []
    try:
        for label, rules, games, terms in entrants:
            result, notes = play(label, rules, games), bookkeeping_rules(rules.program)
            columns.append(Column(label, result, None, notes, rules.program, terms))
            _stop_if_interrupted(result)
        for place, (label, rules, games, _) in enumerate(entrants if skill else ()):
            result, skilled = columns[place].result, _for_skill(games, rules, trained or {})
            if skilled.bots != games.bots:
                result = play(f"{label}, for skill", rules, skilled)
            columns[place] = replace(columns[place], skill=result)
            _stop_if_interrupted(result)
    except KeyboardInterrupt:
        if not columns:
            raise
        return Comparison(columns, interrupted=True)
    return Comparison(columns)


def _stop_if_interrupted(result: Result) -> None:
    if result.summary["interrupted"]:
        raise KeyboardInterrupt


def _for_skill(games: Games, rules: Rules, trained: Mapping[str, str]) -> Games:
    fitting = (
        name for name, data in trained.items() if not Learnt.parse(data).misfit(rules.program)
    )
    bots = line_up([next(fitting, SKILLED_BOT), UNSKILLED_BOT], games.players, trained)
    used = {name: data for name, data in trained.items() if name in bots}
    return replace(games, bots=bots, trained=used, cards=False)
