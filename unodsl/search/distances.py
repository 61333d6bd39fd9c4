"""How far a position is from a goal, as a number that is 0 there and falls on the way.

Each test has a weight, which is drawn anew for each climb. So in some climb or other, whichever
test is hardest to meet counts the most.
"""

from collections.abc import Callable, Iterator
from math import inf, log2
from random import Random
from typing import Any

from unodsl.backends.python.expressions import Module
from unodsl.backends.python.layout import STEPS, Layout, State
from unodsl.backends.python.runtime import HELPERS, Fault
from unodsl.backends.python.statements import write_function
from unodsl.engine.machine import Machine
from unodsl.program.code import (
    NOTHING,
    Assign,
    Call,
    Const,
    Each,
    Expr,
    Function,
    Load,
    Local,
    Lookup,
    Mark,
    Op,
    Store,
    op,
)
from unodsl.program.model import NUMBER, Program
from unodsl.program.plan import entry_points
from unodsl.program.plan.budget import meter
from unodsl.program.plan.optimizer import Optimizer
from unodsl.program.walk import (
    free_locals,
    functions_called,
    post_order,
    statements,
    subexpressions,
)
from unodsl.search.goals import High, Holds, Item, Path, Unknown

Values = dict[int, Any]
Distance = Callable[[State, Values], float]
# It gives None where the value cannot be worked out.
_Getter = Callable[[State, Values], Any]

_NUMERIC = ("add", "sub", "mul", "div", "mod", "min", "max", "bump", "length", "seat_count")
_NUMERIC_OF_LISTS = ("sum", "least", "most")
_WEIGHTS, _STEPS, _MOST_DEPTH = 61, 20_000, 24


class _TooLong(Exception):
    pass


