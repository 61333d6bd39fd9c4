"""How to list each action quickly: its gate, split by what each term depends on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from unodsl.program.code import FALSE, TRUE, Call, Expr, Load, Local, negate, op
from unodsl.program.fold import fold, terms_of
from unodsl.program.model import Program
from unodsl.program.plan.optimizer import Optimizer
from unodsl.program.walk import mentions, replace_all, substitute

Group = Literal["moves", "calls", "reactions"]


@dataclass(frozen=True)
class Listing:
    """One action is legal for `player` when `guard` and `seat_test` hold, and then for each
    `target` that passes `test`.

    Targets are the seats in order, or the faces in the hand in order, each standing for the
    longest-held card that shows it; `faces`, if given, narrows those first. `guard` mentions
    neither local. The group `moves` is for the seat whose turn it is. A move is listed again
    under `reactions`, for the other seats.
    """

    action: int
    group: Group
    player: Local
    target: Local | None
    guard: Expr
    seat_test: Expr
    faces: Expr | None
    test: Expr

    @property
    def parts(self) -> list[Expr]:
        return [self.guard, self.seat_test, self.test, *([self.faces] if self.faces else [])]

    def for_player(self, player: Local) -> "Listing":
        renamed = self.mapped(lambda part: substitute(part, {self.player.id: player}))
        return replace(renamed, player=player)

    def mapped(self, change: Callable[[Expr], Expr]) -> "Listing":
        return replace(
            self,
            guard=change(self.guard),
            seat_test=change(self.seat_test),
            faces=self.faces and change(self.faces),
            test=change(self.test),
        )


def listings(program: Program, optimizer: Optimizer) -> tuple[Listing, ...]:
    found = (
        _split(index, group, gate, program, optimizer)
        for index, action in enumerate(program.actions)
        if action.kind != "judged"
        for group, gate in _gates(index, program, optimizer)
    )
    return tuple(listing for listing in found if FALSE not in listing.parts)


def _gates(index: int, program: Program, optimizer: Optimizer) -> Iterator[tuple[Group, Expr]]:
    action = program.actions[index]
    function = optimizer.function(action.gate)
    # Of two actions that print alike, the first stands for both.
    twins = [
        negate(optimizer.expr(Call(other.gate, function.parameters), {}))
        for other in program.actions[:index]
        if (other.word, other.takes) == (action.word, action.takes) and other.kind != "judged"
    ]
    if action.kind != "move":
        yield (
            "calls" if action.kind == "call" else "reactions",
            fold(op("and", function.value, *twins)),
        )
        return
    player, turn = function.parameters[0], Load(program.kernel.turn, never_none=True)
    in_turn = op("eq", player, turn)

    def assuming(truth: Expr) -> Expr:
        gate = replace_all(op("and", function.value, *twins), in_turn, truth)
        return optimizer.expr(replace_all(gate, op("eq", turn, player), truth), {})

    yield "moves", optimizer.expr(replace_all(assuming(TRUE), turn, player), {})
    yield "reactions", fold(op("and", negate(in_turn), assuming(FALSE)))


def _split(index: int, group: Group, gate: Expr, program: Program, optimizer: Optimizer) -> Listing:
    action = program.actions[index]
    player, *rest = program.functions[action.gate].parameters
    target = rest[0] if rest else None
    guards: list[Expr] = []
    seat_tests: list[Expr] = []
    face_tests: list[Expr] = []
    tests: list[Expr] = []
    for term in terms_of("and", gate):
        if isinstance(term, Load) and program.variables[term.variable].is_seat_flag:
            guards.append(op("anyone", Load(term.variable)))
        if not optimizer.face_sets.may_run_early(term):
            tests.append(term)
        elif target is None or not mentions(term, target):
            (seat_tests if mentions(term, player) else guards).append(term)
        elif action.takes == "card" and optimizer.face_sets.where(term, target):
            face_tests.append(term)
        else:
            tests.append(term)
    faces = None
    if target and action.takes == "card":
        faces = optimizer.face_sets.where(fold(op("and", *face_tests)), target)
        if faces:
            known = optimizer.reasoner.assuming({}, op("and", *guards, *seat_tests), True)
            faces = optimizer.face_sets.tidied(optimizer.reasoner.expr(faces, known))
        tests = tests if faces else face_tests + tests
    guard, seat_test, test = (fold(op("and", *terms)) for terms in (guards, seat_tests, tests))
    return Listing(index, group, player, target, guard, seat_test, faces, test)


def window_guard(listings: Sequence[Listing]) -> Expr:
    """False only if no seat has a call or a reaction."""
    return fold(op("or", *(listing.guard for listing in listings if listing.group != "moves")))


def card_moves(listings: Sequence[Listing], program: Program) -> list[Listing]:
    moves = (listing for listing in listings if listing.group == "moves")
    return [listing for listing in moves if program.actions[listing.action].takes == "card"]


def sole_play(listings: Sequence[Listing], program: Program) -> Listing | None:
    """The one move that takes a card, if its faces alone decide which cards it can take."""
    plays = card_moves(listings, program)
    return plays[0] if len(plays) == 1 and plays[0].test == TRUE else None
