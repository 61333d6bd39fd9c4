"""Linked code and plans as indented text. `program/code.py` says what each operation means."""

from collections.abc import Iterable, Mapping, Sequence

from unodsl.diagnostics import printable
from unodsl.disassembler.labels import Section, label
from unodsl.program import code
from unodsl.program.code import Block, Expr, Function, Procedure, Stmt
from unodsl.program.model import Program
from unodsl.program.plan import Plan
from unodsl.program.plan.listing import Listing

_SHOWN_ENTRIES = 6
_INFIX = {
    "and": "and", "or": "or", "eq": "==", "lt": "<", "le": "<=", "add": "+", "sub": "-", "mul": "*",
    "div": "/", "mod": "%", "both": "&", "either": "|",
}  # fmt: skip


def linked_sections(program: Program) -> list[Section]:
    functions, procedures = dict(enumerate(program.functions)), dict(enumerate(program.procedures))
    return _Printer(program).routines(functions, procedures)


def plan_sections(plan: Plan) -> list[Section]:
    printer, variables = _Printer(plan.program), plan.program.variables
    constants = [f"{variables[i].name} = {variables[i].start}" for i in sorted(plan.constants)]
    return [
        _section("", "constants", constants),
        *map(printer.listing, plan.listings),
        *printer.routines(plan.functions, plan.procedures),
    ]


def _under(head: str, lines: Iterable[str], remark: str = "") -> list[str]:
    indented = [f"    {line}" for line in lines] or ["    pass"]
    return [f"{head}:  # {remark}" if remark else f"{head}:", *indented]


def _section(name: str, head: str, lines: Iterable[str], remark: str = "") -> Section:
    return Section(name, "\n".join(map(printable, _under(head, lines, remark))))


def _abridged(entries: Sequence[object]) -> str:
    more = len(entries) - _SHOWN_ENTRIES
    return ", ".join([*map(str, entries[:_SHOWN_ENTRIES]), *[f"and {more} more"] * (more > 0)])


