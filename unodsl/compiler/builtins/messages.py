"""Messages."""

from unodsl.compiler.builtins.declaration import reserved
from unodsl.compiler.calls import Template
from unodsl.compiler.checker import Checker
from unodsl.compiler.members import card_attribute
from unodsl.compiler.slots import renamed, slot_names
from unodsl.compiler.symbols import Value, appended
from unodsl.diagnostics import Span
from unodsl.program.code import NONE, Expr, Lookup, Say
from unodsl.program.model import TEXT, EventKind, Message


def add_message(checker: Checker, kind: EventKind, text: Template) -> tuple[int, tuple[Expr, ...]]:
    names = slot_names({code: value.type for code, value in text.slots.items()})
    slots = tuple((names[code], value.type) for code, value in text.slots.items())
    message = Message(kind, renamed(text.text, names), slots, checker.owner)
    index = appended(checker.symbols.messages, message)
    return index, tuple(value.expr for value in text.slots.values())


def emit_message(
    checker: Checker, span: Span, kind: EventKind, text: Template, audience: Expr | None = None
) -> None:
    index, args = add_message(checker, kind, text)
    checker.emit(span, Say(index, audience, args))


@reserved("say (message)")
def say(checker: Checker, span: Span, text: Template) -> None:
    """Tells the table: `say "{player} takes {card}"`. A card is named only to those who see it."""
    emit_message(checker, span, "say", text)


@reserved("announce (message)")
def announce(checker: Checker, span: Span, text: Template) -> None:
    """The same, for something that screens should make stand out."""
    emit_message(checker, span, "announce", text)


@reserved("show (message) to (seats)")
def show(checker: Checker, span: Span, text: Template, audience: Expr) -> None:
    """Tells those seats alone, once, and names every card in it to them."""
    emit_message(checker, span, "show", text, audience)


@reserved("about(card)", "text")
def about(checker: Checker, span: Span, card: Expr) -> Value:
    """The card's `about`, to read out a card that carries an instruction."""
    symbols = checker.symbols
    texts = tuple(symbols.text(kind.about) for kind in symbols.deck.kinds)
    return Value(Lookup((*texts, NONE), card_attribute(checker, card, "kind")), TEXT)
