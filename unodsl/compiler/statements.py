"""Checks effects, and lowers them to code."""

import re
from collections.abc import Iterator, Sequence

from unodsl.compiler import members
from unodsl.compiler.checker import Checker
from unodsl.compiler.sentences.steps import whole_step
from unodsl.compiler.symbols import NO_TYPE, Value
from unodsl.compiler.terms import ANTECEDENT, OWNER
from unodsl.diagnostics import RulesError, rules_error
from unodsl.names import fold
from unodsl.program.code import (
    Assign,
    Block,
    Break,
    Each,
    Expr,
    For,
    If,
    Local,
    Loop,
    OpName,
    Store,
    negate,
    op,
)
from unodsl.program.fold import is_never_none
from unodsl.program.model import NUMBER, SEAT, Type
from unodsl.syntax.nodes import Scalar
from unodsl.syntax.parser import parse_effect
from unodsl.syntax.tree import Statement

STATEMENTS = {
    "let name = value": "Names a value for the lines below.",
    "name = value": "Sets a variable, or a name from `let`. `+=`, `-=`, `*=` and `/=` change a "
    "number, and the first two add to a list and take from it. "
    "`seats.name = value` sets it for each of those seats.",
    "if condition … else if condition … else …": "Runs the lines indented under the first that "
    "holds. On one line: `if condition then step else step`. `otherwise` is the same as `else`.",
    "for name in list": "Runs the lines under it for each item. On one line: `for … do step`.",
    "repeat number times": "Runs the lines under it, or the rest of the line, that often.",
    "while condition": "Runs the lines under it until the condition fails.",
    "stop": "Leaves the loop that it is in.",
    "step; step": "Several steps on one line. After `and`, a step may leave out its subject.",
}

_UPDATES: dict[str, OpName] = {"+=": "add", "-=": "sub", "*=": "mul", "/=": "div"}
# The engine relies on these two always being a seat.
_NEVER_NONE = ("turn", "dealer")


def lower_effect(checker: Checker, code: Scalar) -> Block:
    is_a_name = "otherwise" in fold(code.text) and _defines_otherwise(checker, fold(code.text))
    effect = parse_effect(code, otherwise=not is_a_name)
    checker.block = []
    block = _Lowering(checker, set(_reassigned(effect))).block(effect)
    checker.block = None
    return block


def _defines_otherwise(checker: Checker, code: str) -> bool:
    """Release 1 let a file have a name or a phrase with that word."""
    symbols = checker.symbols
    tables = checker.names, checker.wordings.words, symbols.settings.values, symbols.member_types
    is_bound = re.search(r"\b(let|for)\s+otherwise\b|\.otherwise\b", code)
    return bool(is_bound) or any("otherwise" in table for table in tables)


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
            waiting = list(reversed(effect))
            while waiting:
                statement = waiting.pop()
                try:
                    if statement.keyword == "command":
                        self.checker.step(whole_step(self.checker, statement, waiting))
                    else:
                        getattr(self, f"on_{statement.keyword}")(statement)
                except RulesError as error:
                    self.checker.note(error, statement.span)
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

    def on_unreadable(self, statement: Statement) -> None:
        self.checker.broken.update(re.findall(r"(\w+) *=(?!=)", fold(statement.span.text)))
        raise RulesError(statement.errors)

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
        checker.link(statement.span, checker.names[name])

    def on_if(self, statement: Statement) -> None:
        test = self.checker.condition(statement.terms[0])
        branches = self.block(statement.body), self.block(statement.otherwise)
        self.checker.emit(statement.span, If(test, *branches, self.checker.site(statement.span)))

    def on_for(self, statement: Statement) -> None:
        checker = self.checker
        source = checker.listed(statement.terms[0])
        item = checker.symbols.local(source.type.item, statement.word)
        checker.link(statement.span, Value(item, source.type.item))
        names = (statement.word, *((OWNER, ANTECEDENT) if source.type.item == SEAT else ()))
        body = self.loop_body(statement, dict.fromkeys(names, Value(item, source.type.item)))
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
        if checker.accepts(target, None):
            target = checker.meaning(target)
        if target.name in checker.names:
            local, type = checker.names[target.word]
            checker.link(target.span, Value(local, type))
            if not isinstance(local, Local) or not local.mutable:
                hint = "only variables and names from `let` can be set"
                raise rules_error("wrong-type", f"`{target.word}` cannot be set", target.span, hint)
            value = self.updated(statement, local, self.operand(statement, type), type)
            checker.emit(target.span, Assign(local, value))
        elif (index := members.table_place(checker, target)) is not None:
            members.table_variable(checker, index, target.span)
            self.store(statement, index, None)
        elif target.form == "attribute":
            checker.value(target)
            owner = checker.value(target.parts[0])
            if owner.type == SEAT and checker.meaning(target.parts[0]) is not target.parts[0]:
                # As in any sentence, nothing happens to nobody.
                owner = Value(op("only", owner.expr), SEAT.list)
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
            old = checker.symbols.read(index, at).expr
            return Store(index, at, self.updated(statement, old, operand, variable.type))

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
            and not (type.is_list and statement.word in ("+=", "-="))
        ):
            raise rules_error(
                "wrong-type", f"`{statement.word}` needs a number, not {type}", statement.span
            )
        return self.checker.expect(statement.terms[1], type)

    def updated(self, statement: Statement, old: Expr, operand: Expr, type: Type) -> Expr:
        if statement.word == "=":
            return operand
        site = self.checker.site(statement.span)
        if type.is_list and statement.word == "-=":
            item = self.checker.symbols.local(type.item)
            return Each("filter", item, old, negate(op("contains", operand, item)), site)
        if type.is_list:
            return op("concat", old, operand, site=site)
        return op(_UPDATES[statement.word], old, operand, site=site)
