"""Adds the counters of a simulation as ordinary variables and statements."""

from dataclasses import dataclass, replace

from unodsl.program.code import (
    FALSE,
    Block,
    Call,
    Do,
    Each,
    Expr,
    Fire,
    Function,
    If,
    Load,
    Local,
    Mark,
    Stmt,
    Store,
    negate,
    op,
)
from unodsl.program.model import NUMBER, ActionRule, Program, Rule, Variable
from unodsl.program.plan.bounds import Bounds
from unodsl.program.walk import (
    free_locals,
    functions_called,
    map_expressions,
    map_operands,
    map_statement,
    post_order,
    subexpressions,
    substitute,
)

_MOST_ALLOWS = 20


@dataclass(frozen=True)
class Tally:
    """The indexes of the counters, which are variables that start at 0 in each round.

    `fired` has one for each card effect, and for each rule and action outside the base. An `allow`
    rule counts when an action is taken that only it allowed, or with over 20 such rules on one
    action, whenever it held. A `forbid` rule counts once for each move made while it ruled
    something out. Others count when they apply.
    """

    plays: int
    largest_hand: int
    largest_debt: int
    fired: tuple[tuple[str, int], ...]


def add_counters(program: Program) -> tuple[Program, Tally]:
    own_rules = {_label(rule) for rule in program.rules if not rule.in_base}
    base = program.parts[0].span.source
    own_actions = [a for a in program.actions if a.span.source != base and a.kind != "judged"]
    names = sorted(own_rules | {f"action {action.name}" for action in own_actions})
    first = len(program.variables)
    counters = [
        Variable(f"<{name}>", NUMBER, lasts="tally") for name in ("plays", "hand", "debt", *names)
    ]
    tally = Tally(
        first, first + 1, first + 2, tuple((n, first + 3 + i) for i, n in enumerate(names))
    )
    counting = _Counting(program, tally)
    procedures = [
        replace(
            procedure, body=counting.block(map_expressions(procedure.body, counting.counted_marks))
        )
        for procedure in program.procedures
    ]
    for action in program.actions:
        run = procedures[action.run]
        procedures[action.run] = replace(run, body=counting.counts_of_action(action) + run.body)
    # A back end may call an action's gate any number of times, so nothing in it may be counted.
    asked = {index for action in program.actions for index in counting.reached_from(action.gate)}
    functions = [
        function
        if index in asked
        else replace(function, value=counting.counted_marks(function.value))
        for index, function in enumerate(program.functions)
    ]
    counted = replace(
        program,
        variables=(*program.variables, *counters),
        procedures=tuple(procedures),
        functions=(*functions, *counting.added),
    )
    return counted, tally


def _label(rule: Rule) -> str:
    return f"card {rule.name}" if rule.role == "effect" else rule.name


def _bump(counter: int) -> Store:
    return Store(counter, None, op("bump", Load(counter)))


def _keep_highest(counter: int, value: Expr) -> Store:
    return Store(counter, None, op("max", Load(counter), value))


