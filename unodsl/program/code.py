"""The code that every back end runs. `tests/backends/oracle` runs it just as it is described here.

A value is a whole number, a list of whole numbers, or (only after planning) a set of faces.
Seats, cards, faces, colours, kinds, words and texts are indexes from 0, and `NONE` is -1. A truth
is 0 or 1. Lists are values: nothing changes one in place, and none is longer than
`limits.LIST_ITEMS`. Expressions change nothing, and are evaluated left to right. A `site` is an
index into `Program.sites`, the place to blame for a fault.

A plan never adds a fault. It may drop one, by skipping an expression whose value makes no
difference, and of several faults in one statement it may report any.
"""

from dataclasses import dataclass, field
from typing import Literal

NONE = -1
PROBE = -1

OpName = Literal[
    # Truths. `and`, `or` (of any number of terms) and `if` evaluate only what they need.
    "not", "and", "or", "if", "eq", "lt", "le",
    # Numbers. A result beyond ±limits.NUMBER is the fault `overflow`. `div` rounds down and `mod`
    # takes the divisor's sign; both fault with `division` on 0. `bump(a)` is an unchecked a + 1.
    "add", "sub", "mul", "div", "mod", "min", "max", "bump",
    # `need(x)` is x, or the fault `none` when x is NONE.
    "need",
    # `face(card)` is the face that it shows now, and NONE for NONE.
    "face",
    # `neighbor(seat, clockwise)` is the nearest seat that way round that is not out, or else the
    # seat itself. `ring(seat, clockwise)` lists all seats that way round, the given one last.
    # Neither is given NONE, and both go by `Kernel.order`.
    "seat_count", "seats", "neighbor", "ring",
    # `list(a, b, …)`. `only(x)` is [x], or [] for NONE. `range(a, b)` includes both ends.
    # `range`, `concat` and `flat` fault with `long-list`. `tail(list, n)` is the last n or fewer.
    # `distinct` also sorts. A variable that holds a list is always read as `stored(Load)`, so a
    # list that is a bare Load is a zone.
    "list", "only", "range", "concat", "tail", "distinct", "stored",
    # `at(list, i, fallback)` counts from 0; `last(list, fallback)`. `sum` faults only if the
    # total overflows. `least` and `most` of no numbers are 0.
    "length", "at", "last", "contains", "sum", "least", "most",
    # Sets of faces. `held(cards)` is the faces shown, `some(set)` whether it has any, and
    # `faces_if(truth, set, set)` a choice.
    "held", "both", "either", "faces_if", "some",
    # `anyone(Load of a truth per seat, with no index)` is whether any seat has it.
    "anyone",
    # `spend(x)` takes one step from the budget and then evaluates x. `metered(list)` evaluates
    # the list and then takes its length. Both fault with `steps` once the budget is below 0.
    "spend", "metered",
    # `count(Load of a counter, truth)` adds the truth to the counter, and is the truth.
    "count",
]  # fmt: skip

