"""Runs the scenarios of one file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from unodsl.compiler.library import Library
from unodsl.compiler.shapes import Fields, conform
from unodsl.diagnostics import Diagnostic, Report, RulesError, Source, Span, UnoError, fault
from unodsl.engine.actions import IllegalAction
from unodsl.engine.events import Event
from unodsl.engine.game import Game
from unodsl.engine.layout import PINS
from unodsl.engine.refusals import Refused
from unodsl.engine.rules import Rules
from unodsl.loading import compile_file
from unodsl.names import seat_name
from unodsl.program.model import Rule
from unodsl.program.plan import Mode
from unodsl.scenarios.expectations import Expectations, listed
from unodsl.scenarios.schema import LAYER_KEYS, SCENARIO, STEP
from unodsl.scenarios.staging import Staging, read_seat
from unodsl.syntax.nodes import Items, Node, Scalar


@dataclass
class Outcome:
    """One scenario's result. It passed if it has no `faults`; otherwise `table` shows the game."""

    name: str
    span: Span
    faults: list[Diagnostic] = field(default_factory=list)
    table: list[str] = field(default_factory=list)
    log: list[str] = field(default_factory=list)
    rules: tuple[Rule, ...] = ()
    reached: list[Rule] = field(default_factory=list)


def run_file(
    library: Library, source: Source, above: Sequence[Fields] = (), *, trace: bool = False
) -> Iterator[Outcome]:
    """With `trace`, outcomes hold the rules reached and a log of them.

    Raises `RulesError` if the file itself cannot be read.
    """
    report = Report()
    document = library.document(source, report)
    report.raise_errors()
    tests = document.nodes.get("tests", Items((), document.span))
    compiled: dict[object, Rules] = {}
    for number, node in enumerate(tests.items if isinstance(tests, Items) else (tests,), 1):
        report = Report()
        test = Fields.of(conform(node, SCENARIO, report) or Items((), node.span))
        outcome = Outcome(test.prose("name", f"test {number}"), node.span)
        with report.recovering():
            report.raise_errors()
            layer = Fields({k: v for k, v in test.nodes.items() if k in LAYER_KEYS}, node.span)
            key = tuple((k, source.text[v.span.start : v.span.end]) for k, v in layer.nodes.items())
            if key not in compiled:
                compiled[key] = Rules(compile_file(library, source, [*above, layer], report))
            _Run(compiled[key], test, outcome, trace).play()
        outcome.faults = report.diagnostics
        yield outcome


class _Run:
    def __init__(self, rules: Rules, test: Fields, outcome: Outcome, trace: bool) -> None:
        self.rules, self.test, self.outcome, self.trace = rules, test, outcome, trace
        self.events: Sequence[Event] = ()
        self.checks = 0

    def play(self) -> None:
        test, rules, outcome = self.test, self.rules, self.outcome
        outcome.rules = rules.program.rules
        if "hands" not in test:
            raise fault("bad-test", "a test needs `hands`, with one for each seat", test.span)
        staging = Staging(test, rules.compiled.spellings)
        try:
            mode: Mode = "traced" if self.trace else "narrated"
            seed = test.number("seed")
            game = rules.start(mode, staging.players, seed, 1, job=staging, log_trace=self.trace)
        except RulesError:
            raise
        except UnoError as error:
            raise fault("bad-test", str(error), test.nodes["hands"].span) from None
        self.note(game.opening)
        try:
            for number, step in enumerate(test.items("steps"), 1):
                self.step(game, number, step)
        except RulesError:
            outcome.table = describe(game)
            raise
        finally:
            outcome.reached = [rules.program.rules[index] for index in sorted(game._runner.reached)]
        if not self.checks:
            raise fault("bad-test", "this test checks nothing", test.span, "add `steps`")
        if pins := game._position.state[PINS]:
            unused = ", ".join(f"{name} {outcome}" for name, outcome in pins)
            raise fault(
                "test-failed", f"these rolls never came: {unused}", test.nodes["rolls"].span
            )

    def note(self, events: Sequence[Event]) -> None:
        self.events = events
        self.outcome.log += [f"  {event}" for event in events] if self.trace else []

    def step(self, game: Game, number: int, node: Node) -> None:
        if not isinstance(node, Scalar):
            self.expect(game, number, node)
            return
        name, *words = node.text.split() or [""]
        seat = read_seat(Scalar(name, node.span), game.players)
        must_fail = [word.lower() for word in words[:1]] == ["cannot"]
        step, text = f"step {number} (`{node.text}`)", " ".join(words[must_fail:])
        self.outcome.log += [node.text] if self.trace else []
        self.checks += 1
        try:
            events = (game.clone() if must_fail else game).apply(seat, text)
        except IllegalAction as refusal:
            if not must_fail:
                raise fault("test-failed", f"{step} was refused: {refusal}", node.span) from None
            self.refused(game, refusal, text, node)
        except RulesError as error:
            failed = Diagnostic("test-failed", f"{step} broke down", node.span)
            raise RulesError([failed, *error.diagnostics]) from None
        except UnoError as error:
            raise fault("test-failed", f"{step}: {error}", node.span) from None
        else:
            if must_fail:
                raise fault("test-failed", f"{step}: it was accepted", node.span)
            self.note(events)

    def refused(self, game: Game, refusal: IllegalAction, text: str, node: Scalar) -> None:
        """A mistyped card is refused whatever the rules say, so such a step would prove nothing."""
        word, _, rest = text.partition(" ")
        compiled = self.rules.compiled
        takes_card = any(
            a.word == word.lower() and a.takes == "card" for a in self.rules.program.actions
        )
        if not text or (
            takes_card and not compiled.spellings.cards(rest) and not isinstance(refusal, Refused)
        ):
            raise fault("bad-test", f"`{rest}` is no card of this deck", node.span)
        if self.trace:
            rules = refusal.ruling.forbidden_by if isinstance(refusal, Refused) else ()
            lines = [f"  {rule.name} forbade it ({rule.span})" for rule in rules]
            self.outcome.log += lines or [f"  {refusal}"]

    def expect(self, game: Game, number: int, node: Node) -> None:
        report = Report()
        step = Fields.of(conform(node, STEP, report) or node)
        report.raise_errors()
        comparisons = list(
            Expectations(game, self.events).compare(Fields.of(step.nodes.get("expect", node)))
        )
        if "expect" not in step or not comparisons:
            raise fault("bad-test", "this step checks nothing", node.span)
        self.checks += 1
        wrong = [f"{what}: expected {a}, found {b}" for what, a, b in comparisons if a != b]
        if wrong:
            raise fault("test-failed", f"step {number} (`expect`): {'; '.join(wrong)}", node.span)


def describe(game: Game) -> list[str]:
    """The whole table, hidden cards and all."""
    view, shown = game.view(None), Expectations(game, ())
    hand = game.rules.program.landmarks.hand
    state = "round over" if game.over else f"waiting on {seat_name(game.waiting_on)}"
    state += f" ({view.question.prompt})" if view.question else ""
    direction = "clockwise" if view.clockwise else "counterclockwise"
    return [
        f"top {view.top}, colour {view.color or 'none'}, owed {view.owed}, {direction}, "
        f"{view.draw_size} to draw, {state}",
        *(
            f"{seat_name(seat)}: {listed(shown.value(hand, seat))}, score {view.scores[seat]}"
            for seat in range(game.players)
        ),
    ]
