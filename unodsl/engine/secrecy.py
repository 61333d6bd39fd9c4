"""Finds, from the code alone, which values the table cannot work out from what it is shown.

A value is secret if it comes from the face of a hidden card, a roll, an answer or a plugin, or is
set under a condition that does. There are two ways back into the open: the rules say the value
aloud, or one branch of the condition does something that everyone sees.
"""

from collections import defaultdict
from collections.abc import Mapping
from copy import copy

from unodsl.program.code import (
    NOTHING,
    Ask,
    Assign,
    Block,
    Break,
    Call,
    Const,
    Do,
    Each,
    Expr,
    Fire,
    For,
    Foreign,
    If,
    Load,
    Local,
    Lookup,
    Loop,
    Mark,
    Op,
    Roll,
    Run,
    Say,
    Stmt,
    Store,
    negate,
    op,
)
from unodsl.program.model import CARD
from unodsl.program.plan import Plan
from unodsl.program.walk import expressions, post_order, procedures_run, statements

# What is not known of a value, as bits: which value it is; and of cards, their faces, and their
# places in their zones. `_MIXED` marks cards that come from several zones, and `_ASKER` the seat
# whose action a gate is asked about.
_VALUE, _FACE, _PLACE, _MIXED, _ASKER = 1, 2, 4, 8, 16
_CHOSEN = _VALUE | _FACE | _PLACE
_EVERYTHING = _CHOSEN | _MIXED

_READ_FACES = ("face", "held", "distinct")
_KEEP_ITEMS = (
    "only",
    "need",
    "last",
    "at",
    "tail",
    "metered",
    "spend",
    "if",
    "list",
    "concat",
    "stored",
)


