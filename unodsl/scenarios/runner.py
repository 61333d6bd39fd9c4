"""Runs the scenarios of one file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from unodsl.backends.python.layout import PINS
from unodsl.backends.python.runtime import SHUFFLE
from unodsl.compiler.library import Library
from unodsl.compiler.roots import compile_file
from unodsl.compiler.shapes import Fields, conform, is_empty
from unodsl.diagnostics import Diagnostic, Report, RulesError, Source, Span, UnoError, rules_error
from unodsl.engine.clocks import Timekeeper
from unodsl.engine.events import Event
from unodsl.engine.faults import RuleFault
from unodsl.engine.game import Game, Rules
from unodsl.engine.referee import Referee, procedure_of
from unodsl.engine.refusals import IllegalAction, Refused
from unodsl.names import seat_name
from unodsl.program.plan import Mode
from unodsl.scenarios.bot_games import play_on, run_playout, seed_of
from unodsl.scenarios.coverage import Entry
from unodsl.scenarios.dealing import Dealing
from unodsl.scenarios.expectations import Expectations, listed
from unodsl.scenarios.schema import LAYER_KEYS, SCENARIO, STEP
from unodsl.scenarios.staging import Staging
from unodsl.scenarios.suites import Suite, unnamed_ruleset
from unodsl.scenarios.typos import check_spelling
from unodsl.scenarios.variables import read_seat
from unodsl.syntax.nodes import Items, Node, Pairs, Scalar


@dataclass
class Outcome:
    """One scenario's result. It passed if it has no `errors`; otherwise `table` shows the game."""

    name: str
    span: Span
    errors: list[Diagnostic] = field(default_factory=list)
    table: list[str] = field(default_factory=list)
    log: list[str] = field(default_factory=list)
    files: list[Source] = field(default_factory=list)
    reached: list[Entry] = field(default_factory=list)


def run_file(
    library: Library,
    suite: Source | Suite,
    above: Sequence[Fields] = (),
    *,
    ruleset: Source | None = None,
    trace: bool = False,
    only: int | None = None,
) -> Iterator[Outcome]:
    """With `trace`, outcomes hold the rules reached and a log of them. A `ruleset` takes the
    place of the one that a variant or a file of tests names. `only` picks one test, from 0.

    Raises `RulesError` if the file itself cannot be read.
    """
    source, heir, redone = suite if isinstance(suite, Suite) else Suite(suite)
    report = Report()
    document = library.document(source, report)
    report.raise_errors()
    tests = document.nodes.get("tests", Items((), document.span))
    if not isinstance(tests, Items) and "steps" not in Fields.of(tests):
        hint = "begin each test with `- name:`"
        raise rules_error("wrong-shape", "expected a list of tests", tests.span, hint)
    loaded: dict[object, Rules | RulesError] = {}

    def rules_for(layer: Fields) -> Rules:
        key = tuple((name, _plain(node)) for name, node in layer.nodes.items())
        if key not in loaded:
            try:
                root = heir if heir and "extends" in document else source
                built = compile_file(library, root, [*above, layer], Report(), heir or ruleset)
                loaded[key] = Rules(built.program)
            except RulesError as error:
                loaded[key] = error
            except UnoError as error:
                loaded[key] = rules_error("plugin", str(error), document.span)
        if isinstance(rules := loaded[key], RulesError):
            raise rules
        return rules

    for number, node in enumerate(tests.items if isinstance(tests, Items) else (tests,), 1):
        report = Report()
        test = Fields.of(conform(node, SCENARIO, report) or Items((), node.span))
        outcome = Outcome(test.prose("name", f"test {number}"), node.span)
        if outcome.name in redone or only not in (None, number - 1):
            continue
        with report.recovering():
            _refuse_blanks(node, report)
            report.raise_errors()
            layer = Fields({k: v for k, v in test.nodes.items() if k in LAYER_KEYS}, node.span)
            _Run(rules_for(layer), test, outcome, trace).play()
        outcome.errors = report.diagnostics
        if outcome.errors and not (heir or ruleset) and (hint := unnamed_ruleset(library, source)):
            first = outcome.errors[0]
            outcome.errors[0] = replace(
                first, hint=f"{first.hint} ({hint})" if first.hint else hint
            )
        yield outcome


def passes(rules: Rules, test: Fields) -> bool:
    try:
        _Run(rules, test, Outcome("", test.span), trace=False).play()
    except RulesError:
        return False
    return True


def _plain(node: Node) -> object:
    if isinstance(node, Pairs):
        return frozenset((key.text, _plain(value)) for key, value in node.pairs)
    return tuple(map(_plain, node.items)) if isinstance(node, Items) else node.text


