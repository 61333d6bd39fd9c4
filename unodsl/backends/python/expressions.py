"""Expressions as Python. `s` is the state, and a truth is always 0, 1 or a bool."""

from collections.abc import Iterable, Sequence
from typing import Any

from unodsl import limits
from unodsl.backends.python.face_filters import UNFIT, UNFIT_BYTE, FaceFilters
from unodsl.backends.python.layout import BESIDE, HOST, SEAT_COUNT, SEATS, Layout
from unodsl.program.code import (
    NONE,
    PROBE,
    Call,
    Const,
    Each,
    Expr,
    Foreign,
    Load,
    Local,
    Lookup,
    Mark,
    Op,
)
from unodsl.program.fold import is_never_none
from unodsl.program.plan import Plan
from unodsl.program.plan.bounds import Bounds
from unodsl.program.walk import free_locals

_FEW_ROWS = 10
_JOINERS = {"and": " and ", "or": " or ", "both": " & ", "either": " | "}
_CHECKED = {"add": "{0} + {1}", "sub": "{0} - {1}", "mul": "{0} * {1}", "sum": "sum({0})"}
_OPPOSITES = {"eq": "({0} != {1})", "lt": "({0} >= {1})", "le": "({0} > {1})"}
_TEMPLATES = {
    "not": "(not {0})",
    "if": "({1} if {0} else {2})",
    "faces_if": "({1} if {0} else {2})",
    "eq": "({0} == {1})",
    "lt": "({0} < {1})",
    "le": "({0} <= {1})",
    "div": "divide({0}, {1}, {site})",
    "mod": "remainder({0}, {1}, {site})",
    "min": "({t} if ({t} := {0}) < ({t}_ := {1}) else {t}_)",
    "max": "({t} if ({t} := {0}) > ({t}_ := {1}) else {t}_)",
    "bump": "({0} + 1)",
    "need": "({t} if ({t} := {0}) >= 0 else fail('none', {site}))",
    "seat_count": f"s[{SEAT_COUNT}]",
    "seats": f"s[{SEATS}]",
    "stored": "{0}",
    "only": "(({t},) if ({t} := {0}) >= 0 else ())",
    "range": "number_range({0}, {1}, {site})",
    "concat": "short({0} + {1}, {site})",
    "tail": "tail({0}, {1})",
    "distinct": "tuple(sorted(set({0})))",
    "length": "len({0})",
    "at": "at({0}, {1}, {2})",
    "last": "({t}[-1] if ({t} := {0}) else {1})",
    "contains": "({1} in {0})",
    "least": "min({0}, default=0)",
    "most": "max({0}, default=0)",
    "some": "({0} != 0)",
    "spend": "(spend(s, 1, {site}) or {0})",
    "metered": "metered(s, {0}, {site})",
}
_LOOPS = {
    "filter": ("out = []", "if {body}: out.append({item})", "tuple(out)"),
    "map": ("out = []", "out.append({body})", "tuple(out)"),
    "flat": ("out = ()", "out = short(out + {body}, {site})", "out"),
    "any": ("pass", "if {body}: return 1", "0"),
    "best": (
        f"out, high = {NONE}, {-limits.NUMBER - 1}",
        "if (key := {body}) > high: out, high = {item}, key",
        "out",
    ),
}


# Whose actions are being listed. It stands for the `player` of every listing.
LISTED_SEAT = Local(-1, never_none=True)


def name(local: Local) -> str:
    return "seat" if local.id == LISTED_SEAT.id else f"v{local.id}"


def indented(lines: Iterable[str]) -> list[str]:
    return [f" {line}" for line in lines] or [" pass"]


