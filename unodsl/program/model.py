"""What a linked ruleset holds besides its code."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from unodsl.diagnostics import Span
from unodsl.program.code import NONE, Block, Const, Expr, Function, Local, Procedure, constants

ActionKind = Literal["move", "call", "reaction", "judged"]
Role = Literal["allow", "forbid", "before", "after", "instead", "adjust", "effect"]
QuestionStyle = Literal["choice", "race", "verdict", "secret", "window"]
# In these, each seat that is asked has options of its own; see `engine.questions`.
ASKED_TOGETHER = ("secret", "window")
EventKind = Literal["say", "announce", "show", "trace", "move", "round"]
# The size of a table when nobody gives one, or as near to it as the rules allow.
USUAL_PLAYERS = 4


@dataclass(frozen=True, slots=True)
class Type:
    """A built-in type or a set of words; with `is_list`, a list of it."""

    name: str
    is_list: bool = False

    @property
    def item(self) -> "Type":
        return Type(self.name)

    @property
    def list(self) -> "Type":
        return Type(self.name, is_list=True)

    @property
    def blank(self) -> int:
        """The value that stands in where there is nothing."""
        return 0 if self.name in ("number", "truth") else NONE

    def __str__(self) -> str:
        return f"a list of {self.name}s" if self.is_list else f"a {self.name}"


NUMBER, TRUTH, SEAT, CARD, COLOR, KIND, TEXT = map(
    Type, ("number", "truth", "seat", "card", "color", "kind", "text")
)
FACE = Type("face")


@dataclass(frozen=True, slots=True)
class Card:
    """A card as it is seen: one face. Copies that look alike are equal."""

    name: str
    kind: str
    color: str | None
    number: int | None
    wild: bool
    points: int
    title: str = field(default="", repr=False)
    icon: str = field(default="", repr=False)
    # The value of its first attribute that holds a colour, which screens draw on it.
    second_color: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Card({self.name!r})"


@dataclass(frozen=True, slots=True)
class Kind:
    """An entry under `cards:`."""

    name: str
    about: str
    aliases: tuple[str, ...]
    span: Span


@dataclass(frozen=True, slots=True)
class Piece:
    """One physical card or die: its faces, the first showing, and the zone where it starts.

    At the sizes of table in `absent`, the set-up puts it away.
    """

    faces: tuple[int, ...]
    home: int
    absent: frozenset[int] = field(default=frozenset(), compare=False)


@dataclass(frozen=True, slots=True)
class Variable:
    """A variable or a zone. One that holds a list starts empty, whatever its `start`.

    `seen_by` is nobody, owner or everyone; for a zone it may also be top (everyone sees the top
    card), and `backs_seen_by` is nobody, others, everyone or top. `lasts` is turn, round or match,
    or tally for a counter of a simulation, which lasts a round.
    """

    name: str
    type: Type
    per: str = "table"
    lasts: str = "round"
    start: int = 0
    seen_by: str = "nobody"
    backs_seen_by: str = "nobody"
    label: str = ""
    about: str = ""
    span: Span | None = None
    is_zone: bool = False

    @property
    def holds_list(self) -> bool:
        return self.type.is_list and not self.is_zone

    @property
    def first_value(self) -> Expr:
        return constants(()) if self.holds_list else Const(self.start)

    @property
    def is_seat_flag(self) -> bool:
        return self.per == "seat" and self.type == TRUTH


@dataclass(frozen=True, slots=True)
class Clock:
    """`seconds` is a function of the seat whose turn it is. `lasts` is turn or round."""

    seconds: int
    lasts: str
    label: str


@dataclass(frozen=True, slots=True)
class ActionRule:
    """An entry under `actions:`. `gate` and `run` take the seat, then any card or target.

    An action is legal when its gate holds. A seat's actions are listed as moves, calls and then
    reactions, each in the order declared, and by face or seat. A face stands for the longest-held
    card that shows it. Of two actions that print alike, the first stands for both. One with a
    `clock` is a judged action that the table itself brings up; see `engine.clocks`.
    """

    name: str
    word: str
    kind: ActionKind
    takes: Literal["card", "seat"] | None
    about: str
    gate: int
    run: int
    span: Span
    clock: Clock | None = None


@dataclass(frozen=True, slots=True)
class Rule:
    """One rule on one `target`. `test` and `body` repeat its code, for lints and counts."""

    name: str
    role: Role
    target: str
    about: str
    span: Span
    origin: str
    in_base: bool
    stage: str = ""
    parameters: tuple[tuple[str, Local], ...] = ()
    test: Expr | None = None
    body: Block = ()
    runs_after: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Declaration:
    """A verb, function or gate that a rule file declares, for the manual."""

    section: str
    name: str
    phrase: str
    about: str
    parameters: tuple[tuple[str, Type], ...]
    stages: tuple[str, ...]
    span: Span


SettingValue = int | bool | str | tuple["SettingValue", ...] | None


@dataclass(frozen=True, slots=True)
class Setting:
    """`value` is plain data; odds are pairs of outcome and weight. `span` is where it was set.

    A number may go `by_players`: pairs of a table size and the number from that size up. `value`
    is then the one for the smallest table.
    """

    name: str
    type: str
    value: SettingValue
    about: str
    origin: str
    span: Span
    by_players: tuple[tuple[int, int], ...] = ()

    def number_at(self, players: int) -> int:
        assert isinstance(self.value, int)
        return next((n for size, n in self.by_players[::-1] if size <= players), self.value)


@dataclass(frozen=True, slots=True)
class Part:
    """A ruleset or variant that is in force; if `is_switched`, only while rules have it on.

    `credits` has its author, version and licence, as far as it gives them.
    """

    name: str
    title: str
    about: str
    is_variant: bool
    span: Span
    is_switched: bool = False
    credits: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Site:
    owner: str
    span: Span


@dataclass(frozen=True, slots=True)
class Message:
    """A text with `{slots}`, and the type of each."""

    kind: EventKind
    template: str
    slots: tuple[tuple[str, Type], ...]
    owner: str


@dataclass(frozen=True, slots=True)
class Prompt:
    """A question. `word` begins its answers; with `optional`, none is one of them.

    One that `counts` picks one of several items, and its last argument is how many are left.
    """

    style: QuestionStyle
    word: str
    type: Type
    optional: bool
    message: int
    site: int
    counts: bool = False


@dataclass(frozen=True, slots=True)
class Chance:
    """A random pick. `name` is what a scenario pins it by; no `weights` means even odds."""

    name: str
    type: Type
    weights: tuple[int, ...]
    site: int


@dataclass(frozen=True, slots=True)
class ForeignCall:
    """A plugin's Python. Only a verb, or a function that `acts`, may change the game or ask."""

    name: str
    plugin: str
    parameters: tuple[Type, ...]
    returns: Type | None
    acts: bool
    call: Callable[..., Any] = field(compare=False)