DoName = Literal[
    # A zone is given as its Load, with an index that is never NONE. Its top is its last card.
    # `move(cards, from, to)` takes each card in turn, if it lies in `from`, to the top of `to`.
    # `tuck` takes each to the bottom. `deal(n, from, to)` moves the top card min(n, size) times.
    "move", "tuck", "deal", "swap", "shuffle", "invert",
    # Ends the round at once: nothing more of the action runs.
    "close",
    # `spend(n)` takes max(n, 0) steps.
    "spend",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Const:
    value: int


@dataclass(frozen=True, slots=True)
class Local:
    """A parameter or temporary: `is_list` if it holds a list, `never_none` if it is never NONE, and
    `mutable` if more than one statement sets it."""

    id: int
    is_list: bool = False
    never_none: bool = False
    mutable: bool = False
    # What the rule file calls it, if anything. It is only for printing.
    name: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Load:
    """A variable or zone. `index` is its seat or card; NONE reads the blank value."""

    variable: int
    index: "Expr | None" = None
    never_none: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class Lookup:
    """`table[index]`, where the last entry serves NONE. The index is always in range.

    With `of_faces`, each entry is a set of faces, as a bit mask.
    """

    table: tuple[int, ...]
    index: "Expr"
    of_faces: bool = False


@dataclass(frozen=True, slots=True)
class Op:
    name: OpName
    args: tuple["Expr", ...] = ()
    site: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Each:
    """`body` for each item in order. `flat` joins the lists that it gives, `any` stops at the
    first truth, and `best` is the first item with the highest body, or NONE."""

    name: Literal["filter", "map", "flat", "any", "best"]
    item: Local
    source: "Expr"
    body: "Expr"
    site: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Call:
    """The value of `Program.functions[function]`."""

    function: int
    args: tuple["Expr", ...]


@dataclass(frozen=True, slots=True)
class Mark:
    """A truth that is the verdict of an `allow` or `forbid` rule, for traces and counts."""

    rule: int
    value: "Expr"


@dataclass(frozen=True, slots=True)
class Foreign:
    """A call of `Program.foreigns[index]`, which is a plugin's Python.

    With the index `PROBE`, which only `search` adds, it calls the machine's probe.
    """

    index: int
    args: tuple["Expr", ...]
    site: int = field(default=0, compare=False)


Expr = Const | Local | Load | Lookup | Op | Each | Call | Mark | Foreign


@dataclass(frozen=True, slots=True)
class Assign:
    target: Local
    value: Expr


@dataclass(frozen=True, slots=True)
class Store:
    """Sets a variable, evaluating the index first. An index is never NONE; without one, a
    variable per seat or card is set for every seat at the table, or every card."""

    variable: int
    index: Expr | None
    value: Expr


@dataclass(frozen=True, slots=True)
class If:
    """One that a rule file spells out has a `site`, as has such an `if` among the operations."""

    test: Expr
    then: "Block"
    otherwise: "Block" = ()
    site: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class For:
    item: Local
    source: Expr
    body: "Block"
    site: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Loop:
    """Runs `body` `count` times, which is evaluated once, or without a count until `Break`."""

    count: Expr | None
    body: "Block"
    site: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Break:
    pass


@dataclass(frozen=True, slots=True)
class Run:
    """Runs `Program.procedures[procedure]`."""

    procedure: int
    args: tuple[Expr, ...] = ()


@dataclass(frozen=True, slots=True)
class Do:
    name: DoName
    args: tuple[Expr, ...] = ()
    site: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Ask:
    """Puts `Program.prompts[prompt]` to the seats in `asked`; see `engine.questions`."""

    target: Local
    prompt: int
    asked: Expr
    options: Expr
    args: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Roll:
    """Picks one of `options` by `Program.chances[chance]`; see `engine.chance`."""

    target: Local
    chance: int
    options: Expr


@dataclass(frozen=True, slots=True)
class Say:
    """Reports `Program.messages[message]`, to everyone or to the seats in `audience`."""

    message: int
    audience: Expr | None
    args: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Fire:
    """The work of one rule, kept apart for traces and counts."""

    rule: int
    body: "Block"


Stmt = Assign | Store | If | For | Loop | Break | Run | Do | Ask | Roll | Say | Fire
Block = tuple[Stmt, ...]


@dataclass(frozen=True, slots=True)
class Function:
    """With `lenient`, which only a plan sets, it gives 0 where it would otherwise fault."""

    name: str
    parameters: tuple[Local, ...]
    value: Expr
    is_list: bool
    site: int
    lenient: bool = False


@dataclass(frozen=True, slots=True)
class Procedure:
    """With `recursive`, rules can lead back to it. More than `limits.RULE_DEPTH` such calls in
    progress at once are the fault `depth`."""

    name: str
    parameters: tuple[Local, ...]
    body: Block
    site: int
    recursive: bool = False


TRUE, FALSE, NOTHING = Const(1), Const(0), Const(NONE)


def op(name: OpName, *args: Expr, site: int = 0) -> Op:
    return Op(name, args, site)


def negate(truth: Expr) -> Op:
    return Op("not", (truth,))


def constants(values: "tuple[int, ...] | list[int] | range") -> Op:
    return Op("list", tuple(map(Const, values)))