def _null_as_none(node: Node, key: str = "") -> Node:
    """A program that writes scenarios spells nobody as `null`."""
    if isinstance(node, Pairs):
        return Pairs(tuple((k, _null_as_none(v, k.text)) for k, v in node.pairs), node.span)
    is_null = is_empty(node) and node.span.end > node.span.start
    return Scalar("none", node.span) if is_null and key in ("round_winner", "color") else node


def _refuse_blanks(node: Node, report: Report) -> None:
    """Elsewhere a key with no value is passed over; here a seat or a check would go missing."""
    for key, value in node.pairs if isinstance(node, Pairs) else ():
        if key.text in LAYER_KEYS or not isinstance(value, Pairs):
            continue
        for name, inner in value.pairs:
            if is_empty(inner):
                hint = "write `[]` for an empty list, or `none` for nobody"
                report.error("bad-test", f"`{name.text}` has no value", name.span, hint)
        _refuse_blanks(value, report)


class _Run:
    def __init__(self, rules: Rules, test: Fields, outcome: Outcome, trace: bool) -> None:
        self.rules, self.test, self.outcome, self.trace = rules, test, outcome, trace
        self.events: Sequence[Event] = ()
        self.checks, self.clocks = 0, Timekeeper()

    def play(self) -> None:
        test, rules, outcome = self.test, self.rules, self.outcome
        outcome.files = [part.span.source for part in rules.program.parts]
        if "hands" not in test and "deal" not in test:
            if "playout" in test:
                self.let_bots_play()
                return
            raise rules_error("bad-test", "a test needs `hands`, with one for each seat", test.span)
        staging = (Dealing if "deal" in test else Staging)(test, rules.compiled.spellings)
        if "refused" in test:
            self.check_seating_is_refused(staging.players)
            return
        try:
            mode: Mode = "traced" if self.trace else "narrated"
            seed, rounds = test.number("seed"), None if "playout" in test else 1
            game = rules.start(
                mode, staging.players, seed, rounds, job=staging, log_trace=self.trace
            )
        except RuleFault as error:
            failed = Diagnostic("test-failed", "the round broke down as it began", test.span)
            raise RulesError([failed, *error.diagnostics]) from None
        except RulesError:
            raise
        except UnoError as error:
            raise rules_error("bad-test", str(error), test.nodes.get("hands", test).span) from None
        self.note(game.opening)
        try:
            for number, step in enumerate(test.items("steps"), 1):
                self.step(game, number, step)
        except RulesError:
            outcome.table = describe(game)
            raise
        finally:
            outcome.reached = list(_reached(game))
        if "playout" in test:
            self.let_bots_play(game)
        elif not self.checks:
            raise rules_error("bad-test", "this test checks nothing", test.span, "add `steps`")
        if pins := Referee(game).state[PINS]:
            unused = ", ".join(f"{name} {outcome}" for name, outcome in pins if name != SHUFFLE)
            key = "rolls" if unused else "shuffles"
            message = f"these rolls never came: {unused}" if unused else "a shuffle never came"
            raise rules_error("test-failed", message, test.nodes[key].span)

    def let_bots_play(self, game: Game | None = None) -> None:
        test, playout = self.test, Fields.of(self.test.nodes["playout"])
        given, allowed = (playout, {"seed"}) if game else (test, {"name", "playout", *LAYER_KEYS})
        for key in sorted(given.nodes.keys() - allowed):
            beside = "`playout` at a table that is laid out" if game else "`playout` alone"
            message = f"`{key}` does not go with {beside}"
            raise rules_error("bad-test", message, given.nodes[key].span)
        try:
            if game:
                play_on(game, seed_of(playout))
            else:
                run_playout(self.rules, playout)
        except RulesError as error:
            failed = Diagnostic("test-failed", "the playout broke down", test.span)
            raise RulesError([failed, *error.diagnostics]) from None
        except UnoError as error:
            raise rules_error("bad-test", str(error), test.span) from None

    def check_seating_is_refused(self, players: int) -> None:
        test, compiled = self.test, self.rules.compiled
        if "steps" in test:
            raise rules_error("bad-test", "a table that is refused takes no `steps`", test.span)
        reason = compiled.seating_refusal(compiled.machine("narrated"), players)
        if reason is None or test.prose("refused").lower() not in reason.lower():
            found = reason or f"{players} players can play"
            message = f"expected a refusal with `{test.prose('refused')}`, found: {found}"
            raise rules_error("test-failed", message, test.nodes["refused"].span)
        rules = [rule for rule in self.rules.program.rules if f"[{rule.name}]" in reason]
        self.outcome.reached = [Entry("rules", rule.name, rule.span) for rule in rules]

    def note(self, events: Sequence[Event]) -> None:
        self.events = events
        self.outcome.log += [f"  {event}" for event in events] if self.trace else []

    def step(self, game: Game, number: int, node: Node) -> None:
        if not isinstance(node, Scalar):
            self.expect(game, number, node)
            return
        name, *words = node.text.split() or [""]
        self.clocks.follow(game)
        if name.lower() == "wait":
            self.wait(game, node)
            return
        seat = read_seat(Scalar(name, node.span), game.players)
        must_fail = [word.lower() for word in words[:1]] == ["cannot"]
        step, text = f"step {number} (`{node.text}`)", " ".join(words[must_fail:])
        if not text:
            hint = "a step is `SEAT ACTION`, `SEAT cannot ACTION` or `expect:`"
            raise rules_error("bad-test", f"{step} names no action", node.span, hint)
        self.outcome.log += [node.text] if self.trace else []
        self.checks += 1
        try:
            events = Referee(game.clone() if must_fail else game).apply_written(seat, text)
        except IllegalAction as refusal:
            self.note_refusal(refusal)
            if not must_fail:
                reason = "The round is over, and a scenario ends with it." if game.over else refusal
                raise rules_error(
                    "test-failed", f"{step} was refused: {reason}", node.span
                ) from None
            if not isinstance(refusal, Refused):
                check_spelling(game, text, node.span)
        except RulesError as error:
            failed = Diagnostic("test-failed", f"{step} broke down", node.span)
            raise RulesError([failed, *error.diagnostics]) from None
        except UnoError as error:
            raise rules_error("test-failed", f"{step}: {error}", node.span) from None
        else:
            self.note(events)
            if must_fail:
                message = f"{step}: expected a refusal, but it was accepted"
                raise rules_error("test-failed", message, node.span)

    def wait(self, game: Game, node: Scalar) -> None:
        found = re.fullmatch(r"wait +([0-9]{1,4})( +seconds?)?", node.text.strip().lower())
        if not found:
            message = "write the seconds to wait, below 10,000, as in `wait 30`"
            raise rules_error("bad-test", message, node.span)
        self.outcome.log += [node.text] if self.trace else []
        self.note(self.clocks.wait(game, int(found[1])))

    def note_refusal(self, refusal: IllegalAction) -> None:
        if self.trace:
            rules = refusal.ruling.forbidden_by if isinstance(refusal, Refused) else ()
            lines = [f"  {rule.name} forbade it ({rule.span})" for rule in rules]
            self.outcome.log += lines or [f"  {refusal}"]

    def expect(self, game: Game, number: int, node: Node) -> None:
        report, node = Report(), _null_as_none(node)
        step = Fields.of(conform(node, STEP, report) or node)
        _refuse_blanks(node, report)
        report.raise_errors()
        comparisons = list(
            Expectations(game, self.events).compare(Fields.of(step.nodes.get("expect", node)))
        )
        if "expect" not in step or not comparisons:
            raise rules_error("bad-test", "this step checks nothing", node.span)
        self.checks += 1
        wrong = [f"{what}: expected {a}, found {b}" for what, a, b in comparisons if a != b]
        if wrong:
            raise rules_error(
                "test-failed", f"step {number} (`expect`): {'; '.join(wrong)}", node.span
            )


def _reached(game: Game) -> Iterator[Entry]:
    program = game.rules.program
    for rule in Referee(game).rules_reached():
        yield Entry("cards" if rule.role == "effect" else "rules", rule.name, rule.span)
    # The text of an action does not tell apart those that share a word.
    taken = {procedure_of(a) for _, a in Referee(game).actions_taken() if a.kind != "answer"}
    yield from (Entry("actions", a.name, a.span) for a in program.actions if a.run in taken)


def describe(game: Game) -> list[str]:
    """The whole table, hidden cards and all."""
    view, shown = game.view(None), Expectations(game, ())
    hand = game.rules.program.kernel.hand
    state = "round over" if game.over else f"waiting on {seat_name(game.waiting_on)}"
    state += f" ({view.question.prompt})" if view.question else ""
    direction = "clockwise" if view.clockwise else "counterclockwise"
    return [
        f"top {view.top or 'none'}, colour {view.color or 'none'}, owed {view.owed}, {direction}, "
        f"{view.draw_size} to draw, {state}",
        *(
            f"{seat_name(seat)}: {listed(shown.value(hand, seat))}, score {view.scores[seat]}"
            + (", out" if seat in view.out else "")
            for seat in range(game.players)
        ),
    ]
