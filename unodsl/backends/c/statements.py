"""Statements, functions and procedures as C."""

from collections.abc import Iterable
from dataclasses import astuple

from unodsl import limits
from unodsl.backends.c.expressions import Unit, declared, name
from unodsl.program.code import (
    Ask,
    Assign,
    Block,
    Break,
    Const,
    Do,
    Expr,
    Fire,
    For,
    Function,
    If,
    Load,
    Local,
    Loop,
    Op,
    Procedure,
    Roll,
    Run,
    Say,
    Stmt,
    Store,
)
from unodsl.program.plan.choices import plain_chooser
from unodsl.program.walk import statements

_SORTS = {"card": "SORT_CARD", "color": "SORT_COLOR", "seat": "SORT_SEAT"}


def braced(head: str, lines: Iterable[str]) -> list[str]:
    return [f"{head} {{", *(f"    {line}" for line in lines), "}"]


def write_function(unit: Unit, index: int, function: Function) -> None:
    value = unit.expr(function.value)
    body = [f"return {value};"]
    if function.lenient:
        body = [
            "jmp_buf here, *outer = ESCAPE(g);",
            "volatile V result = 0;",
            "ESCAPE(g) = &here;",
            f"if (!SET_JUMP(here)) result = {value};",
            "ESCAPE(g) = outer, g->fault = 0;",
            "return result;",
        ]
    head = f"HELPER {'List' if function.is_list else 'V'} f{index}"
    unit.define(head, map(declared, function.parameters), body)


def write_procedure(unit: Unit, index: int, procedure: Procedure) -> None:
    given = {local.id for local in procedure.parameters}
    targets = (s.target for s in statements(procedure.body) if isinstance(s, (Assign, Ask, Roll)))
    own = {local.id: local for local in targets if local.id not in given}
    writer = _Writer(unit)
    body = [f"{declared(local)} = {'{f, 0}' if local.is_list else 0};" for local in own.values()]
    body += writer.block(procedure.body)
    if procedure.recursive:
        check = f"if (++g->depth > {limits.RULE_DEPTH}) leave(g, FAULT_DEPTH, {procedure.site});"
        body = [check, *body, "g->depth--;"]
    # An action is inlined into the loop of a batch, which saves about a tenth of the time.
    is_action = any(action.run == index for action in unit.program.actions)
    # What happens once in a round is built for size, which is quicker to build.
    steps = unit.program.steps
    is_rare = _closes(procedure.body) and index not in astuple(steps)
    is_rare |= index == steps.choose_dealer
    sort = "INLINE" if is_action else "APART __attribute__((cold))" if is_rare else "HELPER"
    unit.define(
        f"{sort} void p{index}",
        map(declared, procedure.parameters),
        body,
    )


def _closes(body: Block) -> bool:
    """Whether it is mostly there to end the round: no long stretch of it is without that end."""
    rest = [stmt for stmt in body if not any(map(_is_close, statements((stmt,))))]
    return len(rest) < len(body) and sum(1 for _ in statements(rest)) <= 2


def _is_close(stmt: Stmt) -> bool:
    return isinstance(stmt, Do) and stmt.name == "close"


def _is_hand(unit: Unit, zone: Expr) -> bool:
    return isinstance(zone, Load) and zone.variable == unit.program.kernel.hand