class Ruler:
    """Measures the positions of one machine. `work` counts the values that it has worked out."""

    def __init__(self, program: Program, machine: Machine) -> None:
        self.program, self.machine, self.work = program, machine, 0
        self._optimizer = Optimizer(program, entry_points(program), narrate=False, trace=False)
        self._getters: dict[Expr, _Getter] = {}
        self._tests: dict[tuple[Expr, bool], Distance] = {}
        self._weights, self._depth = [1.0] * _WEIGHTS, 0
        everything = statements(stmt for each in program.procedures for stmt in each.body)
        self._named = {
            stmt.target.id: stmt.value
            for stmt in everything
            if isinstance(stmt, Assign) and not stmt.target.mutable
        }

    def reweigh(self, chance: Random) -> None:
        self._weights[:] = [2 ** (-4 * chance.random()) for _ in range(_WEIGHTS)]

    def measuring(self, path: Path) -> Distance:
        distance = self._along(path)

        def measure(state: State, values: Values) -> float:
            state = state.copy()
            state[STEPS] = _STEPS
            try:
                return distance(state, values)
            except _TooLong:
                return inf
            finally:
                self.work += _STEPS - state[STEPS]

        return measure

    def tables(self, path: Path) -> Iterator[tuple[int, ...]]:
        """What the path asks of a card, as a number for each face."""
        size = len(self.program.faces) + 1
        for step in path:
            if isinstance(step, (Holds, High, Assign)):
                expr = step.test if isinstance(step, Holds) else step.value
                for part in subexpressions(self._optimizer.expr(expr, {})):
                    if isinstance(part, Lookup) and not part.of_faces and len(part.table) == size:
                        yield part.table

    def allows(self, path: Path, players: int) -> bool:
        """False if the path needs a table of another size."""
        state = self.machine.layout.new_state(players, 0)
        for step in path:
            for term in _terms(step) if isinstance(step, Holds) else ():
                parts = list(subexpressions(self._optimizer.expr(term.test, {})))
                is_fixed = all(isinstance(p, (Const, Op)) for p in parts)
                if is_fixed and self.measuring((term,))(state, {}):
                    return False
        return True

    def _along(self, path: Path) -> Distance:
        if not path:
            return lambda state, values: 0.0
        step, rest = path[0], self._along(path[1:])
        match step:
            case Holds(test, wanted):
                own = self._test(test, wanted)
                return lambda state, values: own(state, values) + rest(state, values)
            case High(value):
                get, weight = self._getter(value), self._weight()
                return lambda s, values: weight() * _below_the_top(get(s, values)) + rest(s, values)
            case Item(item, source):
                each = self._each(item, source, rest)
                return lambda state, values: min(each(state, values), default=2.0 * len(path))
            case Unknown(local):
                return lambda state, values: rest(state, {**values, local.id: None})
            case Assign(target, value):
                get = self._getter(value)
                return lambda state, values: rest(state, {**values, target.id: get(state, values)})
            case Store():
                return self._storing(step, rest)

    def _storing(self, store: Store, rest: Distance) -> Distance:
        layout: Layout = self.machine.layout
        is_single = store.index or self.program.variables[store.variable].per == "table"
        if layout.slots[store.variable] is None or not is_single:
            return rest
        index, get = self._getter(store.index or Const(0)), self._getter(store.value)

        def distance(state: State, values: Values) -> float:
            at, value = index(state, values), get(state, values)
            if at is None or at < 0 or value is None:
                return rest(state, values)
            old = layout.read(state, store.variable, at)
            layout.write(state, store.variable, at, value)
            found = rest(state, values)
            layout.write(state, store.variable, at, old)
            return found

        return distance

    def _each(
        self, item: Local, source: Expr, body: Distance
    ) -> Callable[[State, Values], list[float]]:
        get, name = self._getter(source), item.id
        return lambda s, values: [body(s, {**values, name: each}) for each in get(s, values) or ()]

    def _weight(self) -> Callable[[], float]:
        weights, at = self._weights, (len(self._getters) + len(self._tests)) % _WEIGHTS
        return lambda: weights[at]

    def _test(self, test: Expr, wanted: bool) -> Distance:
        if (test, wanted) not in self._tests:
            self._depth += 1
            graded = self._graded(test, wanted) if self._depth < _MOST_DEPTH else None
            self._tests[test, wanted] = graded or self._flat(test, wanted)
            self._depth -= 1
        return self._tests[test, wanted]

    def _flat(self, test: Expr, wanted: bool) -> Distance:
        get, weight = self._getter(test), self._weight()

        def distance(state: State, values: Values) -> float:
            truth = get(state, values)
            return 0.0 if truth is not None and bool(truth) == wanted else weight()

        return distance

    def _graded(self, test: Expr, wanted: bool) -> Distance | None:
        match test:
            case Op("not", (inner,)):
                return self._test(inner, not wanted)
            case Mark(_, inner):
                return self._test(inner, wanted)
            case Op("and" | "or" as name, terms):
                parts = [self._test(term, wanted) for term in terms]
                join = sum if (name == "and") == wanted else _either
                return lambda state, values: join([part(state, values) for part in parts])
            case Call(index, args):
                function = self.program.functions[index]
                bound = map(Assign, function.parameters, args)
                return self._along((*bound, Holds(function.value, wanted)))
            case Each("any", item, source, body):
                each = self._each(item, source, self._test(body, wanted))
                if wanted:
                    return lambda state, values: min(each(state, values), default=2.0)
                return lambda state, values: sum(each(state, values))
            case Op("eq", (value, other)) if other == NOTHING and not self._is_number(value):
                return self._absence(value, self._flat(test, wanted)) if wanted else None
            case Op("eq", (one, other)) if self._is_number(one) or self._is_number(other):
                return self._comparison("eq", one, other) if wanted else None
            case Op("lt" | "le" as name, (low, high)):
                opposite = "le" if name == "lt" else "lt"
                return self._comparison(*((name, low, high) if wanted else (opposite, high, low)))
        return None

    def _comparison(self, name: str, left: Expr, right: Expr) -> Distance:
        low, high, weight = self._getter(left), self._getter(right), self._weight()
        counts = self._counting(left), self._counting(right)

        def distance(state: State, values: Values) -> float:
            one, other = low(state, values), high(state, values)
            if one is None or other is None:
                return 8.0
            gap: int = one - other + (name == "lt")
            if gap == 0 or (gap < 0 and name != "eq"):
                return 0.0
            # A count changes as items do, so the items that are nearest to changing count too.
            finer = 0.0
            for each, must_grow in zip(counts, (gap < 0, gap > 0), strict=True):
                changes = sorted(filter(None, each[must_grow](state, values))) if each else ()
                finer += sum(changes[: abs(gap)]) / abs(gap)
            return weight() * (log2(1 + abs(gap)) + min(finer, 4) / (4 + 4 * abs(gap)))

        return distance

    def _counting(self, expr: Expr) -> list[Callable[[State, Values], list[float]]]:
        """For the length of a filtered list: each item's distance from leaving and from joining."""
        match self._meant(expr):
            case Op("length", (items,)):
                match self._meant(items):
                    case Each("filter", item, source, body):
                        return [
                            self._each(item, source, self._test(body, w)) for w in (False, True)
                        ]
        return []

    def _absence(self, value: Expr, flat: Distance) -> Distance:
        match self._meant(value):
            case Op("last", (items, _)) | Each("best", _, items, _):
                short = self._test(op("le", op("length", items), Const(0)), True)
            case Op("at", (items, index, _)):
                short = self._test(op("le", op("length", items), index), True)
            case _:
                return flat
        return lambda state, values: flat(state, values) and 0.01 + short(state, values)

    def _meant(self, expr: Expr) -> Expr:
        while isinstance(expr, Local) and expr.id in self._named:
            expr = self._named[expr.id]
        return self._optimizer.expr(expr, {}) if isinstance(expr, Call) else expr

    def _is_number(self, expr: Expr) -> bool:
        """Seats, colours and the like are numbers too, but none is nearer than another."""
        if isinstance(expr, Local) and expr.name == "amount":
            return True
        match self._meant(expr):
            case Op("if", (_, then, otherwise)):
                return self._is_number(then) or self._is_number(otherwise)
            case Op(name):
                return name in _NUMERIC or name in _NUMERIC_OF_LISTS
            case Load(variable):
                return self.program.variables[variable].type == NUMBER
            case Call(index):
                return self._is_number(self.program.functions[index].value)
            case Local(mutable=True):
                return True
        return False

    def _getter(self, expr: Expr) -> _Getter:
        if expr not in self._getters:
            self._getters[expr] = self._compiled(self._optimizer.expr(expr, {}))
        return self._getters[expr]

    def _compiled(self, expr: Expr) -> _Getter:
        optimizer, parameters = self._optimizer, tuple(free_locals(expr))
        called = post_order(
            functions_called(subexpressions(expr)),
            lambda index: functions_called(subexpressions(optimizer.function(index).value)),
        )
        last = len(self.program.functions)
        functions = {index: optimizer.function(index) for index in called}
        functions[last] = Function("", parameters, expr, False, 0)
        module = Module(self.machine.plan, self.machine.layout)
        for index, function in meter(self.program, functions, {}, ())[0].items():
            write_function(module, index, function)
        names = {**HELPERS, **module.tables}
        exec(compile("\n".join(module.lines), "<goal>", "exec"), names)
        work_out, ids = names[f"f{last}"], [local.id for local in parameters]

        def get(state: State, values: Values) -> Any:
            state[STEPS] -= 1
            if state[STEPS] < 0:
                raise _TooLong
            given = [values.get(name) for name in ids]
            try:
                return None if None in given else work_out(state, *given)
            except (Fault, Exception):
                # This runs without the tests that guard it in play, so anything may go wrong.
                return None

        return get


def _terms(step: Holds) -> Iterator[Holds]:
    test, wanted = step
    if isinstance(test, Op) and test.name == ("and" if wanted else "or"):
        yield from (each for term in test.args for each in _terms(Holds(term, wanted)))
    else:
        yield step


def _either(distances: list[float]) -> float:
    """Unlike their least, this falls when any of them does."""
    if not distances:
        return 1.0
    return 0.0 if 0.0 in distances else 1 / sum(1 / each for each in distances)


def _below_the_top(value: int | None) -> float:
    value = value or 0
    return 31 - log2(1 + value) if value >= 0 else 31 + log2(1 - value)
