"""A table at which one person plays every seat. It is a scenario, so it can be kept as a test."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from unodsl.compiler.kernel import PLAY
from unodsl.compiler.shapes import Fields, conform
from unodsl.diagnostics import Report, Source, UnoError
from unodsl.engine.events import Event
from unodsl.engine.game import Game, Rules
from unodsl.engine.referee import Referee
from unodsl.engine.refusals import IllegalAction, Refused
from unodsl.names import seat_name
from unodsl.program.model import Card, Rule
from unodsl.scenarios.dealing import Dealing
from unodsl.scenarios.expectations import Expectations
from unodsl.scenarios.schema import SCENARIO
from unodsl.scenarios.staging import Staging
from unodsl.scenarios.variables import read_seat
from unodsl.syntax.nodes import Scalar, read_yaml
from unodsl.syntax.writing import Data, yaml_text

Scenario = dict[str, Data]


class Step(NamedTuple):
    """One move, or with no `seat` the deal. `rules` are those that acted on it, or refused it."""

    seat: int | None
    action: str
    events: list[Event]
    rules: list[Rule]
    refusal: IllegalAction | None = None


class Tryout:
    """Raises `UnoError` if the scenario's table cannot be laid. A step that is no longer taken as
    it was is noted as it now goes, so that a table outlives a change of the rules."""

    def __init__(self, rules: Rules, scenario: Scenario) -> None:
        self.rules, self.layout = rules, {k: v for k, v in scenario.items() if k != "steps"}
        report = Report()
        node = read_yaml(Source("table", yaml_text(scenario)))
        test = Fields.of(conform(node, SCENARIO, report) or node)
        report.raise_errors()
        staging = (Dealing if "deal" in test else Staging)(test, rules.compiled.spellings)
        self.game = rules.start("traced", staging.players, test.number("seed"), 1, job=staging)
        self.steps = [Step(None, "", list(self.game.opening), _acted(self.game))]
        self._pile = self._lowest = self.game.view(None).draw_size
        for step in test.scalars("steps"):
            name, _, action = step.text.partition(" ")
            self.move(
                read_seat(Scalar(name, step.span), self.game.players),
                action.removeprefix("cannot "),
            )

    def move(self, seat: int, action: str) -> None:
        if seat not in range(self.game.players):
            raise UnoError(f"this table has no seat {seat_name(seat)}")
        self.steps.append(attempt(self.game, seat, action))
        self._lowest = min(self._lowest, self.game.view(None).draw_size)

    @property
    def scenario(self) -> Scenario:
        steps: list[Data] = [
            f"{seat_name(step.seat)} {'cannot ' * bool(step.refusal)}{step.action}"
            for step in self.steps
            if step.seat is not None
        ]
        return self.layout | {"steps": steps}

    def hand(self, seat: int) -> list[Card]:
        return list(Expectations(self.game, ()).value(self.rules.program.kernel.hand, seat))

    def playing(self, seat: int, card: Card) -> str:
        """What a tap on a card stands for, whether that is allowed or not."""
        legal = (each for each in self.game.legal(seat) if each.card == card)
        plays = (f"{each.word} {card}" for each in self.rules.program.actions if each.name == PLAY)
        return next((each.text for each in legal), None) or next(plays, str(card))

    def as_test(self, name: str) -> Scenario:
        """It expects the table as it now is, and pins only the cards that were drawn."""
        scenario, pinned = self.scenario, self.layout.get("draw")
        if isinstance(pinned, list):
            shorter = scenario | {"draw": pinned[: self._pile - self._lowest]}
            for fewer in (_without(shorter, "seed"), shorter):
                with suppress(UnoError):
                    again = Tryout(self.rules, fewer)
                    if (again.scenario, dict(again._state())) == (fewer, dict(self._state())):
                        scenario = fewer
                        break
        steps = scenario["steps"]
        assert isinstance(steps, list)
        test: Scenario = {
            "name": name,
            **scenario,
            "steps": [*steps, {"expect": dict(self._state())}],
        }
        return {key: value for key, value in test.items() if value != []}

    def _state(self) -> Iterator[tuple[str, Data]]:
        game, view = self.game, self.game.view(None)
        yield from [] if game.over else [("turn", seat_name(game.waiting_on))]
        yield "sizes", {seat_name(seat): str(size) for seat, size in enumerate(view.hand_sizes)}
        if view.top and view.color != view.top.color:
            yield "color", view.color or "none"
        yield from [("owed", str(view.owed))] if view.owed else []
        yield from [] if view.clockwise else [("direction", "counterclockwise")]
        if any(view.scores):
            yield "scores", {seat_name(seat): str(total) for seat, total in enumerate(view.scores)}


def _without(scenario: Scenario, key: str) -> Scenario:
    return {name: value for name, value in scenario.items() if name != key}


def attempt(game: Game, seat: int, action: str) -> Step:
    """Takes the action if it is allowed."""
    referee, allowing = Referee(game), list[Rule]()
    with suppress(IllegalAction):
        allowing = list(game.why(seat, action).allowed_by)
    referee.forget_rules_reached()
    try:
        events = referee.apply_written(seat, action)
    except IllegalAction as refusal:
        forbidding = refusal.ruling.forbidden_by if isinstance(refusal, Refused) else ()
        return Step(seat, action, [], list(forbidding), refusal)
    return Step(seat, action, events, [*allowing, *_acted(game)])


def _acted(game: Game) -> list[Rule]:
    """Gates are also asked for what might be played next, so `attempt` asks about them apart."""
    reached = Referee(game).rules_reached()
    return [rule for rule in reached if rule.role not in ("allow", "forbid")]
