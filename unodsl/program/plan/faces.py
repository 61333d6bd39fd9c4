"""Turns a condition on a card into the set of faces that meet it, so that a whole hand is
tested at once."""

import operator
from collections.abc import Callable, Sequence
from functools import reduce

from unodsl.program.code import (
    NONE,
    NOTHING,
    Call,
    Const,
    Expr,
    Load,
    Local,
    Lookup,
    Mark,
    Op,
    negate,
    op,
)
from unodsl.program.fold import fold
from unodsl.program.model import Program
from unodsl.program.plan.bounds import Bounds
from unodsl.program.walk import mentions, subexpressions

# The widest integer that C compilers offer.
MOST_FACES = 128

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "eq": operator.eq,
    "lt": operator.lt,
    "le": operator.le,
}
# `count` changes a counter, and the rest take too long to be worth working out in vain.
_NEVER_EARLY = ("count", "div", "mod", "mul", "range", "concat")
_SHIFTS: dict[str, Callable[[int, int], int]] = {"add": operator.add, "sub": operator.sub}


def fixed(faces: int) -> Lookup:
    return Lookup((faces,), NOTHING, of_faces=True)


def _is_choice(faces: Expr) -> bool:
    return isinstance(faces, Op) and faces.name == "faces_if"


def _is_small(faces: Expr) -> bool:
    return sum(1 for _ in subexpressions(faces)) <= 30


class FaceSets:
    def __init__(self, program: Program) -> None:
        self.program, self.count = program, len(program.faces)
        self.every, self.no = fixed((1 << self.count) - 1), fixed(0)
        self._bounds = Bounds(program)

    def may_run_early(self, expr: Expr) -> bool:
        """Whether it may be worked out even where the terms before it would have prevented that."""
        return not self._bounds.can_fault(expr) and not any(
            isinstance(part, (Call, Mark)) or (isinstance(part, Op) and part.name in _NEVER_EARLY)
            for part in subexpressions(expr)
        )

    def where(self, test: Expr, card: Local) -> Expr | None:
        """The set of faces for which `test` holds of `card`.

        None if the test depends on more of the card than its face, or is too complex.
        """
        if self.count > MOST_FACES or not self.may_run_early(test):
            return None
        return self._set(test, card, wanted=True)

    def _set(self, test: Expr, card: Local, wanted: bool) -> Expr | None:
        if not mentions(test, card):
            return self._choice(test, *((self.every, self.no) if wanted else (self.no, self.every)))
        if isinstance(test, Op) and test.name == "not":
            return self._set(test.args[0], card, not wanted)
        if isinstance(test, Op) and test.name in ("and", "or", "if"):
            is_choice = test.name == "if"
            parts = [self._set(arg, card, wanted) for arg in test.args[is_choice:]]
            sets = [part for part in parts if part is not None]
            if len(sets) < len(parts) or (is_choice and mentions(test.args[0], card)):
                return None
            if is_choice:
                return self._choice(test.args[0], *sets)
            return self.joined(sets, both=(test.name == "and") == wanted)
        return self._tabulated(test, card, wanted)

    def tidied(self, faces: Expr) -> Expr:
        """Lifts choices above intersections and unions, so that fewer of those are worked out."""
        if not isinstance(faces, Op):
            return faces
        if faces.name == "faces_if":
            return self._choice(faces.args[0], *map(self.tidied, faces.args[1:]))
        both = faces.name == "both"
        left, right = map(self.tidied, faces.args)
        if _is_choice(left) and _is_choice(right):
            assert isinstance(left, Op) and isinstance(right, Op)
            if left.args[0] in (right.args[0], negate(right.args[0])) or right.args[0] == negate(
                left.args[0]
            ):
                paired = right.args[1:] if left.args[0] == right.args[0] else right.args[:0:-1]
                branches = (
                    self._join(a, b, both) for a, b in zip(left.args[1:], paired, strict=True)
                )
                return self._choice(left.args[0], *branches)
        for one, other in ((left, right), (right, left)):
            neutral = self.every if both else self.no
            if (
                isinstance(one, Op)
                and _is_choice(one)
                and neutral in one.args[1:]
                and _is_small(other)
            ):
                return self._choice(
                    one.args[0], *(self._join(a, other, both) for a in one.args[1:])
                )
        return self._join(left, right, both)

    def joined(self, sets: Sequence[Expr], *, both: bool) -> Expr | None:
        """The sets' intersection or union; None if they are too many to nest."""
        if len(sets) > 16:
            return None
        start: Expr = self.every if both else self.no
        return reduce(lambda right, left: self._join(left, right, both), reversed(sets), start)

    def _join(self, left: Expr, right: Expr, both: bool) -> Expr:
        neutral, decisive = (self.every, self.no) if both else (self.no, self.every)
        for one, other in ((left, right), (right, left)):
            if one == neutral:
                return other
            if one == decisive:
                return decisive
        for one, other in ((left, right), (right, left)):
            if isinstance(one, Op) and one.name == "faces_if" and decisive in one.args[1:]:
                test, then, otherwise = one.args
                return self._choice(
                    test, self._join(then, other, both), self._join(otherwise, other, both)
                )
            if isinstance(one, Lookup) and isinstance(other, Lookup):
                combine = operator.and_ if both else operator.or_
                if one.index in (NOTHING, other.index):
                    entries = one.table * (len(other.table) // len(one.table))
                    return Lookup(tuple(map(combine, entries, other.table)), other.index, True)
        return op("both" if both else "either", left, right)

    def _choice(self, test: Expr, then: Expr, otherwise: Expr) -> Expr:
        if isinstance(test, Const):
            return then if test.value else otherwise
        return then if then == otherwise else op("faces_if", test, then, otherwise)

    def _tabulated(self, test: Expr, card: Local, wanted: bool) -> Expr | None:
        own = op("face", card)

        def mask(truths: Sequence[int]) -> int:
            return sum(1 << face for face in range(self.count) if bool(truths[face]) == wanted)

        if (alone := self._column(test)) and alone[0] == own:
            return fixed(mask(alone[1]))
        if not isinstance(test, Op) or test.name not in _COMPARISONS:
            return None
        left, right = map(self._column, test.args)
        if not left or not right:
            return None
        compare, flipped = _COMPARISONS[test.name], left[0] != own
        (subject, column), (other, values) = (right, left) if flipped else (left, right)
        if subject != own or mentions(other, card):
            return None
        masks = {
            value: mask([compare(value, x) if flipped else compare(x, value) for x in column])
            for value in set(values)
        }
        if len(masks) == 1:
            return fixed(masks[values[0]])
        return Lookup(tuple(masks[value] for value in values), other, of_faces=True)

    def _column(self, expr: Expr) -> tuple[Expr, Sequence[int]] | None:
        """The one input that an expression depends on, and its value for each case of that."""
        if isinstance(expr, Const):
            return NOTHING, (expr.value,)
        if isinstance(expr, Lookup):
            return (expr.index, expr.table) if self._column(expr.index) else None
        if isinstance(expr, Op) and expr.name == "face":
            return expr, (*range(self.count), NONE)
        if isinstance(expr, Load):
            type = self.program.variables[expr.variable].type
            if type.name in ("color", "kind"):
                return expr, (*range(len(self.program.names_of(type))), NONE)
        if isinstance(expr, Op) and expr.name in _SHIFTS:
            base, by = self._column(expr.args[0]), fold(expr.args[1])
            if base and isinstance(by, Const):
                return base[0], [_SHIFTS[expr.name](value, by.value) for value in base[1]]
        return None