@dataclass(frozen=True, slots=True)
class Kernel:
    """The variables and zones that the engine itself reads or sets, by their index.

    `face` exists only if some card has several, or can lie `face_down` and show that face of none.
    `turns` counts the round's turns, if a clock needs that. `seen` holds, per card, a bit for each
    seat to which it has been revealed.
    `order` lists every seat clockwise, or is empty while they sit by
    number. The fields after those are for what the core can do without, and
    are None if the base does not declare it as `compiler.kernel` expects.
    """

    hand: int
    draw_pile: int
    discard: int
    turn: int
    dealer: int
    clockwise: int
    color: int
    round: int
    score: int
    out: int
    won: int
    lost: int
    round_winner: int
    debt_amount: int
    debt_seat: int
    seen: int
    order: int
    face: int | None
    face_down: int | None
    turns: int | None
    phase: int | None
    drew_on: int | None
    debt_paid_in: int | None
    # The value of `debt_paid_in` for a debt that is a number of cards.
    paid_in_cards: str
    # The index in `Program.actions` of drawing for a turn.
    draw: int | None
    show_symbols: bool
    # The setting in which a table gives the players' names, if some rule asks for them.
    names: str | None


@dataclass(frozen=True, slots=True)
class Steps:
    """The procedures that the engine runs between actions, none with a parameter.

    A round begins with every card in its home zone, in deck order and on its first face, and every
    variable that does not last the match at its start; `turn` and `dealer` start as seat 0. `round`
    is raised by 1. Then come `start_match` (in the first round), `set_up`, `choose_dealer` (in the
    first round) or `pass_deal`, `deal`, `turn_up` and `open_round`. The match is over once a round
    is closed with `won` set for some seat.
    """

    start_match: int
    set_up: int
    choose_dealer: int
    pass_deal: int
    deal: int
    turn_up: int
    open_round: int


@dataclass(frozen=True)
class Program:
    name: str
    about: str
    parts: tuple[Part, ...]
    settings: tuple[Setting, ...]
    colors: tuple[str, ...]
    symbols: tuple[tuple[str, str], ...]
    kinds: tuple[Kind, ...]
    faces: tuple[Card, ...]
    pieces: tuple[Piece, ...]
    words: tuple[tuple[str, tuple[str, ...]], ...]
    texts: tuple[str, ...]
    translations: tuple[tuple[str, str, str], ...]
    variables: tuple[Variable, ...]
    kernel: Kernel
    steps: Steps
    seating: int
    # The function that says whether two seats are on one side, if the base has one.
    teammate: int | None
    actions: tuple[ActionRule, ...]
    rules: tuple[Rule, ...]
    declarations: tuple[Declaration, ...]
    functions: tuple[Function, ...]
    procedures: tuple[Procedure, ...]
    messages: tuple[Message, ...]
    prompts: tuple[Prompt, ...]
    chances: tuple[Chance, ...]
    foreigns: tuple[ForeignCall, ...]
    sites: tuple[Site, ...]
    min_players: int
    max_players: int
    paints: tuple[tuple[str, str], ...] = ()
    color_word: str = ""

    @property
    def hides_hands(self) -> bool:
        """Whether a seat can hold a card that it does not see."""
        return self.variables[self.kernel.hand].seen_by not in ("everyone", "owner")

    @property
    def plugins_topic(self) -> int:
        """Each prompt is a topic. What a plugin's Python asks has none, and shares the next one."""
        return len(self.prompts)

    @property
    def setting_texts(self) -> dict[str, str]:
        """The values that can stand for the settings' names in an `about`."""
        plain = (s for s in self.settings if s.type in ("number", "text") and not s.by_players)
        return {setting.name: str(setting.value) for setting in plain}

    def setting(self, name: str) -> SettingValue:
        return next(setting.value for setting in self.settings if setting.name == name)

    def names_of(self, type: Type) -> tuple[str, ...]:
        """The names of a type's values, for the types that are a list of names."""
        match type.name:
            case "color":
                return self.colors
            case "kind":
                return tuple(kind.name for kind in self.kinds)
            case "text":
                return self.texts
        return dict(self.words)[type.name]
