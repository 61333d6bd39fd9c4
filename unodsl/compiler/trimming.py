"""Rewritings of linked procedures, so that rules pay only for the features that they use."""

from collections.abc import Sequence
from dataclasses import replace

from unodsl.compiler.symbols import Symbols
from unodsl.program.code import (
    FALSE,
    TRUE,
    Block,
    Do,
    Expr,
    Function,
    If,
    Load,
    Procedure,
    Run,
    Store,
    constants,
    op,
)
from unodsl.program.model import CARD, TRUTH, Piece, Variable
from unodsl.program.walk import (
    expressions_of,
    map_statement,
    post_order,
    procedures_run,
    statements,
    subexpressions,
)


def put_off(
    procedures: dict[int, Procedure], verb: Run, action: int, stage: range, symbols: Symbols
) -> None:
    """Makes a verb wait for those statements of an action, if what comes before can lead to it."""
    body, name = procedures[action].body, procedures[verb.procedure].name
    early = procedures_run(body[: stage.start])
    if verb.procedure not in post_order(early, lambda i: procedures_run(procedures[i].body)):
        return
    is_first = f"<{name} waits>" not in symbols.variable_ids
    if is_first:
        symbols.add_variable(Variable(f"<{name} waits>", TRUTH))
        symbols.add_variable(Variable(f"<{name} is due>", TRUTH))
    waits, due = (symbols.variable_ids[f"<{name} {state}>"] for state in ("waits", "is due"))
    if is_first:
        now = (Store(due, None, FALSE), *procedures[verb.procedure].body)
        guarded = (If(Load(waits), (Store(due, None, TRUE),), now),)
        procedures[verb.procedure] = replace(procedures[verb.procedure], body=guarded)
    held = Store(waits, None, TRUE), *body[: stage.start], Store(waits, None, FALSE)
    late = (*body[stage.start : stage.stop], If(Load(due), (verb,)), *body[stage.stop :])
    procedures[action] = replace(procedures[action], body=(*held, *late))


def put_away(
    procedures: dict[int, Procedure], set_up: int, pieces: Sequence[Piece], symbols: Symbols
) -> None:
    """Begins each round by moving to a zone of their own the cards that this table leaves out."""
    groups: dict[tuple[frozenset[int], int], list[int]] = {}
    for card, piece in enumerate(pieces):
        if piece.absent:
            groups.setdefault((piece.absent, piece.home), []).append(card)
    if not groups:
        return
    box, whole = (
        symbols.add_variable(Variable("<box>", CARD.list, is_zone=True)),
        procedures[set_up],
    )
    moves = (
        If(
            op("contains", constants(sorted(absent)), op("seat_count")),
            (Do("move", (constants(cards), Load(home), Load(box)), whole.site),),
        )
        for (absent, home), cards in groups.items()
    )
    procedures[set_up] = replace(whole, body=(*moves, *whole.body))


def without_unread_notes(
    procedures: Sequence[Procedure], functions: Sequence[Function], notes: set[int]
) -> list[Procedure]:
    """Leaves out the setting of those of these variables that no code reads."""
    parts = [*subexpressions(*(function.value for function in functions))]
    unread = notes - {part.variable for part in parts if isinstance(part, Load)}
    for stmt in statements(stmt for procedure in procedures for stmt in procedure.body):
        read = {p.variable for p in subexpressions(*expressions_of(stmt)) if isinstance(p, Load)}
        # Adding to a variable is no use of it.
        unread -= read - ({stmt.variable} if isinstance(stmt, Store) else set())

    def same(expr: Expr) -> Expr:
        return expr

    def trimmed(block: Block) -> Block:
        kept = (s for s in block if not (isinstance(s, Store) and s.variable in unread))
        return tuple(map_statement(stmt, same, trimmed) for stmt in kept)

    return [replace(procedure, body=trimmed(procedure.body)) for procedure in procedures]