class _Writer:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.homes: dict[int, str] = {}

    def block(self, block: Block) -> list[str]:
        return [line for stmt in block for line in self.statement(stmt)]

    def home(self, local: Local) -> str:
        """The part of the frame that holds a list local which several statements set."""
        if local.id not in self.homes:
            self.homes[local.id] = self.unit.reserve(limits.LIST_ITEMS)
        return self.homes[local.id]

    def statement(self, stmt: Stmt) -> list[str]:
        unit, expr = self.unit, self.unit.expr
        match stmt:
            case Assign(Local(is_list=True, mutable=True) as target, value):
                return [f"{name(target)} = copied({self.home(target)}, {expr(value)});"]
            case Assign(target, value):
                return [f"{name(target)} = {unit.kept(value)};"]
            case Store():
                return self.store(stmt)
            case If(test, then, otherwise):
                lines = braced(f"if ({expr(test)})", self.block(then))
                return lines + (braced("else", self.block(otherwise)) if otherwise else [])
            case For(item, source, body):
                items, place = unit.fresh(), unit.fresh()
                head = f"for (V {place} = 0; {place} < {items}.size; {place}++)"
                take = f"{declared(item)} = {items}.at[{place}]; (void){name(item)};"
                return [
                    f"List {items} = {unit.kept(source)};",
                    *braced(head, [take, *self.block(body)]),
                ]
            case Loop(count, body):
                left = unit.fresh()
                head = (
                    f"for (V {left} = {expr(count)}; {left} > 0; {left}--)" if count else "for (;;)"
                )
                return braced(head, self.block(body))
            case Break():
                return ["break;"]
            case Run(procedure, args):
                return [f"{unit.call(f'p{procedure}', args, [unit.kept(arg) for arg in args])};"]
            case Do():
                return [self.do(stmt)]
            case Ask():
                return self.ask(stmt)
            case Roll(target, index, options):
                chance = unit.program.chances[index]
                weights = unit.table("V", chance.weights) if chance.weights else "NULL"
                given = f"{expr(options)}, {weights}, {sum(chance.weights)}, {chance.type.blank}"
                return [f"{name(target)} = roll(g, {given});"]
            case Say() | Fire():
                raise AssertionError("a tallied plan reports nothing")

    def store(self, stmt: Store) -> list[str]:
        unit = self.unit
        variable, first = unit.program.variables[stmt.variable], unit.layout.read(stmt.variable)
        if variable.holds_list:
            return self.store_list(stmt)
        value = unit.expr(stmt.value)
        if variable.per == "table" or (stmt.index is None and variable.is_seat_flag):
            sign = "-" if variable.is_seat_flag else ""
            return [f"{{ V x = {value}; {first} = {sign}x; }}"]
        place = unit.layout.read(stmt.variable, "i")
        if stmt.index is None:
            width = "g->players" if variable.per == "seat" else "CARDS"
            return [f"{{ V x = {value}; for (V i = 0; i < {width}; i++) {place} = x; }}"]
        put = (
            f"{first} = ({first} & ~(1 << i)) | x << i" if variable.is_seat_flag else f"{place} = x"
        )
        return [f"{{ V i = {unit.expr(stmt.index)}; V x = {value}; {put}; }}"]

    def store_list(self, stmt: Store) -> list[str]:
        unit = self.unit
        is_shared = stmt.index is None and unit.program.variables[stmt.variable].per == "seat"
        first = "0" if stmt.index is None else unit.expr(stmt.index)
        put = f"store(&{unit.layout.read(stmt.variable, 'i')}, x);"
        put = f"for (; i < g->players; i++) {put}" if is_shared else put
        return [f"{{ V i = {first}; List x = {unit.kept(stmt.value)}; {put} }}"]

    def do(self, stmt: Do) -> str:
        unit, under = self.unit, int(stmt.name == "tuck")
        match stmt.name, stmt.args:
            case "move" | "tuck", (cards, source, destination):
                way = f"{unit.zone(source)}, {unit.zone(destination)}, {under}"
                if isinstance(cards, Op) and cards.name == "only" and _is_hand(unit, source):
                    return f"move_card({unit.expr(cards.args[0])}, {way});"
                return f"move_cards({unit.kept(cards)}, {way});"
            case "deal", (Const(1), source, destination):
                return f"deal_one({unit.zone(source)}, {unit.zone(destination)});"
            case "deal", (amount, source, destination):
                return f"deal({unit.expr(amount)}, {unit.zone(source)}, {unit.zone(destination)});"
            case "swap", (one, other):
                return f"swap({unit.zone(one)}, {unit.zone(other)});"
            case "shuffle", (zone,):
                return f"shuffle_zone(g, {unit.zone(zone)});"
            case "invert", (zone,):
                return f"invert({unit.zone(zone)});"
            case "spend", (steps,):
                return f"spend(g, {unit.expr(steps)}, {stmt.site});"
        assert stmt.name == "close"
        return "leave(g, CLOSED, 0);"

    def ask(self, stmt: Ask) -> list[str]:
        unit, prompt = self.unit, self.unit.program.prompts[stmt.prompt]
        sort = _SORTS.get(prompt.type.name, "SORT_OTHER")
        flags = (
            f"{sort}, {prompt.type.blank}, {int(prompt.optional)}, {int(prompt.style == 'race')}"
        )
        if seat := plain_chooser(stmt, unit.program):
            given = f"{unit.expr(seat)}, {unit.expr(stmt.options)}, {sort}, {prompt.type.blank}"
            return [f"{name(stmt.target)} = ask_one(g, {stmt.prompt}, {given});"]
        into = unit.reserve_for(stmt.options, more=1)
        return braced(
            "",
            [
                f"List asked = {unit.expr(stmt.asked)};",
                f"List options = {unit.expr(stmt.options)};",
                # Nobody reads the prompt here, but working it out may fault.
                *(f"(void){unit.expr(arg)};" for arg in stmt.args if not isinstance(arg, Const)),
                f"{name(stmt.target)} = ask(g, {into}, {stmt.prompt}, asked, options, {flags});",
            ],
        )
