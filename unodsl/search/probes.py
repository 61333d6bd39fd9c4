"""Puts probes into the code under study: to tell what play reached, and to measure from."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from unodsl.backends.python.layout import State
from unodsl.diagnostics import Span
from unodsl.program.code import (
    PROBE,
    TRUE,
    Ask,
    Assign,
    Block,
    Call,
    Const,
    Do,
    Each,
    Expr,
    Fire,
    For,
    Foreign,
    Function,
    If,
    Load,
    Local,
    Mark,
    Op,
    Roll,
    Stmt,
    op,
)
from unodsl.program.model import Program, Rule
from unodsl.program.walk import expressions, map_operands, map_statement, subexpressions

# An entry of a rule file: `rules`, `cards` or `routines`, and its name.
Unit = tuple[str, str]
Scope = tuple[Local, ...]

_CALLS_PER_TICK = 16


class Point(NamedTuple):
    """A rule, an action or a branch, which is reached once `hit` is among the hits."""

    what: str
    span: Span
    hit: int
    unit: Unit
    inside: "Point | None" = None


class Station(NamedTuple):
    """A probe that runs just before `code`, and is handed the values of `scope`."""

    number: int
    code: Stmt | Expr
    scope: Scope
    in_gate: bool


def unit_of(rule: Rule) -> Unit:
    return "cards" if rule.role == "effect" else "rules", rule.name


def rule_fired_by(stmt: Stmt) -> int | None:
    """The rule whose condition this statement tests, if any."""
    inner = stmt.then if isinstance(stmt, If) else ()
    return next((each.rule for each in inner if isinstance(each, Fire)), None)


class _Place(NamedTuple):
    """`unit` is None in code that is not under study."""

    unit: Unit | None
    scope: Scope
    inside: Point | None = None
    in_gate: bool = False


class Probes:
    """`program` is the probed copy of `plain`, for a `Machine` that is given `probe`.

    Without `stations` it only tells what was reached, which costs less.
    """

    def __init__(self, plain: Program, focus: Collection[Unit], *, stations: bool) -> None:
        self.plain, self.focus, self._has_stations = plain, focus, stations
        self.points: list[Point] = []
        self.stations: list[Station] = []
        self.hits: set[int] = set()
        # The station at which `measure(state, values)` is called.
        self.aim = -1
        self.measure: Callable[[State, tuple[Any, ...]], object] = lambda state, values: None
        self.shuffled: Callable[[State, int, int], object] = lambda state, zone, seat: None
        self.tick: Callable[[], object] = lambda: None
        self._calls = self._numbers = 0
        runs = {action.run: action for action in plain.actions}
        procedures = []
        for index, procedure in enumerate(plain.procedures):
            place = _Place(self._studied(("routines", procedure.name)), procedure.parameters)
            entry: Block = ()
            if place.unit and (action := runs.get(index)):
                taken = self._point(f"the action `{action.name}`", action.span, place)
                entry = (_on_its_own(_probe(taken.hit - 1, TRUE)),)
            procedures.append(replace(procedure, body=entry + self._block(procedure.body, place)))
        functions = tuple(self._function(*numbered) for numbered in enumerate(plain.functions))
        self.program = replace(plain, procedures=tuple(procedures), functions=functions)

    def probe(self, state: State, number: int, value: Any, *values: Any) -> Any:
        if number < 0:
            self.shuffled(state, ~number, value)
            return 0
        self.hits.add(number + 1 if value else number)
        if number == self.aim:
            self.measure(state, values)
        self._calls += 1
        if not self._calls % _CALLS_PER_TICK:
            self.tick()
        return value

    def unreached(self) -> list[Point]:
        """Those that were never reached although what they stand in was, in the files' order."""
        reached = {(p.what, p.span) for p in self.points if p.hit in self.hits}
        missed = {
            (point.what, point.span): point
            for point in self.points
            if (point.what, point.span) not in reached
            if not point.inside or (point.inside.what, point.inside.span) in reached
        }
        return sorted(missed.values(), key=lambda p: (p.span.source.name, p.span.start))

    def _studied(self, unit: Unit) -> Unit | None:
        return unit if unit in self.focus else None

    def _number(self) -> int:
        """A probe has two hits: its number if its value was false, and the next if true."""
        self._numbers += 2
        return self._numbers

    def _point(self, what: str, span: Span, place: _Place, hit: int = 0) -> Point:
        assert place.unit is not None
        self.points.append(Point(what, span, hit or self._number() + 1, place.unit, place.inside))
        return self.points[-1]

    def _of_rule(self, index: int, place: _Place) -> _Place:
        return place._replace(unit=self._studied(unit_of(self.plain.rules[index])), inside=None)

    def _rule_point(self, index: int, place: _Place) -> Point:
        rule = self.plain.rules[index]
        what = f"the {'effect of' if rule.role == 'effect' else 'rule'} `{rule.name}`"
        return self._point(what, rule.span, place)

    def _branches(self, site: int, place: _Place, has_else: bool) -> tuple[int, _Place, _Place]:
        number, span = self._number(), self.plain.sites[site].span
        then = place._replace(inside=self._point("a branch", span, place, number + 1))
        other = self._point("an `else`", span, place, number) if has_else else place.inside
        return number, then, place._replace(inside=other)

    def _station(self, code: Stmt | Expr, parts: Iterator[Expr], place: _Place) -> Station:
        used = {part.id for part in parts if isinstance(part, Local)}
        scope = tuple({local.id: local for local in place.scope if local.id in used}.values())
        self.stations.append(Station(self._number(), code, scope, place.in_gate))
        return self.stations[-1]

    def _block(self, block: Block, place: _Place) -> Block:
        result: list[Stmt] = []
        for stmt in block:
            result += self._statement(stmt, place)
            place = place._replace(scope=(*place.scope, *_assigned(stmt)))
        return tuple(result)

    def _statement(self, stmt: Stmt, outer: _Place) -> Iterator[Stmt]:
        rule = stmt.rule if isinstance(stmt, Fire) else rule_fired_by(stmt)
        place = outer if rule is None else self._of_rule(rule, outer)
        if place.unit and self._has_stations and _decides(stmt):
            station = self._station(stmt, expressions((stmt,)), place)
            yield _on_its_own(_probe(station.number, TRUE, *station.scope))
        match stmt:
            case Fire(index, body) if place.unit:
                fired = self._rule_point(index, place)
                body = self._block(body, place._replace(inside=fired))
                yield Fire(index, (_on_its_own(_probe(fired.hit - 1, TRUE)), *body))
            case If(test, then, otherwise, site):
                test, first, second = self._expr(test, place), place, outer
                if site and place.unit:
                    number, first, second = self._branches(site, place, bool(otherwise))
                    test = _probe(number, test)
                yield If(test, self._block(then, first), self._block(otherwise, second), site)
            case _:
                bound = (stmt.item,) if isinstance(stmt, For) else ()
                inner = place._replace(scope=(*place.scope, *bound))
                yield map_statement(
                    stmt, lambda e: self._expr(e, place), lambda b: self._block(b, inner)
                )
        if isinstance(stmt, Do) and stmt.name == "shuffle":
            zone = stmt.args[0]
            assert isinstance(zone, Load)
            yield _on_its_own(_probe(~zone.variable, zone.index or Const(0)))

    def _function(self, index: int, function: Function) -> Function:
        plain, unit = self.plain, self._studied(("routines", function.name))
        is_action = any(action.gate == index for action in plain.actions)
        place = _Place(unit, function.parameters, in_gate=True)

        def term(expr: Expr, depth: int) -> Expr:
            # A listing needs to see whose turn a move is for, and which rules can apply.
            if isinstance(expr, Op) and expr.name in ("and", "or") and depth:
                return replace(expr, args=tuple(term(each, depth - 1) for each in expr.args))
            parts = list(subexpressions(expr))
            loads = {part.variable for part in parts if isinstance(part, Load)}
            is_plain = len(parts) <= 3 and loads <= {plain.kernel.turn, plain.kernel.out}
            return self._expr(expr, place) if is_plain else self._measured(expr, place)

        if not unit:
            return replace(function, value=self._expr(function.value, place))
        return replace(function, value=term(function.value, 2 if is_action else 0))

    def _measured(self, expr: Expr, place: _Place, probed: Expr | None = None) -> Expr:
        if not self._has_stations:
            return probed or self._expr(expr, place)
        station = self._station(expr, subexpressions(expr), place)
        return _probe(station.number, probed or self._expr(expr, place), *station.scope)

    def _expr(self, expr: Expr, place: _Place) -> Expr:
        match expr:
            case Mark(rule, value):
                place = self._of_rule(rule, place)
                if not place.unit:
                    return expr
                held = self._rule_point(rule, place)
                return Mark(rule, _probe(held.hit - 1, self._measured(value, place)))
            case Op("if", (Mark(rule) as test, then, otherwise)):
                own = self._of_rule(rule, place)
                then = self._measured(then, own) if own.unit else then
                parts = self._expr(test, place), then, self._expr(otherwise, place)
                return replace(expr, args=parts)
            case Op("if", (test, then, otherwise), site) if site and place.unit:
                number, first, second = self._branches(site, place, has_else=True)
                test = _probe(number, self._expr(test, place))
                return op("if", test, self._expr(then, first), self._expr(otherwise, second))
            case Op("div" | "mul", (_, Op("if", (Mark(rule), *_)))) if (
                own := self._of_rule(rule, place)
            ).unit:
                probed = map_operands(expr, lambda part: self._expr(part, place))
                return self._measured(expr, own, probed)
            case Each(_, item, source, body):
                inner = place._replace(scope=(*place.scope, item))
                return replace(expr, source=self._expr(source, place), body=self._expr(body, inner))
        return map_operands(expr, lambda part: self._expr(part, place))


def _probe(number: int, value: Expr, *values: Expr) -> Foreign:
    return Foreign(PROBE, (Const(number), value, *values))


def _on_its_own(probe: Expr) -> Stmt:
    return If(probe, ())


def _decides(stmt: Stmt) -> bool:
    """Whether a statement has anything in it to steer for."""
    if isinstance(stmt, Fire):
        return False
    parts = expressions((stmt,))
    return isinstance(stmt, If) or any(isinstance(part, (Op, Each, Call)) for part in parts)


def _assigned(stmt: Stmt) -> Scope:
    """The locals that surely have a value after it."""
    if isinstance(stmt, (Assign, Ask, Roll)):
        return (stmt.target,)
    if isinstance(stmt, If):
        both = {local for each in stmt.otherwise for local in _assigned(each)}
        return tuple(local for each in stmt.then for local in _assigned(each) if local in both)
    return ()
