"""What to steer for: each way that a condition can go, and each way that code can break down."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from unodsl.program.code import (
    FALSE,
    NOTHING,
    TRUE,
    Ask,
    Assign,
    Block,
    Call,
    Const,
    Each,
    Expr,
    For,
    If,
    Load,
    Local,
    Loop,
    Mark,
    Op,
    Roll,
    Stmt,
    Store,
    op,
)
from unodsl.program.fold import fold_all, is_never_none
from unodsl.program.model import Program
from unodsl.program.walk import blocks_of, expressions_of, operands, statements, subexpressions
from unodsl.search.probes import Probes, Station, rule_fired_by

_MOST_TERMS, _MOST_CALLS, _MOST_STEPS, _MOST_PER_STATION = 12, 2, 40, 150


class Holds(NamedTuple):
    test: Expr
    wanted: bool = True


class High(NamedTuple):
    """A number that is to be as high as it can."""

    value: Expr


class Item(NamedTuple):
    """Whichever item of the list comes closest."""

    item: Local
    source: Expr


class Unknown(NamedTuple):
    """A local that gets its value from an answer, a roll or a branch on the way."""

    local: Local


Step = Holds | High | Item | Unknown | Assign | Store
Path = tuple[Step, ...]
# A `branch` can be met. The others are met only by a fault; a `guess` is unlikely to be.
Kind = Literal["branch", "fault", "guess"]
_Found = Iterator[tuple[Hashable, Kind, Path]]


class Route(NamedTuple):
    station: Station
    path: Path


@dataclass(eq=False)
class Goal:
    """`routes` lead to it from each station before it, the outermost first."""

    kind: Kind
    routes: list[Route] = field(default_factory=list)


def goals_of(probes: Probes) -> list[Goal]:
    goals: dict[Hashable, Goal] = {}
    finder = _Finder(probes)
    for station in probes.stations:
        code = station.code
        found = finder.in_expr(code, ()) if isinstance(code, Expr) else finder.in_block((code,), ())
        if isinstance(code, Expr) and not isinstance(code, (Const, Local)):
            found = finder.in_condition(code, (), ())
        for _, (key, kind, path) in zip(range(_MOST_PER_STATION), found, strict=False):
            if len(path) <= _MOST_STEPS and not any(map(_cannot_hold, path)):
                goals.setdefault(key, Goal(kind)).routes.append(Route(station, path))
    for goal in goals.values():
        goal.routes.sort(key=lambda route: -len(route.path))
        del goal.routes[2:-1]
    return list(goals.values())


def empty_piles(program: Program) -> High:
    piles = (
        op("length", Load(zone)) for zone in (program.kernel.draw_pile, program.kernel.discard)
    )
    return High(op("sub", Const(0), op("add", *piles)))


def _cannot_hold(step: Step) -> bool:
    return isinstance(step, Holds) and fold_all(step.test) == (FALSE if step.wanted else TRUE)


class _Finder:
    """A goal's key is the identity of its piece of code, which all routes to it share."""

    def __init__(self, probes: Probes) -> None:
        self.program, self.focus, self.calls = probes.plain, probes.focus, 0

    def in_block(self, block: Block, path: Path) -> _Found:
        for stmt in block:
            if isinstance(stmt, If):
                yield from self.in_condition(stmt.test, path, ())
                yield from self.in_block(stmt.then, (*path, Holds(stmt.test)))
                if rule_fired_by(stmt) is None:
                    yield from self.in_block(stmt.otherwise, (*path, Holds(stmt.test, False)))
            else:
                for expr in expressions_of(stmt):
                    yield from self.in_expr(expr, path)
                inner = (*path, Item(stmt.item, stmt.source)) if isinstance(stmt, For) else path
                if isinstance(stmt, Loop) and stmt.count is None:
                    # A loop that waits for a card is the usual one to run away.
                    yield id(stmt), "fault", (*path, empty_piles(self.program))
                for body in blocks_of(stmt):
                    yield from self.in_block(body, inner)
            path += _effects(stmt)

    def in_condition(self, test: Expr, path: Path, beside: Path) -> _Found:
        """`beside` is what must hold after it, for its outcome to matter."""
        match test:
            case Op("not", (inner,)) | Mark(_, inner):
                yield from self.in_condition(inner, path, beside)
                return
            case Op("and" | "or" as name, terms):
                others = tuple(Holds(term, name == "and") for term in terms)
                for at, term in enumerate(terms):
                    before, after = others[:at][-_MOST_TERMS:], others[at + 1 :][:_MOST_TERMS]
                    yield from self.in_condition(term, (*path, *before), (*after, *beside))
                return
        outcomes = [Holds(test), Holds(test, False)]
        if isinstance(test, Op) and test.name in ("lt", "le"):
            low, high = test.args
            past = op("eq", op("bump", low), high) if test.name == "lt" else None
            outcomes += Holds(op("eq", low, high)), Holds(past or op("eq", low, op("bump", high)))
        for number, outcome in enumerate(outcomes):
            yield (id(test), number), "branch", (*path, outcome, *beside)
        yield from self._in_operands(test, path, beside)

    def in_expr(self, expr: Expr, path: Path) -> _Found:
        if isinstance(expr, Op) and expr.name in ("and", "or", "not", "eq", "lt", "le"):
            return self.in_condition(expr, path, ())
        return self._in_operands(expr, path, ())

    def _in_operands(self, expr: Expr, path: Path, beside: Path) -> _Found:
        match expr:
            case Op("if", (test, then, otherwise)):
                yield from self.in_condition(test, path, beside)
                yield from self.in_expr(then, (*path, Holds(test)))
                yield from self.in_expr(otherwise, (*path, Holds(test, False)))
                return
            case Each(name, item, source, body):
                yield from self.in_expr(source, path)
                inner, is_test = (*path, Item(item, source)), name in ("any", "filter")
                yield from self.in_condition(body, inner, beside) if is_test else ()
                yield from () if is_test else self.in_expr(body, inner)
                if name != "any":
                    empty = Holds(op("eq", op("length", expr), Const(0)))
                    yield (id(expr), "empty"), "branch", (*path, empty) if is_test else path
                return
            case Call(index, args):
                function = self.program.functions[index]
                if ("routines", function.name) in self.focus and self.calls < _MOST_CALLS:
                    self.calls += 1
                    bound = (*path, *map(Assign, function.parameters, args))
                    inside = list(self.in_expr(function.value, bound))
                    self.calls -= 1
                    yield from inside
            case Op("div" | "mod", (_, divisor)):
                yield id(expr), "fault", (*path, Holds(op("eq", divisor, Const(0))))
            case Op("need", (value,)) if not is_never_none(value):
                is_given = isinstance(value, Local) and value.name in ("player", "card", "target")
                missing = Holds(op("eq", value, NOTHING))
                yield id(expr), "guess" if is_given else "fault", (*path, missing)
            case Op("mul" | "add", parts) if expr.name == "mul" or not _has_constant(parts):
                yield id(expr), "guess", (*path, High(expr))
            case Op("range" | "concat"):
                yield id(expr), "guess", (*path, High(op("length", expr)))
        for part in operands(expr):
            yield from self.in_expr(part, path)


def _has_constant(parts: tuple[Expr, ...]) -> bool:
    return any(isinstance(part, Const) for part in parts)


def _effects(stmt: Stmt) -> Path:
    """What a statement does, as far as that is easily foreseen."""
    if isinstance(stmt, Assign) or (isinstance(stmt, Store) and _is_cheap(stmt.value)):
        return (stmt,)
    inner = statements((stmt,))
    return tuple(Unknown(each.target) for each in inner if isinstance(each, (Assign, Ask, Roll)))


def _is_cheap(value: Expr) -> bool:
    return not any(isinstance(part, Each) for part in subexpressions(value))
