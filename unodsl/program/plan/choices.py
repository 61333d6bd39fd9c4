"""Finds the questions that need no sifting of seats or options as they are asked."""

from unodsl.program.code import Ask, Const, Expr, Op
from unodsl.program.model import Program


def plain_chooser(question: Ask, program: Program) -> Expr | None:
    """The one seat asked, if it must pick one of several fixed options, in fixed words."""
    prompt = program.prompts[question.prompt]
    match question:
        case Ask(asked=Op("only", (seat,)), options=Op("list", items), args=()):
            values = {item.value for item in items if isinstance(item, Const) and item.value >= 0}
            is_fixed = len(values) == len(items) > 1 and prompt.type.name != "card"
            return seat if is_fixed and prompt.style == "choice" and not prompt.optional else None
    return None
