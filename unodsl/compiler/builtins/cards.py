"""Moving and turning cards."""

from unodsl import limits
from unodsl.compiler.builtins.declaration import builtin, reserved
from unodsl.compiler.builtins.messages import emit_message
from unodsl.compiler.calls import Template, held_zone
from unodsl.compiler.checker import Checker
from unodsl.compiler.declare import FACE_SHOWN, SEEN
from unodsl.compiler.symbols import Value, appended
from unodsl.diagnostics import Span, rules_error
from unodsl.program.code import (
    FALSE,
    NONE,
    NOTHING,
    Const,
    Do,
    DoName,
    Each,
    Expr,
    For,
    If,
    Load,
    Local,
    Lookup,
    Op,
    Roll,
    Run,
    Stmt,
    Store,
    negate,
    op,
)
from unodsl.program.model import CARD, FACE, NUMBER, SEAT, TRUTH, Chance

EFFECTS = "<effects>"
_PICKS = ("only", "at", "last", "tail")


def _hand_changes(checker: Checker, span: Span, *zones: Load) -> None:
    for zone in dict.fromkeys(zones):
        if zone.variable == checker.kernel_variable("hand").variable and zone.index:
            checker.emit(span, Run(checker.links.procedure("hand_changed"), (zone.index,)))


def _for_cards(checker: Checker, span: Span, cards: Expr, card: Local, *body: Stmt) -> None:
    there = If(negate(op("eq", card, NOTHING)), body)
    checker.emit(span, For(card, cards, (there,), checker.site(span)))


def _hide(checker: Checker, span: Span, cards: Expr) -> None:
    card = checker.symbols.local(CARD)
    _for_cards(
        checker, span, cards, card, Store(checker.kernel_variable(SEEN).variable, card, Const(0))
    )


def _turn_up_on_table(checker: Checker, span: Span, zone: Load) -> None:
    if zone.index is None:
        turn_face_up.lower(checker, span, zone)


def _lying_in(checker: Checker, span: Span, cards: Expr) -> Load:
    """The zone that the cards are picked from in so many words, as in `last(player.hand, 2)`."""
    while isinstance(cards, Each) or (isinstance(cards, Op) and cards.name in _PICKS):
        if isinstance(cards, Each) and cards.name not in ("filter", "best"):
            break
        cards = cards.source if isinstance(cards, Each) else cards.args[0]
    if not isinstance(cards, Load) or not checker.symbols.variables[cards.variable].is_zone:
        hint = "add `from`, as in `move card from player.hand to discard`"
        raise rules_error("wrong-type", "it is not plain which zone these cards lie in", span, hint)
    return held_zone(checker, cards, span)


def _transfer(
    checker: Checker, span: Span, name: DoName, cards: Expr, source: Load | None, destination: Load
) -> None:
    source = source or _lying_in(checker, span, cards)
    if isinstance(cards, Op) and cards.name == "only":
        cards = op("only", checker.hold(Value(cards.args[0], CARD), span))
    else:
        cards = checker.hold(Value(cards, CARD.list), span)
    _hide(checker, span, cards)
    checker.emit(span, Do(name, (cards, source, destination), checker.site(span)))
    _turn_up_on_table(checker, span, destination)
    _hand_changes(checker, span, source, destination)


@reserved("move (cards) [from (zone source)] to (zone destination)")
def move(checker: Checker, span: Span, cards: Expr, source: Load | None, destination: Load) -> None:
    """Puts those of the cards that lie in the source on top of the destination, in order. `from`
    can be left out where the cards name their zone, as in `move last(player.hand) to discard`."""
    _transfer(checker, span, "move", cards, source, destination)


@reserved("move (cards) [from (zone source)] under (zone destination)")
def move_under(
    checker: Checker, span: Span, cards: Expr, source: Load | None, destination: Load
) -> None:
    """The same, but each goes to the bottom."""
    _transfer(checker, span, "tuck", cards, source, destination)


@reserved("deal (amount) from (zone source) to (zone destination)")
def deal(checker: Checker, span: Span, amount: Expr, source: Load, destination: Load) -> None:
    """Moves that many cards off the top, one by one, or as many as there are. Unlike `takes`, it
    never refills the draw pile."""
    amount = checker.hold(Value(amount, NUMBER), span)
    _hide(checker, span, op("tail", source, amount))
    checker.emit(span, Do("deal", (amount, source, destination), checker.site(span)))
    _turn_up_on_table(checker, span, destination)
    _hand_changes(checker, span, source, destination)


@reserved("quietly swap (zone one) with (zone other)")
def quietly_swap(checker: Checker, span: Span, one: Load, other: Load) -> None:
    """Exchanges all the cards of two zones, and tells nobody."""
    checker.emit(span, Do("swap", (one, other)))
    _hand_changes(checker, span, one, other)


