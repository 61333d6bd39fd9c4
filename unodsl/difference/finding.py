"""Searches for the differences, shrinks each, and keeps those that are distinct."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice

from unodsl.diagnostics import Span
from unodsl.difference import fixtures
from unodsl.difference.lockstep import Lockstep, Parting
from unodsl.difference.outcomes import (
    Outcome,
    differing,
    expectation,
    in_words,
    outcome_of,
    table_of,
)
from unodsl.difference.pairing import Pair
from unodsl.engine.faults import RuleFault
from unodsl.engine.game import Rules
from unodsl.engine.referee import Referee, procedure_of
from unodsl.engine.refusals import IllegalAction, Refused
from unodsl.names import seat_name
from unodsl.program.plan import Mode
from unodsl.scenarios.runner import passes
from unodsl.scenarios.variables import SEATING_ORDER
from unodsl.search.cases import (
    Case,
    Trial,
    as_fields,
    attempt,
    cards_in,
    cases_for,
    reworded,
    shrunk,
    with_used_pins,
)
from unodsl.search.climbing import Search
from unodsl.search.probes import Point, Unit, unit_of
from unodsl.search.table import Node

EFFORT, MOST_DIFFERENCES = 100_000, 20
_TRIALS, _TRIES, _MOST_TRIES, _SEEDS, _FEWEST_CARDS = 250, 2, 120, 30, 16


@dataclass
class Difference:
    """`case` is the position with its steps. `test` passes under the new rules and fails under the
    old; there is none if the new rules break down."""

    title: str
    new: str
    old: str
    case: Case | None
    test: Case | None
    causes: list[tuple[str, Span]] = field(default_factory=list)

    @property
    def size(self) -> int:
        case = self.case or {}
        return cards_in(case) + 3 * (len(case.get("steps", ())) + len(case.get("given", ())))


@dataclass
class Comparison:
    """The differences, and how hard they were looked for."""

    differences: list[Difference] = field(default_factory=list)
    actions: int = 0
    rounds: int = 0
    tables: tuple[int, ...] = ()
    changed: int = 0
    unreached: list[Point] = field(default_factory=list)
    is_cut_short: bool = False


def compare(pair: Pair, effort: int = EFFORT) -> Comparison:
    return _Finder(pair, effort).run()


class _Finder:
    def __init__(self, pair: Pair, effort: int) -> None:
        self.pair, self.effort = pair, effort
        self.found: dict[object, Difference] = {}
        self.tries = Counter[object]()
        # For each changed entry, the aspects in which it is known to make a difference.
        self.explained: dict[Unit, set[str]] = {}
        self.table = Lockstep(pair)
        self.search = Search(self.table, effort, self._parted)

    def run(self) -> Comparison:
        pair, table = self.pair, self.table
        for title, new, old, tests in (*fixtures.tables(pair), *fixtures.decks(pair)):
            test = next(filter(self._tells_apart, tests), None)
            self.found[title] = Difference(title, new, old, None, test)
        for case in islice(fixtures.new_cards(pair), MOST_DIFFERENCES // 2):
            self._add_new_card(case)
        result = Comparison(changed=len(pair.changed))
        if table.sizes and len(pair.new.deck) >= _FEWEST_CARDS:
            for case, wanted in fixtures.at_rest(pair, table.sizes):
                if aspects := self._aspects(case, wanted):
                    self._add(case, aspects)
            self.search.effort = 0 if self._has_enough() else self.effort
            self.search.run()
            result.actions, result.rounds, result.tables = table.spent, table.rounds, table.sizes
            for side, reached in zip(table.sides, table.reached, strict=True):
                side.probes.hits |= reached
            dealt = {card.kind for side in table.sides for card in side.rules.deck}
            missed = (
                point
                for side in table.sides
                for point in side.probes.unreached()
                if point.unit[0] != "cards" or point.unit[1] in dealt
            )
            result.unreached = list({(p.what, str(p.span)): p for p in missed}.values())
        causes = [key for key in self.found if isinstance(key, frozenset)]
        result.differences = [
            difference
            for key, difference in self.found.items()
            # Several causes together are no news if each has been shown by itself.
            if not (
                isinstance(key, frozenset) and key <= set().union(*(c for c in causes if c < key))
            )
        ]
        result.is_cut_short = self._has_enough()
        return result

    def _has_enough(self) -> bool:
        return len(self.found) >= MOST_DIFFERENCES or self.tries.total() >= _MOST_TRIES

    def _parted(self, node: Node) -> None:
        parting: Parting = node.trouble
        move = parting.move or node.move
        key = move and move[1].word, parting.aspects[0], parting.units
        is_known = parting.units and all(
            parting.aspects[0] in self.explained.get(unit, ()) for unit in parting.units
        )
        if self.tries[key] >= (1 if is_known else _TRIES + 1) or (is_known and len(key[2]) > 1):
            return
        self.tries[key] += 1
        last = self.table.verified(node)
        if last and last.trouble:
            for case, aspects in islice(self._cases(last, last.trouble), 1):
                keep = self.pair.unlike_chance
                small = shrunk(case, lambda less: bool(self._aspects(less, aspects)), _TRIALS, keep)  # noqa: B023
                if self._add(small, aspects) or self._add(case, aspects):
                    self.tries[key] += 1
                    for unit in self._causes(small):
                        self.explained.setdefault(unit, set()).add(parting.aspects[0])
        if self._has_enough():
            self.search.effort = 0

    def _cases(self, last: Node, parting: Parting) -> Iterator[tuple[Case, list[str]]]:
        more = [f"{seat_name(parting.move[0])} {parting.move[1]}"] if parting.move else []
        steps = [reworded(step, self.pair.to_new) for step in more]
        for case in cases_for(self.table, last, *steps, with_move=not more):
            rolls = {k: v for k, v in case["rolls"].items() if k not in self.pair.other_odds}
            if rolls == case["rolls"] and (aspects := self._aspects(case, None)):
                yield case, aspects
            # Other odds, or other rolls of one name, show only in what a seed gives.
            for seed in range(_SEEDS if rolls != case["rolls"] else 3 * bool(rolls)):
                seeded = {**case, "rolls": {}}
                if "deal" in case:
                    seeded["deal"] = {**case["deal"], "generator": str(seed + 1)}
                elif seed:
                    seeded["seed"] = str(seed)
                found = self._aspects(seeded, None)
                if "odds" in parting.aspects or set(found).intersection(parting.aspects):
                    yield from [(seeded, found)] * bool(found)

    def _trials(
        self, case: Case, rules: tuple[Rules, Rules] | None = None, mode: Mode = "narrated"
    ) -> list[Trial]:
        new, old = rules or (self.pair.new, self.pair.old)
        cases = case, reworded(case, self.pair.to_old)
        return [attempt(r, _known_to(r, c), mode) for r, c in zip((new, old), cases, strict=True)]

    def _outcomes(self, trials: list[Trial]) -> tuple[Outcome, Outcome]:
        return outcome_of(trials[0]), outcome_of(trials[1], self.pair.to_new)

    def _aspects(self, case: Case, wanted: Collection[str] | None) -> list[str]:
        """Of the `wanted` ones, those in which the last step comes out differently."""
        trials, steps = self._trials(case), len(case["steps"])
        for trial in trials:
            is_last = trial.done >= steps - 1 and (trial.game or ("deal" in case and not steps))
            if trial.error and not (is_last and _is_of_play(trial)):
                return []
        found = differing(*self._outcomes(trials))
        found = [a for a in found if wanted is None or a in wanted]
        if found and steps and "deal" in case:
            dealt = (trial.game for trial in self._trials({**case, "steps": []}))
            if len({game and game.view(None).hand_sizes for game in dealt}) > 1:
                return []
        if found and trials[0].before and trials[1].before:
            earlier = differing(
                table_of(trials[0].before), table_of(trials[1].before, self.pair.to_new)
            )
            # What differed already is not this step's doing, nor is a refusal that follows from it.
            follows = {"legal"} if {"hands", "top", "color", "turn"} & {*earlier} else set()
            is_answer = any(Referee(each.before).question for each in trials if each.before)
            found = [a for a in found if is_answer or a not in {*earlier, *follows}]
        return found

    def _causes(self, case: Case) -> frozenset[Unit]:
        """The changed entries that had a part in the steps."""

        def reached(part: Case) -> set[Unit]:
            units: set[Unit] = set()
            for trial in self._trials(part, mode="traced"):
                if trial.game:
                    referee, actions = Referee(trial.game), trial.game.rules.program.actions
                    taken = {
                        procedure_of(a) for _, a in referee.actions_taken() if a.kind != "answer"
                    }
                    units |= {("routines", each.name) for each in actions if each.run in taken}
                    # A rule against some other action holds whenever the actions are listed.
                    names = {each.name for each in actions}
                    rules = referee.rules_reached()
                    units |= {
                        unit_of(r) for r in rules if r.role != "forbid" or r.target not in names
                    }
                if isinstance(trial.error, Refused):
                    units |= set(map(unit_of, trial.error.ruling.forbidden_by))
            return units & self.pair.changed.keys()

        whole = reached(case)
        return frozenset(whole - reached({**case, "steps": []}) or whole)

    def _add(self, case: Case, wanted: Collection[str]) -> bool:
        """False if it does not show under the real rules."""
        trials = self._trials(case)
        new, old = self._outcomes(trials)
        aspects = [a for a in differing(new, old) if a != "sees" or a in wanted]
        test = self._test(case, aspects)
        real = [] if test else differing(*self._outcomes(self._trials(case, self.pair.whole)))
        # A card that one only names and the other shows is the same to the players.
        if not aspects or not (test or set(real).intersection(aspects) - {"told"}):
            return False
        causes = self._causes(case)
        named = [(name, self.pair.changed[sort, name]) for sort, name in sorted(causes)]
        word = case["steps"][-1].split()[1] if case["steps"] else ""
        title = _TITLES.get(aspects[0]) or (
            _after(case["steps"]) if word else "The start of a round"
        )
        said = in_words(trials[0], aspects, new, old)
        own = outcome_of(trials[1]), reworded(new, self.pair.to_old)
        difference = Difference(title, said, in_words(trials[1], aspects, *own), case, test, named)
        key = causes or (title, aspects[0])
        if key not in self.found or difference.size < self.found[key].size:
            self.found[key] = difference
        return True

    def _add_new_card(self, case: Case) -> None:
        trial, card = attempt(self.pair.whole[0], case), case["hands"]["p1"][0]
        if trial.game and not trial.error:
            events = [e for at in range(len(case["steps"])) for e in self._events(case, at + 1)]
            expect = {key: each for key, each in table_of(trial.game).items() if key == "turn"}
            test = {**case, "steps": [*case["steps"], {"expect": expect or {"blocked": "no"}}]}
            test = test if self._tells_apart(test) else {}
            said, title = "; ".join(events[:8]), f"A new card: {card}"
            self.found[title] = Difference(title, said, "there is no such card", case, test or None)

    def _events(self, case: Case, steps: int) -> list[str]:
        trial = attempt(self.pair.whole[0], {**case, "steps": case["steps"][:steps]})
        return list(map(str, trial.events))

    def _test(self, case: Case, aspects: list[str]) -> Case | None:
        trials = self._trials(case, self.pair.whole)
        new, old = self._outcomes(trials)
        test = with_used_pins(_known_to(self.pair.whole[0], case), trials[0].game)
        steps = list(test["steps"])
        if new["legal"] == "no":
            steps[-1] = steps[-1].replace(" ", " cannot ", 1)
        elif expect := expectation(aspects, new, old):
            steps.append({"expect": expect})
        test["steps"] = steps or [{"expect": {"blocked": "no"}}]
        return test if self._tells_apart(test) else None

    def _tells_apart(self, test: Case) -> bool:
        new, old = self.pair.whole
        return passes(new, as_fields(test)) and not passes(old, as_fields(test))


_TITLES = {"legal": "What may be done", "fault": "A fault", "sees": "What is seen"}


def _after(steps: list[str]) -> str:
    if steps[0].startswith("wait"):
        return "When time runs out"
    return f"After `{steps[-1].split()[1]}`"


def _is_of_play(trial: Trial) -> bool:
    """Whether its error is a refusal or a fault of the rules, and not a fault of the case."""
    return isinstance(trial.error, (IllegalAction, RuleFault))


def _known_to(rules: Rules, case: Case) -> Case:
    """Without the variables and rolls that only the other rules have."""
    program = rules.program
    constants = rules.compiled.machine("narrated").plan.constants
    variables = {v.name for at, v in enumerate(program.variables) if at not in constants}
    variables |= {SEATING_ORDER} if program.kernel.order not in constants else set()
    chances = {chance.name for chance in program.chances}

    def known(values: dict[str, object], names: set[str]) -> dict[str, object]:
        return {key: each for key, each in values.items() if re.sub(r"^p\d+\.", "", key) in names}

    zones = {variable.name for variable in program.variables if variable.is_zone}
    kept = {"given": variables, "rolls": chances, "piles": zones}
    result = case | {key: known(case[key], names) for key, names in kept.items() if key in case}
    if "before" in case.get("deal", ()):
        result["deal"] = {**case["deal"], "before": known(case["deal"]["before"], variables)}
    return result
