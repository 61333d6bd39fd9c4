"""Expressions as C. `g` is the game, and `f` the frame in which this function keeps its lists."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from unodsl import limits
from unodsl.backends.c.layout import Layout
from unodsl.program.code import Call, Const, Each, Expr, Foreign, Load, Local, Lookup, Mark, Op
from unodsl.program.fold import is_never_none
from unodsl.program.plan import Plan
from unodsl.program.plan.bounds import longest
from unodsl.program.walk import subexpressions

_LISTS = {
    "seats", "ring", "list", "only", "range", "concat", "tail", "distinct", "metered", "stored",
}  # fmt: skip
_FACE_SETS = {"held", "both", "either", "faces_if"}
_BRANCHLESS = {"not", "eq", "lt", "le", "face", "length", "anyone", "last"}
_SHORT_CIRCUITS = {"and": "&&", "or": "||"}
# Whatever can fault or count must happen in the same order as in Python.
_ORDERED = {
    "add",
    "sub",
    "mul",
    "div",
    "mod",
    "need",
    "range",
    "concat",
    "sum",
    "spend",
    "metered",
    "count",
}
_TEMPLATES = {
    "not": "(!{0})",
    "eq": "({0} == {1})",
    "lt": "({0} < {1})",
    "le": "({0} <= {1})",
    "add": "checked(g, (int64_t){0} + {1}, {site})",
    "sub": "checked(g, (int64_t){0} - {1}, {site})",
    "mul": "checked(g, (int64_t){0} * {1}, {site})",
    "sum": "checked(g, sum({0}), {site})",
    "div": "divide(g, {0}, {1}, {site})",
    "mod": "remainder_of(g, {0}, {1}, {site})",
    "min": "(V)lower({0}, {1})",
    "max": "(V)higher({0}, {1})",
    "bump": "(V)((uint32_t){0} + 1)",
    "need": "need(g, {0}, {site})",
    "face": "face_of(g, {0})",
    "seat_count": "g->players",
    "seats": "((List){{g->seats, g->players}})",
    "ring": "ring(g, {into}, {0}, {1})",
    "stored": "stored(&{0})",
    "only": "only({into}, {0})",
    "range": "range(g, {into}, {0}, {1}, {site})",
    "concat": "concat(g, {into}, {0}, {1}, {site})",
    "tail": "tail({0}, {1})",
    "distinct": "distinct({into}, {0})",
    "length": "({0}).size",
    "at": "at({0}, {1}, {2})",
    "last": "last({0}, {1})",
    "contains": "contains({0}, {1})",
    "least": "extreme({0}, 0)",
    "most": "extreme({0}, 1)",
    "both": "({0} & {1})",
    "either": "({0} | {1})",
    "some": "({0} != 0)",
    "metered": "metered(g, {0}, {site})",
}
_LOOPS = {
    "filter": ("List {out} = {{{into}, 0}}", "if ({body}) ({into})[{out}.size++] = {item};"),
    "map": ("List {out} = {{{into}, 0}}", "V {out}x = {body}; ({into})[{out}.size++] = {out}x;"),
    "flat": (
        "List {out} = {{{into}, 0}}",
        "List {out}x = {body}; {out} = concat(g, {into}, {out}, {out}x, {site});",
    ),
    "any": ("V {out} = 0", "if ({body}) {{ {out} = 1; break; }}"),
    "best": (
        "V {out} = -1, {out}high = INT32_MIN",
        "V {out}x = {body}; if ({out}x > {out}high) {out} = {item}, {out}high = {out}x;",
    ),
}


def name(local: Local) -> str:
    return f"v{local.id}"


def declared(local: Local) -> str:
    return f"{'List' if local.is_list else 'V'} {name(local)}"


def face_set(bits: int) -> str:
    return f"FACE_SET({bits >> 64}ULL, {bits & (1 << 64) - 1}ULL)"


class Unit:
    """The C being written. `frame` counts the list items that the current function has reserved."""

    def __init__(self, plan: Plan, layout: Layout) -> None:
        self.plan, self.program, self.layout = plan, plan.program, layout
        self.tables: dict[str, str] = {}
        self.prototypes: list[str] = []
        self.bodies: list[str] = []
        self.frame = self.frames = self._names = 0

    def fresh(self) -> str:
        self._names += 1
        return f"t{self._names}"

    def reserve(self, items: int) -> str:
        self.frame += items
        return f"f + {self.frame - items}"

    def define(self, head: str, parameters: Iterable[str], body: Iterable[str]) -> None:
        """`body` must have been worked out already, so that the frame's size is known."""
        signature = f"{head}({', '.join(['Game *g', 'V *f', *parameters])})"
        lines = [f"V *const above = f + {self.frame};", "(void)above;", *body]
        self.prototypes.append(f"{signature};")
        self.bodies += [f"{signature} {{", *(f"    {line}" for line in lines), "}"]
        self.frames += self.frame
        self.frame = 0

    def table(self, type: str, entries: Iterable[object]) -> str:
        text = f"static const {type} {{}}[] = {{{{{', '.join(map(str, entries)) or 0}}}}};"
        return self.tables.setdefault(text, f"T{len(self.tables)}")

    def type_of(self, expr: Expr) -> str:
        match expr:
            case Op("if", (_, then, _)) | Op("spend", (then,)):
                return self.type_of(then)
            case Op(kind):
                return "List" if kind in _LISTS else "Faces" if kind in _FACE_SETS else "V"
            case Lookup(of_faces=True):
                return "Faces"
            case Local(is_list=True) | Each("filter" | "map" | "flat"):
                return "List"
            case Load(variable) if self.program.variables[variable].is_zone:
                return "List"
            case Call(function) if self.program.functions[function].is_list:
                return "List"
        return "V"

    def reserve_for(self, items: Expr, more: int = 0) -> str:
        return self.reserve(longest(items, self.program) + more)

    def kept(self, expr: Expr) -> str:
        """The value, with a list copied so that later changes to the zones do not alter it."""
        text = self.expr(expr)
        is_fixed = isinstance(expr, Op) and expr.name in ("seats", "list", "only", "ring")
        if self.type_of(expr) != "List" or is_fixed:
            return text
        return f"copied({self.reserve_for(expr)}, {text})"

    def in_order(
        self, args: Sequence[Expr], texts: Sequence[str], template: str, **more: object
    ) -> str:
        """Fills a template so that the arguments are worked out from left to right."""
        if sum(map(_is_ordered, args)) < 2:
            return template.format(*texts, **more)
        names = [self.fresh() for _ in args]
        given = zip(args, names, texts, strict=True)
        steps = "".join(f"{self.type_of(arg)} {temp} = {text}; " for arg, temp, text in given)
        return f"({{ {steps}{template.format(*names, **more)}; }})"

    def call(self, function: str, args: Sequence[Expr], texts: Sequence[str]) -> str:
        slots = "".join(f", {{{index}}}" for index in range(len(args)))
        return self.in_order(args, texts, f"{function}(g, above{slots})")

    def zone(self, place: Expr) -> str:
        """A zone's address and whether it is tracked, as two arguments."""
        assert isinstance(place, Load)
        return f"{self.address(place)}, {self.layout.is_tracked(place.variable)}"

    def address(self, place: Expr) -> str:
        assert isinstance(place, Load)
        index = "0" if place.index is None else self.expr(place.index)
        return f"&g->zones[{self.layout.zones[place.variable]} + {index}]"

    def expr(self, expr: Expr) -> str:
        match expr:
            case Const(value):
                return f"({value})"
            case Local():
                return name(expr)
            case Load():
                return self._load(expr)
            case Lookup():
                return self._lookup(expr)
            case Op():
                return self._op(expr)
            case Each():
                return self._each(expr)
            case Call(function, args):
                text = self.call(f"f{function}", args, [self.expr(arg) for arg in args])
                # The callee's frame is used again by the next call.
                is_list = self.program.functions[function].is_list
                return f"copied({self.reserve(limits.LIST_ITEMS)}, {text})" if is_list else text
            case Mark() | Foreign():
                raise AssertionError("a tallied plan has no marks, and plugins are refused earlier")

    def _load(self, load: Load) -> str:
        variable = self.program.variables[load.variable]
        if variable.is_zone:
            return f"cards_of({self.address(load)})"
        if load.index is None:
            return self.layout.read(load.variable)
        index = self.expr(load.index)
        if not variable.is_seat_flag:
            return self.layout.read(load.variable, index)
        bits = f"(uint32_t){self.layout.read(load.variable)}"
        return (
            f"(V)({bits} >> {index} & 1)"
            if is_never_none(load.index)
            else f"(V)({bits} << 1 >> ({index} + 1) & 1)"
        )

    def _lookup(self, lookup: Lookup) -> str:
        table, index = lookup.table, lookup.index
        spell = face_set if lookup.of_faces else str
        if isinstance(index, Const):
            return f"({spell(table[index.value])})"
        if isinstance(index, Op) and index.name == "face" and not self.layout.face_slot:
            table, index = (
                (*(table[face] for face in self.layout.first_faces), table[-1]),
                index.args[0],
            )
        type = "Faces" if lookup.of_faces else "int8_t" if max(map(abs, table)) < 128 else "V"
        return f"{self.table(type, map(spell, (table[-1], *table[:-1])))}[1 + {self.expr(index)}]"

    def _each(self, each: Each) -> str:
        items, place, out = self.fresh(), self.fresh(), self.fresh()
        into = self.reserve_for(each) if self.type_of(each) == "List" else ""
        start, step = (
            part.format(out=out, into=into, item=name(each.item), body="{body}", site=each.site)
            for part in _LOOPS[each.name]
        )
        step = step.replace("{body}", self.expr(each.body))
        loop = f"for (V {place} = 0; {place} < {items}.size; {place}++)"
        take = f"{declared(each.item)} = {items}.at[{place}]; (void){name(each.item)};"
        source = f"List {items} = {self.expr(each.source)}"
        return f"({{ {source}; {start}; {loop} {{ {take} {step} }} {out}; }})"

    def _op(self, expr: Op) -> str:
        kind, args = expr.name, expr.args
        if kind == "held":
            return f"faces_of(g, {self.zone(args[0])})"
        if kind == "list" and all(isinstance(arg, Const) for arg in args):
            return f"((List){{{self.table('V', map(self.expr, args))}, {len(args)}}})"
        texts = [self.expr(arg) for arg in args]
        if kind in _SHORT_CIRCUITS:
            # A mispredicted branch costs more than a few loads that turn out not to be needed.
            runs = groupby(zip(args, texts, strict=True), key=lambda pair: _is_branchless(pair[0]))
            joiner = _SHORT_CIRCUITS[kind]
            groups = [
                f"({(f' {joiner[0]} ' if plain else f' {joiner} ').join(text for _, text in run)})"
                for plain, run in runs
            ]
            return f"({f' {joiner} '.join(groups)})"
        if kind in ("if", "faces_if"):
            return "({} ? {} : {})".format(*texts)
        if kind == "anyone":
            return f"({texts[0]} != 0)"
        if kind == "spend":
            return f"(spend(g, 1, {expr.site}), {texts[0]})"
        if kind == "count":
            return f"counted(&{texts[0]}, {texts[1]})"
        if kind == "list":
            into = self.reserve(len(args))
            filling = "".join(f"({into})[{i}] = {text}; " for i, text in enumerate(texts))
            return f"({{ {filling}(List){{{into}, {len(args)}}}; }})"
        out, order = self.program.kernel.out, self.program.kernel.order
        if kind in ("neighbor", "ring") and order not in self.plan.constants:
            into = self.reserve(self.program.max_players)
            ring = f"ring_of(g, {into}, stored(&{{order}}), {{0}}, {{1}})"
            template = ring if kind == "ring" else f"nearest({ring}, {self.layout.read(out)})"
            return self.in_order(args, texts, template, order=self.layout.read(order))
        if kind == "neighbor":
            stays = out in self.plan.constants
            template = "beside(g, {0}, {1})" if stays else "neighbor(g, {0}, {1}, {out})"
            return self.in_order(args, texts, template, out=self.layout.read(out))
        if kind == "contains" and isinstance(args[0], Load):
            zone = self.address(args[0])
            return self.in_order(args[1:], texts[1:], "holds({zone}, {0})", zone=zone)
        if kind == "contains":
            return self.in_order(args[::-1], texts[::-1], "contains({1}, {0})")
        into = self.reserve_for(expr) if "{into}" in _TEMPLATES[kind] else ""
        return self.in_order(args, texts, _TEMPLATES[kind], site=expr.site, into=into)


def _is_branchless(expr: Expr) -> bool:
    """Whether it is a cheap table test of a card, for which a branch would be mispredicted."""
    parts = list(subexpressions(expr))
    plain = (Const, Local, Load, Lookup)
    return (
        len(parts) <= 12
        and any(isinstance(part, Lookup) for part in parts)
        and all(
            isinstance(p, plain) or (isinstance(p, Op) and p.name in _BRANCHLESS) for p in parts
        )
    )


def _is_ordered(expr: Expr) -> bool:
    return any(
        isinstance(part, (Call, Each)) or (isinstance(part, Op) and part.name in _ORDERED)
        for part in subexpressions(expr)
    )
