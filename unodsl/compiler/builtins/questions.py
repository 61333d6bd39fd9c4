"""Questions."""

from unodsl.compiler.builtins.declaration import builtin, reserved
from unodsl.compiler.builtins.lists import several_of
from unodsl.compiler.builtins.messages import add_message
from unodsl.compiler.calls import Template
from unodsl.compiler.checker import Checker
from unodsl.compiler.symbols import NO_TYPE, Value, appended
from unodsl.diagnostics import Span, rules_error
from unodsl.names import identifier
from unodsl.program.code import (
    NOTHING,
    Ask,
    Assign,
    Break,
    Expr,
    For,
    If,
    Local,
    constants,
    negate,
    op,
)
from unodsl.program.fold import EMPTY
from unodsl.program.model import NUMBER, SEAT, TRUTH, Prompt, QuestionStyle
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
    left: Expr | None = None,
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
    prompt = Prompt(style, word, type, optional, message, checker.site(span), left is not None)
    answer = checker.symbols.local(type)
    index = appended(checker.symbols.prompts, prompt)
    checker.emit(span, Ask(answer, index, asked, options.expr, (*args, left) if left else args))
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


@builtin(
    "(player) chooses (amount) of (list) [asking (message)]",
    "list",
    "(player) chooses|picks (amount) [cards|players] from|of (list) [asking (message)]",
)
def chooses_several(
    checker: Checker, span: Span, seat: Expr, amount: Expr, items: Value, text: Template | None
) -> Value:
    """Asks for that many different items, and nothing happens until all are named, on one line or
    one by one. If there are no more than that, it gives them all unasked."""
    asked = op("only", checker.hold(Value(seat, SEAT), span))
    amount = checker.hold(Value(amount, NUMBER), span)
    pool = Value(checker.hold(items, span), items.type)

    def one(rest: Expr, left: Expr) -> Value:
        return _ask(checker, span, asked, Value(rest, items.type), text, left=left)

    asking, chosen = checker.apart(lambda: several_of(checker, span, pool, amount, one))
    assert isinstance(chosen.expr, Local)
    has_choice = op("lt", amount, op("length", pool.expr))
    checker.emit(span, If(has_choice, asking, (Assign(chosen.expr, pool.expr),)))
    checker.emit(span, If(op("eq", asked.args[0], NOTHING), (Assign(chosen.expr, EMPTY),)))
    return chosen


@builtin(
    "(list) secretly choose from (formula) [asking (message)]",
    "list",
    "(list) secretly choose|pick [a] [card|player] from (formula) [asking (message)]",
)
def secretly_choose(
    checker: Checker, span: Span, seats: Value, offer: tuple[Local, Value], text: Template | None
) -> Value:
    """Asks all those seats at once, each `it` for one item of its own options. They answer in any
    order, and nobody learns another's answer. It gives the answers in the order of the seats."""
    return _ask_together(checker, span, seats, offer, text, "secret")


@builtin("(list) may respond with (formula) [asking (message)]", "item")
def may_respond(
    checker: Checker, span: Span, seats: Value, offer: tuple[Local, Value], text: Template | None
) -> Value:
    """Opens a window for all those seats `it` that have an option. It gives the first item that
    anybody chooses, or none once all have declined. Bots answer in the order of the seats."""
    return _ask_together(checker, span, seats, offer, text, "window")


def _ask_together(
    checker: Checker,
    span: Span,
    seats: Value,
    offer: tuple[Local, Value],
    text: Template | None,
    style: QuestionStyle,
) -> Value:
    """A loop of questions, closed by one to nobody, as `engine.questions` describes."""
    (seat, options), site, is_window = offer, checker.site(span), style == "window"
    asked, listed = checker.convert(seats, SEAT.list, span), options.type.list
    options = Value(checker.convert(options, listed, span), listed)
    asking, answer = checker.apart(
        lambda: _ask(checker, span, op("only", seat), options, text, style, optional=is_window)
    )
    type = answer.type if is_window else listed
    result = checker.symbols.local(type, mutable=True)
    keep = (
        If(negate(op("eq", answer.expr, NOTHING)), (Assign(result, answer.expr), Break()))
        if is_window
        else Assign(result, op("concat", result, op("list", answer.expr), site=site))
    )
    closing = Ask(
        checker.symbols.local(answer.type), len(checker.symbols.prompts) - 1, EMPTY, EMPTY, ()
    )
    start = Assign(result, NOTHING if is_window else EMPTY)
    checker.emit(span, start, For(seat, asked, (*asking, keep), site), closing)
    return Value(result, type)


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