@reserved("swap (zone one) with (zone other)")
def swap(checker: Checker, span: Span, one: Load, other: Load) -> None:
    """The same, but the table is told when two players swap hands."""
    if one.variable == other.variable == checker.kernel_variable("hand").variable:
        assert one.index and other.index
        who = {"player": Value(one.index, SEAT), "other": Value(other.index, SEAT)}
        emit_message(checker, span, "say", Template("{player} swaps hands with {other}", who))
    quietly_swap.lower(checker, span, one, other)


@reserved("shuffle (zone)")
def shuffle(checker: Checker, span: Span, zone: Load) -> None:
    """Puts its cards in a random order."""
    checker.emit(span, Do("shuffle", (zone,), checker.site(span)))


@reserved("invert (zone)")
def invert(checker: Checker, span: Span, zone: Load) -> None:
    """Reverses the order of its cards."""
    checker.emit(span, Do("invert", (zone,), checker.site(span)))


def _face_in(checker: Checker, card: Expr, position: int) -> Expr:
    faces = [faces for faces, _ in checker.symbols.deck.pieces]
    return Lookup((*(own[position] if position < len(own) else NONE for own in faces), NONE), card)


@reserved("turn (cards) over")
def turn_over(checker: Checker, span: Span, cards: Expr) -> None:
    """Shows the other of the first two faces of each card. A card with one face stays as it is."""
    if not checker.symbols.deck.many_faced:
        return
    card = checker.symbols.local(CARD)
    front, back = _face_in(checker, card, 0), _face_in(checker, card, 1)
    on_front = op("and", op("eq", op("face", card), front), negate(op("eq", back, NOTHING)))
    turned = Store(
        checker.kernel_variable(FACE_SHOWN).variable, card, op("if", on_front, back, front)
    )
    _for_cards(checker, span, cards, card, turned)


@builtin("turn (cards) face down")
def turn_face_down(checker: Checker, span: Span, cards: Expr) -> None:
    """Hides them from everyone, their holder and the rules too: each is for now the card that says
    `face_down`. It turns up again when it is moved to a zone of the table."""
    if (face := checker.symbols.deck.face_down) is None:
        hint = "add one, as in `cards: {hidden: {face_down: true}}`"
        raise rules_error("missing-key", "no card says how a face-down card looks", span, hint)
    card, shown = checker.symbols.local(CARD), checker.kernel_variable(FACE_SHOWN).variable
    _for_cards(checker, span, cards, card, Store(shown, card, Const(face)))


@builtin("turn (cards) face up")
def turn_face_up(checker: Checker, span: Span, cards: Expr) -> None:
    """Those that lie face down are themselves again, for all who see their zone."""
    if checker.symbols.deck.face_down is not None:
        card, shown = checker.symbols.local(CARD), checker.kernel_variable(FACE_SHOWN).variable
        _for_cards(checker, span, cards, card, Store(shown, card, _face_in(checker, card, 0)))


@builtin("(card) is face down", "truth")
def is_face_down(checker: Checker, span: Span, card: Expr) -> Value:
    """Whether it has been turned so."""
    face = checker.symbols.deck.face_down
    return Value(FALSE if face is None else op("eq", op("face", card), Const(face)), TRUTH)


@reserved("roll (cards)")
def roll(checker: Checker, span: Span, cards: Expr) -> None:
    """Shows one face of each card or die at random. Scenarios pin these rolls as `faces`."""
    symbols = checker.symbols
    if not symbols.deck.many_faced:
        return
    card, face, each = symbols.local(CARD), symbols.local(FACE), symbols.local(FACE)
    sides = range(max(len(faces) for faces, _ in symbols.deck.pieces))
    listed = op("list", *(_face_in(checker, card, side) for side in sides))
    faces = Each("filter", each, listed, negate(op("eq", each, NOTHING)), checker.site(span))
    chance = appended(symbols.chances, Chance("faces", FACE, (), checker.site(span)))
    shown = Store(checker.kernel_variable(FACE_SHOWN).variable, card, face)
    _for_cards(checker, span, cards, card, Roll(face, chance, faces), shown)


@reserved("reveal (cards) to (seats)")
def reveal(checker: Checker, span: Span, cards: Expr, seats: Expr) -> None:
    """Lets those seats go on seeing the cards, until each is next moved."""
    symbols, seen = checker.symbols, checker.kernel_variable(SEEN).variable
    card, seat = symbols.local(CARD), symbols.local(SEAT)
    seats = checker.hold(Value(seats, SEAT.list), span)
    bit = Lookup((*(1 << index for index in range(limits.SEATS)), 1 << limits.SEATS), seat)
    unseen = op("eq", op("mod", op("div", Load(seen, card), bit), Const(2)), Const(0))
    mark = If(unseen, (Store(seen, card, op("add", Load(seen, card), bit)),))
    _for_cards(checker, span, cards, card, For(seat, seats, (mark,), checker.site(span)))


@reserved("apply (card) for (player)")
def apply_effect(checker: Checker, span: Span, card: Expr, player: Expr) -> None:
    """Runs the card's own `effect:` and nothing else. Rules mostly want `takes effect`."""
    checker.emit(span, Run(checker.links.procedure(EFFECTS), (player, card)))