class Module:
    """The Python source being written, and the tables that it refers to."""

    def __init__(self, plan: Plan, layout: Layout) -> None:
        self.plan, self.layout, self.program = plan, layout, plan.program
        self.listings = [listing.for_player(LISTED_SEAT) for listing in plan.listings]
        self.lines: list[str] = []
        self.tables: dict[str, Any] = {}
        self._table_names: dict[Sequence[Any], str] = {}
        self._names, self.bounds = 0, Bounds(plan.program)
        self.face_slot, self.first_faces = layout.face_slot, layout.first_faces
        # Whether `bytes.translate` can do the work of a loop over a zone.
        most = max(len(self.program.pieces), len(self.program.faces))
        self.filters_bytes = most <= UNFIT and self.face_slot is None
        self.tables["filters"] = self.filters = FaceFilters(self.first_faces[:-1])

    def fresh(self, prefix: str) -> str:
        self._names += 1
        return f"{prefix}{self._names}"

    def define(self, function: str, parameters: Iterable[str], body: Iterable[str]) -> None:
        self.lines += [f"def {function}({', '.join(['s', *parameters])}):", *indented(body)]

    def table(self, values: Sequence[Any]) -> str:
        if values not in self._table_names:
            self._table_names[values] = self.fresh("T")
            self.tables[self._table_names[values]] = values
        return self._table_names[values]

    def slot(self, place: Load) -> str:
        first = self.layout.slot(place.variable)
        return str(first) if place.index is None else f"{first} + {self.expr(place.index)}"

    def face_of(self, card: str) -> str:
        if self.face_slot is None:
            return f"{self.table(self.first_faces)}[{card}]"
        return f"s[{self.face_slot} + {card}]"

    def arguments(self, args: Iterable[Expr]) -> str:
        return "".join(f"{self.expr(arg)}, " for arg in args)

    def items(self, expr: Expr) -> str:
        """A list that will only be read, so that a zone need not be turned into a tuple."""
        if isinstance(expr, Load):
            return f"s[{self.slot(expr)}]"
        if isinstance(expr, Op) and expr.name == "tail":
            items, count, t = self.items(expr.args[0]), self.expr(expr.args[1]), self.fresh("t")
            if isinstance(expr.args[0], Load):
                return f"({items}[-{t}:] if ({t} := {count}) > 0 else ())"
            return f"tail({items}, {count})"
        if isinstance(expr, Op) and expr.name == "metered":
            return f"metered(s, {self.items(expr.args[0])}, {expr.site})"
        return self.expr(expr)

    def singles(self) -> str:
        """A table of each card as a zone of one card. The entry for NONE matches in no zone."""
        pack = self.layout.pack
        return self.table(
            (*(pack((card,)) for card in range(len(self.program.pieces))), pack((0, 0)))
        )

    def expr(self, expr: Expr) -> str:
        match expr:
            case Const(value):
                return str(value) if value >= 0 else f"({value})"
            case Local():
                return name(expr)
            case Load(variable) if self.program.variables[variable].is_zone:
                return f"tuple({self.items(expr)})"
            case Load():
                return self._load(expr)
            case Lookup():
                return self._lookup(expr)
            case Op():
                return self._op(expr)
            case Each():
                return self._each(expr)
            case Call(function, args):
                return f"f{function}(s, {self.arguments(args)})"
            case Mark(rule, value):
                return f"s[{HOST}].mark(s[{HOST}].enter({rule}), {self.expr(value)})"
            case Foreign(index, args) if index == PROBE:
                return f"probe(s, {self.arguments(args)})"
            case Foreign(index, args, site):
                return f"s[{HOST}].foreign(s, {index}, {site}, ({self.arguments(args)}))"

    def _load(self, load: Load) -> str:
        if load.index is None or not self.program.variables[load.variable].is_seat_flag:
            return f"s[{self.slot(load)}]"
        bits, seat = f"s[{self.layout.slot(load.variable)}]", self.expr(load.index)
        return (
            f"({bits} >> {seat} & 1)"
            if is_never_none(load.index)
            else f"({bits} << 1 >> {seat} + 1 & 1)"
        )

    def _indexed(self, lookup: Lookup) -> tuple[tuple[int, ...], str]:
        """The table and its index, by card and not by face where no card can change its face."""
        table, index = lookup.table, lookup.index
        if isinstance(index, Op) and index.name == "face" and self.face_slot is None:
            table, index = tuple(table[face] for face in self.first_faces), index.args[0]
        return table, self.expr(index)

    def _lookup(self, lookup: Lookup) -> str:
        if isinstance(lookup.index, Const):
            return f"({lookup.table[lookup.index.value]})"
        table, index = self._indexed(lookup)
        return f"{self.table(table)}[{index}]"

    def filter(self, faces: Expr) -> str:
        """The `FaceFilters` table for a set of faces, looked up at compile time where that is
        cheap.
        """
        match faces:
            case Op("faces_if", (test, then, otherwise)):
                return f"({self.filter(then)} if {self.expr(test)} else {self.filter(otherwise)})"
            case Lookup(table, Const(index)):
                return self.table(self.filters[table[index]])
            case Op("either", (Lookup() as one, Lookup() as other)) if len(one.table) <= _FEW_ROWS:
                (rows, row), (columns, column) = self._indexed(one), self._indexed(other)
                grid = tuple(tuple(self.filters[a | b] for b in columns) for a in rows)
                return f"{self.table(grid)}[{row}][{column}]"
        return f"filters[{self.expr(faces)}]"

    def _each(self, each: Each) -> str:
        """Writes the loop as a function. A comprehension would slow every use of the locals it
        reads.
        """
        function = self.fresh("e")
        free = [name(local) for local in free_locals(each.body) if local.id != each.item.id]
        start, step, result = _LOOPS[each.name]
        step = step.format(body=self.expr(each.body), item=name(each.item), site=each.site)
        loop = [start, f"for {name(each.item)} in items:", f" {step}", f"return {result}"]
        self.define(function, ["items", *free], loop)
        return f"{function}({', '.join(['s', self.items(each.source), *free])})"

    def _op(self, expr: Op) -> str:
        kind, first = expr.name, expr.args[0] if expr.args else None
        match expr:
            case Op("not", (Op("eq" | "le", (Op("length", (items,)), Const(0))),)):
                return f"(not not {self.items(items)})"
        if kind == "not" and isinstance(first, Op) and first.name in _OPPOSITES:
            return _OPPOSITES[first.name].format(*map(self.expr, first.args))
        if kind == "anyone" and isinstance(first, Load):
            return f"(s[{self.slot(first)}] != 0)"
        if kind == "count" and isinstance(first, Load):
            return f"count(s, {self.slot(first)}, {self.expr(expr.args[1])})"
        match expr:
            case Op("eq", (Op("length", (items,)), Const(0))):
                return f"(not {self.items(items)})"
            case Op("some", (Op("both", (Op("held", (zone,)), faces)),)) if self.filters_bytes:
                fitting = f"{self.items(zone)}.translate({self.filter(faces)})"
                return f"({fitting}.strip({UNFIT_BYTE}) != b'')"
        if kind == "contains" and isinstance(first, Load):
            t = self.fresh("t")
            return f"(({t} := {self.expr(expr.args[1])}) >= 0 and {t} in {self.items(first)})"
        read = self.items if kind in ("length", "at", "last", "held") else self.expr
        args = [read(expr.args[0]), *map(self.expr, expr.args[1:])] if expr.args else []
        if kind in _JOINERS:
            return f"({_JOINERS[kind].join(args)})"
        if kind in _CHECKED and not self.bounds.can_fault(expr):
            return f"({_CHECKED[kind].format(*args)})"
        if kind in _CHECKED:
            t, value, most = self.fresh("t"), _CHECKED[kind].format(*args), limits.NUMBER
            return (
                f"({t} if {-most} <= ({t} := {value}) <= {most} else fail('overflow', {expr.site}))"
            )
        if kind == "list" or (kind == "only" and is_never_none(expr.args[0])):
            return f"({''.join(f'{arg}, ' for arg in args)})"
        if kind == "face":
            return self.face_of(args[0])
        if kind == "held":
            return self.held(args[0])
        if kind == "neighbor":
            return self._neighbor(*args)
        if kind == "ring":
            return self._ring(*args)
        return _TEMPLATES[kind].format(*args, site=expr.site, t=self.fresh("t"))

    def face_bits(self) -> str:
        return self.table(tuple(1 << face for face in self.first_faces[:-1]))

    def held(self, cards: str) -> str:
        if self.face_slot is None:
            return f"held({cards}, {self.face_bits()})"
        return f"held_turned({cards}, s, {self.face_slot})"

    def _ring(self, seat: str, clockwise: str) -> str:
        order = self.layout.slots[self.program.kernel.order]
        return f"ring({'' if order is None else f's[{order}] or '}s[{SEATS}], {seat}, {clockwise})"

    def _neighbor(self, seat: str, clockwise: str) -> str:
        out = self.layout.slots[self.program.kernel.out]
        if self.program.kernel.order not in self.plan.constants:
            return f"nearest({self._ring(seat, clockwise)}, {0 if out is None else f's[{out}]'})"
        if out is None:
            return f"s[{BESIDE}][{seat}][{clockwise}]"
        return f"neighbor(s, {seat}, {clockwise}, s[{out}])"