class _Counting:
    def __init__(self, program: Program, tally: Tally) -> None:
        self.program, self.tally, self.counters = program, tally, dict(tally.fired)
        self.bounds = Bounds(program)
        self.added: list[Function] = []

    def count_if(self, test: Expr, counter: int) -> If:
        """The test runs where a real game would not run it, so it must not stop the game."""
        if self.bounds.can_fault(test):
            parameters = tuple(free_locals(test))
            call = Call(len(self.program.functions) + len(self.added), parameters)
            self.added.append(Function("counted", parameters, test, False, 0, lenient=True))
            test = call
        return If(test, (_bump(counter),))

    def counter(self, rule: int) -> int | None:
        counted = self.program.rules[rule]
        return None if counted.in_base else self.counters[_label(counted)]

    def counted_marks(self, expr: Expr) -> Expr:
        expr = map_operands(expr, self.counted_marks)
        if isinstance(expr, Mark) and (counter := self.counter(expr.rule)):
            return op("count", Load(counter), expr.value)
        return expr

    def block(self, block: Block) -> Block:
        return tuple(new for stmt in block for new in self.statement(stmt))

    def statement(self, stmt: Stmt) -> Block:
        stmt, kernel = map_statement(stmt, lambda expr: expr, self.block), self.program.kernel
        if isinstance(stmt, Fire) and (counter := self.counter(stmt.rule)):
            return _bump(counter), stmt
        if isinstance(stmt, Store) and stmt.variable == kernel.debt_amount:
            return stmt, _keep_highest(self.tally.largest_debt, Load(stmt.variable))
        if isinstance(stmt, Do) and stmt.name in ("move", "tuck", "deal"):
            zone = stmt.args[2]
            if isinstance(zone, Load) and zone.variable == kernel.hand:
                return stmt, _keep_highest(self.tally.largest_hand, op("length", zone))
        return (stmt,)

    def reached_from(self, gate: int) -> list[int]:
        functions = self.program.functions
        return post_order([gate], lambda i: functions_called(subexpressions(functions[i].value)))

    def verdicts(self, action: ActionRule, role: str) -> list[int]:
        """The rules of that role, outside the base, on the action or on a gate that it calls."""
        values = (self.program.functions[index].value for index in self.reached_from(action.gate))
        found = {part.rule for part in subexpressions(*values) if isinstance(part, Mark)}
        return [i for i in sorted(found) if self.counter(i) and self.program.rules[i].role == role]

    def test(self, rule: int, names: dict[str, Expr]) -> Expr | None:
        counted = self.program.rules[rule]
        if counted.test is None or any(name not in names for name, _ in counted.parameters):
            return None
        return substitute(
            counted.test, {local.id: names[name] for name, local in counted.parameters}
        )

    def counts_of_action(self, action: ActionRule) -> Block:
        """The statements that count an action, and the rules behind it, as it begins."""
        parameters = self.program.procedures[action.run].parameters
        taken = "card" if action.takes == "card" else "target"
        names: dict[str, Expr] = dict(zip(("player", taken), parameters, strict=False))
        block: list[Stmt] = []
        if counter := self.counters.get(f"action {action.name}"):
            block.append(_bump(counter))
        if action.kind == "move" and action.takes == "card":
            block.append(_bump(self.tally.plays))
        allowing = self.verdicts(action, "allow")
        for rule in allowing:
            if (test := self.test(rule, names)) and (counter := self.counter(rule)):
                # Each copy of the gate holds all the other rules.
                gate, are_few = Call(action.gate, parameters), len(allowing) <= _MOST_ALLOWS
                anyway = self.without(rule, gate) if are_few else FALSE
                block.append(self.count_if(op("and", test, negate(anyway)), counter))
        if action.kind == "move":
            block += self.counts_of_forbids(parameters[0])
        return tuple(block)

    def without(self, rule: int, expr: Expr) -> Expr:
        if isinstance(expr, Mark) and expr.rule == rule:
            return op("or")
        expr = map_operands(expr, lambda part: self.without(rule, part))
        if isinstance(expr, Call) and self.contains_rule(expr.function, rule):
            function = self.program.functions[expr.function]
            given = {p.id: arg for p, arg in zip(function.parameters, expr.args, strict=True)}
            return substitute(self.without(rule, function.value), given)
        return expr

    def contains_rule(self, function: int, rule: int) -> bool:
        """Whether the rule is part of the function or of one that it calls.

        False for a large tree of calls too, since `without` would have to copy all of it.
        """
        reached = self.reached_from(function)
        values = (self.program.functions[index].value for index in reached)
        return len(reached) <= 16 and any(
            isinstance(part, Mark) and part.rule == rule for part in subexpressions(*values)
        )

    def counts_of_forbids(self, player: Local) -> list[Stmt]:
        moves = [action for action in self.program.actions if action.kind == "move"]
        card, tests = Local(0, never_none=True), dict[int, list[Expr]]()
        for rule in sorted({rule for action in moves for rule in self.verdicts(action, "forbid")}):
            if (test := self.test(rule, {"player": player, "card": card})) is None:
                continue
            if "card" in dict(self.program.rules[rule].parameters):
                test = Each("any", card, Load(self.program.kernel.hand, player), test)
            tests.setdefault(self.counter(rule) or 0, []).append(test)
        return [self.count_if(op("or", *any_of), counter) for counter, any_of in tests.items()]