class Secrecy:
    """`variables` holds those that may be secret, and `writers` the procedures that may set one."""

    def __init__(self, plan: Plan) -> None:
        self._plan, program = plan, plan.program
        kernel = program.kernel
        self._public = {i for i, v in enumerate(program.variables) if v.seen_by == "everyone"} | {
            kernel.turn, kernel.dealer, kernel.clockwise, kernel.color, kernel.round, kernel.score,
            kernel.out, kernel.won, kernel.lost, kernel.round_winner, kernel.debt_amount,
            kernel.debt_seat, kernel.order,
        }  # fmt: skip
        # Locals by their ids, and variables by their indexes. These only ever gain bits.
        self._locals: dict[int, int] = defaultdict(int)
        self._variables: dict[int, int] = defaultdict(int)
        # The procedures that may run unnoticed, and the loops that may end so, by `id`.
        self._unnoticed: set[int] = set()
        self._unnoticed_ends: set[int] = set()
        self._calls: dict[tuple[int, tuple[int, ...]], int] = {}
        self._loud: dict[int, bool] = {}
        self._told: dict[tuple[int, int], bool] = {}
        # Only while a gate is gone through for `peeking_rules`.
        self._peeking: set[int] | None = None
        self._seed()
        self._grown = True
        while self._grown:
            self._grown, self._calls = False, {}
            for index, procedure in reversed(plan.procedures.items()):
                self._block(procedure.body, index in self._unnoticed, None)
        secret = {index for index, bits in self._variables.items() if bits & _VALUE}
        self.variables = sorted(secret - self._public - {kernel.seen, kernel.face} - plan.constants)
        self.outlast_rounds = any(program.variables[i].lasts == "match" for i in self.variables)
        self.writers = self._writers()

    def knows_places(self, cards: Expr) -> bool:
        """Whether the table can tell just where these cards lie, as with `last(draw_pile)`."""
        return not self._bits(cards, self._locals) & _PLACE

    def knows_zone(self, cards: Expr) -> bool:
        """Whether it can tell at least in which zone each lies, as with `pick(next.hand)`."""
        return ~self._bits(cards, self._locals) & (_PLACE | _MIXED) != 0

    def peeking_rules(self, gate: int) -> frozenset[int]:
        """The rules behind an action's gate that look at what the acting seat cannot see."""
        walker, function = copy(self), self._plan.functions[gate]
        walker._calls, walker._peeking = {}, set()
        walker._bits(function.value, {function.parameters[0].id: _ASKER})
        return frozenset(walker._peeking)

    def _seed(self) -> None:
        program = self._plan.program
        for action in program.actions:
            if action.takes == "card":
                self._locals[self._plan.procedures[action.run].parameters[1].id] = _PLACE
        for index, variable in enumerate(program.variables):
            # A memory follows single cards, so a list of them is worked out afresh in a redeal.
            if variable.holds_list and variable.type.item == CARD:
                self._variables[index] = _EVERYTHING
        if any(foreign.acts for foreign in program.foreigns):
            # A plugin's Python may set any variable, but is taken to leave the base's workings be.
            base = program.parts[0].span.source
            for index, variable in enumerate(program.variables):
                if variable.span and variable.span.source != base and not variable.is_zone:
                    self._variables[index] = _EVERYTHING

    def _writers(self) -> set[int]:
        procedures, foreigns = self._plan.procedures, self._plan.program.foreigns
        direct = {
            index
            for index, procedure in procedures.items()
            if any(
                isinstance(stmt, Store) and stmt.variable in self.variables
                for stmt in statements(procedure.body)
            )
            or any(
                isinstance(part, Foreign) and foreigns[part.index].acts
                for part in expressions(procedure.body)
            )
        }
        runs = {index: procedures_run(procedure.body) for index, procedure in procedures.items()}
        writers = {i for i in procedures if direct.intersection(post_order([i], runs.__getitem__))}
        return writers if self.variables else set()

    def _bits(self, expr: Expr, locals: Mapping[int, int]) -> int:
        match expr:
            case Const():
                return 0
            case Local():
                return locals.get(expr.id, 0)
            case Load(variable, index):
                return self._loaded(variable, 0 if index is None else self._bits(index, locals))
            case Lookup(_, index):
                return _CHOSEN if self._bits(index, locals) & _FACE else 0
            case Mark(rule, value):
                bits = self._bits(value, locals)
                if self._peeking is not None and bits & _VALUE:
                    self._peeking.add(rule)
                return bits
            case Foreign():
                return _EVERYTHING if self._peeking is None else 0
            case Call(index, args):
                key = index, tuple(self._bits(arg, locals) for arg in args)
                if key not in self._calls:
                    function = self._plan.functions[index]
                    given = {p.id: b for p, b in zip(function.parameters, key[1], strict=True)}
                    self._calls[key] = self._bits(function.value, given)
                return self._calls[key]
            case Each(name, item, source, body):
                items = self._bits(source, locals)
                each = self._bits(body, {**locals, item.id: items})
                if name in ("filter", "best"):
                    return items | (_CHOSEN if each & _VALUE else 0)
                chosen = _CHOSEN if (items | each) & _VALUE else 0
                return chosen if name == "any" else chosen | each | _MIXED
        bits = 0
        for arg in expr.args:
            bits |= self._bits(arg, locals)
        if expr.name in _KEEP_ITEMS:
            return bits | (_MIXED if expr.name in ("if", "list", "concat") else 0)
        return _CHOSEN if bits & (_FACE if expr.name in _READ_FACES else _VALUE) else 0

    def _loaded(self, variable: int, index: int) -> int:
        if index & _VALUE:
            return _EVERYTHING
        declared, is_public = self._plan.program.variables[variable], variable in self._public
        if declared.seen_by == "owner" and index & _ASKER:
            return 0
        if declared.is_zone:
            return 0 if is_public else _FACE
        if declared.type == CARD:
            # A gate is taken to look only at cards of its seat's, such as the drawn one.
            return self._variables[variable] if self._peeking is None else 0
        return 0 if is_public else self._variables[variable]

    def _block(self, block: Block, unnoticed: bool, loop: Stmt | None) -> None:
        """With `unnoticed`, the table cannot tell whether this code runs."""
        unnoticed = unnoticed and not self._is_loud(block)

        def bits(*parts: Expr | None) -> int:
            found = [self._bits(part, self._locals) for part in parts if part is not None]
            hangs = unnoticed or any(each & _VALUE for each in found[1:])
            return _EVERYTHING if hangs else found[0] if found else 0

        def put(table: dict[int, int], key: int, bits: int, value: Expr, rest: Block) -> None:
            if bits & ~table[key] and not self._is_told(value, rest):
                table[key] |= bits
                self._grown = True

        def note(found: set[int], key: int) -> None:
            self._grown |= key not in found
            found.add(key)

        for place, stmt in enumerate(block):
            rest = block[place + 1 :]
            match stmt:
                case Assign(target, value):
                    put(self._locals, target.id, bits(value), target, rest)
                case Ask(target, options=options) | Roll(target, options=options):
                    put(self._locals, target.id, bits(options) | _CHOSEN, target, rest)
                case Store(variable, index, value):
                    put(self._variables, variable, bits(value, index), Load(variable, index), rest)
                case If(test, then, otherwise):
                    seen = self._is_loud(then) or self._is_loud(otherwise)
                    for arm in (then, otherwise):
                        self._block(arm, bool(bits(test) & _VALUE) and not seen, loop)
                case For(item, source, body):
                    put(self._locals, item.id, bits(source), item, body)
                    passes = bits(source) & _VALUE or id(stmt) in self._unnoticed_ends
                    self._block(body, bool(passes), stmt)
                case Loop(count, body):
                    passes = bits(count) & _VALUE or id(stmt) in self._unnoticed_ends
                    self._block(body, bool(passes), stmt)
                case Break() if unnoticed:
                    note(self._unnoticed_ends, id(loop))
                case Fire(_, body):
                    self._block(body, unnoticed, loop)
                case Run(index, args):
                    procedure = self._plan.procedures[index]
                    for parameter, arg in zip(procedure.parameters, args, strict=True):
                        put(self._locals, parameter.id, bits(arg), parameter, procedure.body)
                    if unnoticed:
                        note(self._unnoticed, index)

    def _is_loud(self, block: Block) -> bool:
        """Whether running it is sure to do something that everyone sees."""
        if not block:
            return False
        if id(block) not in self._loud:
            # Rules may lead back to themselves.
            self._loud[id(block)] = False
            self._loud[id(block)] = any(map(self._makes_noise, block))
        return self._loud[id(block)]

    def _makes_noise(self, stmt: Stmt) -> bool:
        match stmt:
            case Say(_, audience):
                return audience in (None, op("seats"))
            case Store(variable):
                return variable in self._public
            case Do(name):
                return name not in ("spend", "shuffle", "invert")
            case If(_, then, otherwise):
                return self._is_loud(then) and self._is_loud(otherwise)
            case Fire(_, body):
                return self._is_loud(body)
            case Run(index):
                return self._is_loud(self._plan.procedures[index].body)
        return isinstance(stmt, Ask)

    def _is_told(self, value: Expr, block: Block) -> bool:
        """Whether the block is sure to make the value known. A card may be named to only some."""
        program = self._plan.program

        def is_it(expr: Expr | None) -> bool:
            if isinstance(expr, Op) and expr.name == "need":
                return is_it(expr.args[0])
            if isinstance(expr, Local) and isinstance(value, Local):
                return expr.id == value.id
            return expr == value

        def tells(stmt: Stmt, rest: Block) -> bool:
            match stmt:
                case Say(message, _, args) if self._makes_noise(stmt):
                    slots = zip(program.messages[message].slots, args, strict=True)
                    return any(is_it(arg) and type.item != CARD for (_, type), arg in slots)
                case Store(variable, _, stored) if variable in self._public:
                    return is_it(stored) and program.variables[variable].type != CARD
                case Do(_, args) if self._makes_noise(stmt):
                    # Everyone sees whose zone grows or shrinks.
                    return any(isinstance(arg, Load) and is_it(arg.index) for arg in args[-2:])
                case Assign(target, copied) if is_it(copied):
                    return self._is_told(target, rest)
                case Fire(_, body):
                    return self._is_told(value, body)
                case If(test, then) if test == negate(op("eq", _tested(test), NOTHING)):
                    return is_it(_tested(test)) and self._is_told(value, then)
                case Run(index, args):
                    return any(is_it(a) and self._passes_on(index, n) for n, a in enumerate(args))
            return False

        return any(tells(stmt, block[place + 1 :]) for place, stmt in enumerate(block))

    def _passes_on(self, index: int, place: int) -> bool:
        if (index, place) not in self._told:
            procedure = self._plan.procedures[index]
            self._told[index, place] = False
            self._told[index, place] = self._is_told(procedure.parameters[place], procedure.body)
        return self._told[index, place]


def _tested(test: Expr) -> Expr:
    """The first operand of the first operand, which in `x is not none` is x."""
    for _ in range(2):
        test = test.args[0] if isinstance(test, Op) and test.args else test
    return test
