"""Decides, where that is cheap, that a condition can never hold."""

from collections.abc import Iterator, Sequence

from unodsl.program.code import FALSE, NONE, TRUE, Call, Const, Expr, Function, Lookup, Mark, Op
from unodsl.program.fold import fold, fold_all
from unodsl.program.walk import map_operands, operands, replace_all, subexpressions, substitute

_MOST_CASES, _MOST_WORK = 600, 1_000_000
_MOST_CALLS_OPENED = 40


def can_hold(condition: Expr, functions: Sequence[Function], face_count: int) -> bool:
    """False only if no card face, word or state makes `condition` true."""
    calls_left = _MOST_CALLS_OPENED

    def opened(expr: Expr) -> Expr:
        nonlocal calls_left
        if isinstance(expr, Mark):
            return opened(expr.value)
        if isinstance(expr, Call) and calls_left > 0:
            calls_left -= 1
            function = functions[expr.function]
            given = zip(function.parameters, expr.args, strict=True)
            return opened(substitute(function.value, {local.id: arg for local, arg in given}))
        return fold(map_operands(expr, opened))

    waiting = [opened(condition)]
    # Each case rewrites the whole condition, so a long one gets fewer.
    size = sum(1 for _ in subexpressions(*waiting))
    for _ in range(min(_MOST_CASES, _MOST_WORK // (size * max(face_count, size)))):
        if not waiting:
            return False
        case = waiting.pop()
        if case == TRUE:
            return True
        if case != FALSE:
            waiting += set(_cases(case, face_count))
    return any(case != FALSE for case in waiting)


def _cases(condition: Expr, face_count: int) -> Iterator[Expr]:
    """The condition with one of its unknowns replaced by each value that it can have."""
    atom = condition
    while isinstance(atom, Op) and atom.name in ("and", "or", "not", "if"):
        atom = next(arg for arg in atom.args if not isinstance(arg, Const))
    subject, values = _unknown(atom, condition, face_count)
    for value in values:
        yield fold_all(replace_all(condition, subject, Const(value)))


def _unknown(atom: Expr, whole: Expr, face_count: int) -> tuple[Expr, Sequence[int]]:
    from_faces = _face_behind(atom)
    if from_faces is not None:
        faces = range(NONE, face_count)
        uses = [part for part in subexpressions(whole) if from_faces in operands(part)]
        tables = [part.table for part in uses if isinstance(part, Lookup)]
        if not uses or len(tables) < len(uses):
            return from_faces, faces
        # One face stands for all that the condition cannot tell from it.
        return from_faces, list({tuple(t[face] for t in tables): face for face in faces}.values())
    if isinstance(atom, Op) and atom.name == "eq" and isinstance(atom.args[1], Const):
        uses = [part for part in subexpressions(whole) if atom.args[0] in getattr(part, "args", ())]
        named = [
            part.args[1].value
            for part in uses
            if isinstance(part, Op) and part.name == "eq" and isinstance(part.args[1], Const)
        ]
        if len(named) == sum(part == atom.args[0] for part in subexpressions(whole)):
            return atom.args[0], [*named, max(named) + 1]
    return atom, (0, 1)


def _face_behind(atom: Expr) -> Expr | None:
    """The `face` operation whose value alone decides this test, if there is one."""
    if isinstance(atom, Op) and atom.name == "face":
        return atom
    index = getattr(atom, "index", None)
    if isinstance(index, Op) and index.name == "face":
        return index
    if isinstance(atom, Op) and atom.name in ("eq", "lt", "le"):
        return next(filter(None, map(_face_behind, atom.args)), None)
    return None
