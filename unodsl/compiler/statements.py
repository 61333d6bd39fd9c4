"""Checks effects, and lowers them to code."""

from collections.abc import Iterator, Sequence

from unodsl.compiler import calls, members
from unodsl.compiler.checker import Checker
from unodsl.compiler.symbols import NO_TYPE, Value
from unodsl.diagnostics import RulesError, rules_error
from unodsl.program.code import (
    Assign,
    Block,
    Break,
    Expr,
    For,
    If,
    Load,
    Local,
    Loop,
    Store,
    negate,
    op,
)
from unodsl.program.fold import is_never_none
from unodsl.program.model import NUMBER, Type
from unodsl.syntax.tree import Statement

STATEMENTS = {
    "let name = value": "Names a value for the lines below.",
    "name = value, name += value, name -= value": "Sets a variable, or a name from `let`. "
    "`seats.name = value` sets it for a whole list.",
    "if condition … else if condition … else …": "Runs the lines indented under the first that "
    "holds. On one line: `if condition then step`.",
    "for name in list": "Runs the lines under it for each item. On one line: `for … do step`.",
    "repeat number times": "Runs the lines under it, or the rest of the line, that often.",
    "while condition": "Runs the lines under it until the condition fails.",
    "stop": "Leaves the loop that it is in.",
    "step; step": "Several steps on one line.",
}

# The engine relies on these two always being a seat.
_NEVER_NONE = ("turn", "dealer")


def lower_effect(checker: Checker, effect: Sequence[Statement]) -> Block:
    checker.block = []
    block = _Lowering(checker, set(_reassigned(effect))).block(effect)
    checker.block = None
    return block


def _reassigned(effect: Sequence[Statement]) -> Iterator[str]:
    for statement in effect:
        if statement.keyword == "assign" and statement.terms[0].name:
            yield statement.terms[0].word
        yield from _reassigned((*statement.body, *statement.otherwise))


class _Lowering:
    def __init__(self, checker: Checker, reassigned: set[str]) -> None:
        self.checker, self.reassigned = checker, reassigned

    def block(self, effect: Sequence[Statement]) -> Block:
        def work() -> None:
            for statement in effect:
                try:
                    getattr(self, f"on_{statement.keyword}")(statement)
                except RulesError as error:
                    self.checker.links.report.add(*error.diagnostics)
                    if statement.keyword == "let":
                        self.checker.broken.add(statement.word)

        return self.checker.apart(work)[0]

    def loop_body(self, statement: Statement, bound: dict[str, Value]) -> Block:
        with self.checker.looping(statement.span):
            outer = self.checker.names
            self.checker.names = outer | bound
            body = self.block(statement.body)
            self.checker.names = outer
        return body

    def on_command(self, statement: Statement) -> None:
        calls.verb(self.checker, statement.terms[0])

    def on_stop(self, statement: Statement) -> None:
        if not self.checker.loops:
            raise rules_error(
                "syntax", "`stop` leaves a loop, and this is not in one", statement.span
            )
        self.checker.emit(statement.span, Break())

    def on_let(self, statement: Statement) -> None:
        checker, name = self.checker, statement.word
        value = checker.value(statement.terms[0])
        if value.type.item == NO_TYPE:
            hint = "start from a real value, or use a variable with a `type`"
            raise rules_error(
                "wrong-type", f"the type of `{name}` cannot be told", statement.span, hint
            )
        mutable = name in self.reassigned
        never_none = not mutable and is_never_none(value.expr)
        local = checker.symbols.local(value.type, name, never_none=never_none, mutable=mutable)
        checker.emit(statement.span, Assign(local, value.expr))
        checker.names[name] = Value(local, value.type)

    def on_if(self, statement: Statement) -> None:
        test = self.checker.condition(statement.terms[0])
        branches = self.block(statement.body), self.block(statement.otherwise)
        self.checker.emit(statement.span, If(test, *branches))

    def on_for(self, statement: Statement) -> None:
        checker = self.checker
        source = checker.listed(statement.terms[0])
        item = checker.symbols.local(source.type.item, statement.word)
        body = self.loop_body(statement, {statement.word: Value(item, source.type.item)})
        checker.emit(statement.span, For(item, source.expr, body, checker.site(statement.span)))

    def on_repeat(self, statement: Statement) -> None:
        count = self.checker.expect(statement.terms[0], NUMBER)
        loop = Loop(count, self.loop_body(statement, {}), self.checker.site(statement.span))
        self.checker.emit(statement.span, loop)

    def on_while(self, statement: Statement) -> None:
        asking, test = self.checker.apart(lambda: self.checker.condition(statement.terms[0]))
        body = (*asking, If(negate(test), (Break(),)), *self.loop_body(statement, {}))
        self.checker.emit(statement.span, Loop(None, body, self.checker.site(statement.span)))

    def on_assign(self, statement: Statement) -> None:
        checker, target = self.checker, statement.terms[0]
        if target.name in checker.names:
            local, type = checker.names[target.word]
            if not isinstance(local, Local) or not local.mutable:
                hint = "only variables and names from `let` can be set"
                raise rules_error("wrong-type", f"`{target.word}` cannot be set", target.span, hint)
            value = self.updated(statement, local, self.operand(statement, type), type)
            checker.emit(target.span, Assign(local, value))
        elif name := members.dotted_name(checker, target):
            members.table_variable(checker, name, target.span)
            self.store(statement, checker.symbols.variable_ids[name], None)
        elif target.form == "attribute":
            checker.value(target)
            owner = checker.value(target.parts[0])
            self.store(statement, members.owned_variable(checker, owner, target), owner)
        else:
            checker.value(target)
            hint = "only variables and names from `let` can be set"
            raise rules_error("wrong-type", "this cannot be set", target.span, hint)

    def store(self, statement: Statement, index: int, owner: Value | None) -> None:
        checker, span = self.checker, statement.span
        variable = checker.symbols.variables[index]
        if variable.is_zone:
            hint = "use `move … from … to …` or `swap … with …`"
            raise rules_error("wrong-type", "a zone cannot be set", statement.terms[0].span, hint)
        operand = self.operand(statement, variable.type)
        if variable.name in _NEVER_NONE:
            operand = checker.needed(operand, span)

        def stored(at: Expr | None) -> Store:
            return Store(
                index, at, self.updated(statement, Load(index, at), operand, variable.type)
            )

        if owner is None or (owner.expr == op("seats") and statement.word == "="):
            checker.emit(span, stored(None))
        elif owner.type.is_list:
            operand = checker.hold(Value(operand, variable.type), span)
            item = checker.symbols.local(owner.type.item)
            body = (stored(checker.needed(item, span)),)
            checker.emit(span, For(item, owner.expr, body, checker.site(span)))
        else:
            at = checker.hold(Value(checker.needed(owner.expr, span), owner.type), span)
            checker.emit(span, stored(at))

    def operand(self, statement: Statement, type: Type) -> Expr:
        if (
            statement.word != "="
            and type != NUMBER
            and not (type.is_list and statement.word == "+=")
        ):
            raise rules_error(
                "wrong-type", f"`{statement.word}` needs a number, not {type}", statement.span
            )
        return self.checker.expect(statement.terms[1], type)

    def updated(self, statement: Statement, old: Expr, operand: Expr, type: Type) -> Expr:
        if statement.word == "=":
            return operand
        site = self.checker.site(statement.span)
        if type.is_list:
            return op("concat", old, operand, site=site)
        return op("add" if statement.word == "+=" else "sub", old, operand, site=site)