class _Printer:
    def __init__(self, program: Program) -> None:
        self.program = program

    def routines(
        self, functions: Mapping[int, Function], procedures: Mapping[int, Procedure]
    ) -> list[Section]:
        sections = []
        for index, function in functions.items():
            head = "lenient function" if function.lenient else "function"
            call = self.expr(code.Call(index, function.parameters))
            body = [self.whole(function.value)]
            sections.append(_section(function.name, f"{head} {call}", body, self.at(function.site)))
        for index, procedure in procedures.items():
            head = "recursive procedure" if procedure.recursive else "procedure"
            [call] = self.statement(code.Run(index, procedure.parameters))
            body = self.block(procedure.body)
            sections.append(
                _section(procedure.name, f"{head} {call}", body, self.at(procedure.site))
            )
        return sections

    def listing(self, listing: Listing) -> Section:
        name = self.program.actions[listing.action].name
        given = self.listed(filter(None, (listing.player, listing.target)))
        parts = {
            "guard": listing.guard,
            "seat_test": listing.seat_test,
            "faces": listing.faces,
            "test": listing.test,
        }
        lines = [f"{key}: {self.whole(part)}" for key, part in parts.items() if part]
        return _section(name, f"listing {name}({given}) among {listing.group}", lines)

    def at(self, site: int) -> str:
        return str(self.program.sites[site].span)

    def listed(self, exprs: Iterable[Expr]) -> str:
        return ", ".join(map(self.whole, exprs))

    def expr(self, expr: Expr) -> str:
        """In brackets where it needs them as an operand."""
        loose = isinstance(expr, code.Op) and expr.name in (*_INFIX, "if", "faces_if", "not")
        return f"({self.whole(expr)})" if loose else self.whole(expr)

    def whole(self, expr: Expr) -> str:
        program = self.program
        match expr:
            case code.Const(value):
                return str(value)
            case code.Local():
                return label(expr.name, f"v{expr.id}")
            case code.Load(variable, index):
                name = program.variables[variable].name
                return name if index is None else f"{name}[{self.whole(index)}]"
            case code.Lookup():
                return self._lookup(expr)
            case code.Op():
                return self._op(expr)
            case code.Each(way, item, source, body):
                return f"{way}({self.whole(item)} in {self.expr(source)}: {self.whole(body)})"
            case code.Call(function, args):
                name = label(program.functions[function].name, f"f{function}")
                return f"{name}({self.listed(args)})"
            case code.Mark(rule, value):
                return f"rule({program.rules[rule].name}: {self.whole(value)})"
            case code.Foreign(index, args):
                return f"plugin({program.foreigns[index].name}: {self.listed(args)})"

    def _lookup(self, lookup: code.Lookup) -> str:
        table, index = lookup.table, lookup.index
        if lookup.of_faces and isinstance(index, code.Const):
            return self._faces(table[index.value])
        if lookup.of_faces:
            return f"face_sets[{self.whole(index)}]"
        if isinstance(index, code.Op) and index.name == "face" and set(table) <= {0, 1}:
            faces = self._faces(sum(truth << face for face, truth in enumerate(table[:-1])))
            return f"({self.whole(index)} in {faces}{' or none' * table[-1]})"
        return f"table({_abridged(table)})[{self.whole(index)}]"

    def _faces(self, bits: int) -> str:
        faces = self.program.faces
        inside = [face for index, face in enumerate(faces) if bits >> index & 1]
        if 2 * len(inside) <= len(faces):
            return f"{{{_abridged(inside)}}}"
        outside = _abridged([face for index, face in enumerate(faces) if not bits >> index & 1])
        return f"{{all but {outside}}}" if outside else "{all}"

    def _op(self, op: code.Op) -> str:
        if op.name in _INFIX and op.args:
            return f" {_INFIX[op.name]} ".join(map(self.expr, op.args))
        if op.name in ("if", "faces_if"):
            return "if {} then {} else {}".format(*map(self.expr, op.args))
        if op.name == "not":
            return f"not {self.expr(op.args[0])}"
        return f"{op.name}({self.listed(op.args)})"

    def block(self, block: Block) -> list[str]:
        return [line for stmt in block for line in self.statement(stmt)]

    def statement(self, stmt: Stmt) -> list[str]:
        program, whole, listed = self.program, self.whole, self.listed
        match stmt:
            case code.Assign(target, value):
                return [f"{whole(target)} = {whole(value)}"]
            case code.Store(variable, index, value):
                every = (
                    "[all]" if index is None and program.variables[variable].per != "table" else ""
                )
                return [f"{whole(code.Load(variable, index))}{every} = {whole(value)}"]
            case code.If(test, then, otherwise):
                lines = _under(f"if {whole(test)}", self.block(then))
                return lines + (_under("else", self.block(otherwise)) if otherwise else [])
            case code.For(item, source, body):
                return _under(f"for {whole(item)} in {whole(source)}", self.block(body))
            case code.Loop(count, body):
                return _under(f"repeat {whole(count)}" if count else "loop", self.block(body))
            case code.Break():
                return ["break"]
            case code.Run(index, args):
                return [f"{label(program.procedures[index].name, f'p{index}')}({listed(args)})"]
            case code.Do(name, args):
                return [f"{name}({listed(args)})"]
            case code.Ask(target, index, asked, options, args):
                prompt = program.prompts[index]
                given = listed((asked, options, *args))
                text = program.messages[prompt.message].template
                return [f"{whole(target)} = ask {prompt.style} {text!r}({given})"]
            case code.Roll(target, chance, options):
                return [f"{whole(target)} = roll {program.chances[chance].name}({whole(options)})"]
            case code.Say(index, audience, args):
                message, to = program.messages[index], f" to {whole(audience)}" if audience else ""
                return [f"{message.kind} {message.template!r}({listed(args)}){to}"]
            case code.Fire(rule, body):
                return _under(f"rule {program.rules[rule].name}", self.block(body))
