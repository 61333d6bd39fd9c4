"""A variable that nothing reads."""

from collections.abc import Iterator
from dataclasses import astuple

from unodsl.compiler.lints.subject import Subject, warning
from unodsl.diagnostics import Diagnostic
from unodsl.names import is_private
from unodsl.program.code import Load, Store
from unodsl.program.walk import expressions_of, statements, subexpressions


def check(subject: Subject) -> Iterator[Diagnostic]:
    program = subject.program
    own = [(i, v) for i, v in enumerate(program.variables) if subject.owns(v.span)]
    # A plugin's Python may read any variable by name.
    if not own or program.foreigns:
        return
    read, written = set(astuple(program.kernel)), set()
    for stmt in statements(s for procedure in program.procedures for s in procedure.body):
        loads = {e.variable for e in subexpressions(*expressions_of(stmt)) if isinstance(e, Load)}
        if isinstance(stmt, Store):
            written.add(stmt.variable)
            loads.discard(stmt.variable)
        read |= loads
    parts = subexpressions(*(function.value for function in program.functions))
    read |= {part.variable for part in parts if isinstance(part, Load)}
    read |= {piece.home for piece in program.pieces}
    for index, variable in own:
        if index in read or (index in written and variable.seen_by != "nobody"):
            continue
        assert variable.span is not None
        # It may serve a word of that file which these rules do not use, and so is not linked.
        if variable.span.source.bundled and is_private(variable.name):
            continue
        what = f"the {'zone' if variable.is_zone else 'variable'} `{variable.name}`"
        if index in written:
            hint = "use it in a rule, show it with `seen_by`, or remove it"
            yield warning("unused-variable", f"{what} is set but never used", variable.span, hint)
        else:
            yield warning("unused-variable", f"{what} is never used", variable.span, "remove it")
