"""A step or a value that quietly comes to nothing."""

from collections.abc import Iterator

from unodsl.compiler.lints.code import Code
from unodsl.compiler.lints.subject import Subject, warning
from unodsl.compiler.symbols import Mention
from unodsl.diagnostics import Diagnostic, Edit
from unodsl.program.code import Const, Do, Load, Loop, Op, Run, op
from unodsl.program.fold import fold_all
from unodsl.program.model import NUMBER, Program
from unodsl.program.walk import mentions, statements

_DEEPEST_CALL = 6


def check(subject: Subject) -> Iterator[Diagnostic]:
    for code in subject.code:
        values = {m.term.span: m for m in code.mentions if not isinstance(m.code, Run)}
        for mention in code.mentions:
            if isinstance(mention.code, Run) and (given := values.get(mention.term.span)):
                yield from _argument(subject, code, mention.code, given)
            elif mention.term.form == "call" and mention.term.word == "item":
                yield from _position(code, mention)
        for stmt in statements(code.rule.body if code.key in ("do", "effect") else ()):
            count = stmt.count if isinstance(stmt, Loop) else None
            count = stmt.args[0] if isinstance(stmt, Do) and stmt.name == "deal" else count
            for given in code.where(lambda expr: expr is count):  # noqa: B023
                if _is_negative(given):
                    yield _nothing_below_zero(given)


def _argument(subject: Subject, code: Code, run: Run, given: Mention) -> Iterator[Diagnostic]:
    program, card = subject.program, code.parameter("card")
    places = [
        at for at, arg in enumerate(run.args) if arg in (given.code, op("only", card or Const(0)))
    ]
    if places and _is_negative(given) and _is_a_count(program, run.procedure, places[0], 0):
        yield _nothing_below_zero(given)
    elif places and given.code == card and code.follows_play and _moves_from_a_hand(program, run):
        message = "`card` is the one that was just played, and is no longer in the hand"
        hint = "for one of the player's choice write `a card`, or else `a random card`"
        yield warning("no-effect", message, given.term.span, hint)


def _is_negative(given: Mention) -> bool:
    if isinstance(given.code, Run) or given.type != NUMBER or given.term.name:
        return False
    value = fold_all(given.code)
    return isinstance(value, Const) and value.value < 0 and given.term.span.text.startswith("-")


def _nothing_below_zero(given: Mention) -> Diagnostic:
    hint = "to get rid of cards, write `player discards 1 card`"
    return warning("no-effect", "a count below 0 does nothing", given.term.span, hint)


def _is_a_count(program: Program, index: int, place: int, depth: int) -> bool:
    """Whether a procedure does something that many times."""
    procedure = program.procedures[index]
    parameter = procedure.parameters[place]
    for stmt in statements(procedure.body):
        if isinstance(stmt, Loop) and stmt.count and mentions(stmt.count, parameter):
            return True
        if (
            isinstance(stmt, Run)
            and parameter in stmt.args
            and depth < _DEEPEST_CALL
            and _is_a_count(program, stmt.procedure, stmt.args.index(parameter), depth + 1)
        ):
            return True
    return False


def _moves_from_a_hand(program: Program, run: Run) -> bool:
    bare = program.procedures[run.procedure | 1]
    moves = (s for s in statements(bare.body) if isinstance(s, Do) and s.name in ("move", "tuck"))
    return any(
        isinstance(m.args[1], Load) and m.args[1].variable == program.kernel.hand for m in moves
    )


def _position(code: Code, mention: Mention) -> Iterator[Diagnostic]:
    if not isinstance(mention.code, Op) or mention.code.name != "at":
        return
    index, (items, position) = fold_all(mention.code.args[1]), mention.term.parts
    if isinstance(index, Const) and index.value < 0 and not position.name:
        listed, back = items.span.text, -index.value - 2
        way = {-1: f"first({listed})", 0: f"last({listed})"}.get(back)
        fix = code.fix(Edit(mention.term.span, way or f"item({listed}, count({listed}) - {back})"))
        message = "positions count from 1, so there is never an item here"
        yield warning("no-effect", message, position.span).fixed_by(fix)
