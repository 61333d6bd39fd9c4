"""Questions."""

from unodsl.compiler.builtins.declaration import reserved
from unodsl.compiler.builtins.messages import add_message
from unodsl.compiler.calls import Template
from unodsl.compiler.checker import Checker
from unodsl.compiler.symbols import NO_TYPE, Value, appended
from unodsl.diagnostics import Span, rules_error
from unodsl.names import identifier
from unodsl.program.code import Ask, Expr, constants, op
from unodsl.program.model import SEAT, TRUTH, Prompt, QuestionStyle
from unodsl.syntax.signature import is_word
from unodsl.syntax.tree import Term

_YES_OR_NO = Value(constants([1, 0]), TRUTH.list)
USUAL_PROMPTS = {
    "seat": "Choose a player",
    "card": "Choose a card",
    "color": "Choose a colour",
    "number": "Choose a number",
}


def _ask(
    checker: Checker,
    span: Span,
    asked: Expr,
    options: Value,
    text: Template | None,
    style: QuestionStyle = "choice",
    word: str = "choose",
    optional: bool = False,
) -> Value:
    type = options.type.item
    if type == NO_TYPE:
        raise rules_error("wrong-type", "there is nothing here to choose from", span)
    if optional and not type.blank:
        hint = "use `chooses`, with 0 among the options"
        raise rules_error(
            "wrong-type", f"{type} cannot be none, so it cannot be declined", span, hint
        )
    text = text or Template(USUAL_PROMPTS.get(type.name, "Choose one"), {})
    message, args = add_message(checker, "say", text)
    prompt = Prompt(style, word, type, optional, message, checker.site(span))
    answer = checker.symbols.local(type)
    index = appended(checker.symbols.prompts, prompt)
    checker.emit(span, Ask(answer, index, asked, options.expr, args))
    return Value(answer, type)


@reserved(
    "(player) chooses from (list) [asking (message)]",
    "item",
    "(player) chooses|picks [one] from|of|among (list) [asking (message)]",
    "(player) chooses|picks a card|player from (list) [asking (message)]",
)
def chooses(checker: Checker, span: Span, seat: Expr, items: Value, text: Template | None) -> Value:
    """Asks for one item. One option answers itself, and none gives none. Cards that are offered
    are shown to the chooser."""
    return _ask(checker, span, op("only", seat), items, text)


@reserved("(player) may choose from (list) [asking (message)]", "item")
def may_choose(
    checker: Checker, span: Span, seat: Expr, items: Value, text: Template | None
) -> Value:
    """The same, but `choose none` is an answer too."""
    return _ask(checker, span, op("only", seat), items, text, optional=True)


@reserved("(player) agrees to (message)", "truth")
def agrees(checker: Checker, span: Span, seat: Expr, text: Template) -> Value:
    """Asks for `choose yes` or `choose no`."""
    return _ask(checker, span, op("only", seat), _YES_OR_NO, text)


@reserved("(seats) race to (word) [asking (message)]", "seat")
def race(checker: Checker, span: Span, seats: Expr, word: Term, text: Template | None) -> Value:
    """Waits until one of the seats takes the action of that name, and gives that seat."""
    name = identifier(word.word)
    if word.form not in ("name", "text") or not is_word(name):
        raise rules_error("bad-name", "a race needs one word for players to type", word.span)
    seats = checker.hold(Value(seats, SEAT.list), span)
    text = text or Template("Be quick!", {})
    return _ask(checker, span, seats, Value(seats, SEAT.list), text, "race", name)


@reserved("(seats) judge (message)", "truth")
def judge(checker: Checker, span: Span, seats: Expr, text: Template) -> Value:
    """Asks the table a yes-or-no question about the real world. Any one of the seats answers:
    a person if there is one, and otherwise a bot, by chance."""
    return _ask(checker, span, seats, _YES_OR_NO, text, "verdict")


@reserved("(seats) judge (message) among (list)", "item")
def judge_among(checker: Checker, span: Span, seats: Expr, text: Template, items: Value) -> Value:
    """The same, with a list of answers."""
    return _ask(checker, span, seats, items, text, "verdict")
