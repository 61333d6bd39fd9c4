"""Switching variants in play."""

from unodsl.compiler.builtins.declaration import builtin
from unodsl.compiler.checker import Checker
from unodsl.compiler.switching import switch_of
from unodsl.compiler.symbols import Value
from unodsl.diagnostics import Span, rules_error
from unodsl.program.code import FALSE, TRUE, Const, Expr, If, Load, Store, op
from unodsl.program.model import TRUTH


def _switches(checker: Checker, span: Span, variant: Value) -> list[tuple[Expr, int]]:
    """For each variant that it could be, whether it is that one, and that one's variable."""
    symbols, name = checker.symbols, variant.type.name
    setting = symbols.settings.values.get(name)
    if variant.type.is_list or not setting or setting.type != "variants":
        hint = "list it in a setting with `type: variants`"
        raise rules_error("wrong-type", f"expected a variant, not {variant.type}", span, hint)
    return [
        (op("eq", variant.expr, Const(index)), symbols.variable_ids[switch_of(word)])
        for index, word in enumerate(symbols.words[name])
    ]


def _switch(checker: Checker, span: Span, variant: Value, state: Expr) -> None:
    held = Value(checker.hold(variant, span), variant.type)
    for is_it, variable in _switches(checker, span, held):
        if not checker.symbols.variables[variable].start:
            checker.emit(span, If(is_it, (Store(variable, None, state),)))


@builtin("switch on (quantity variant)", None, "switch (variant) on")
def switch_on(checker: Checker, span: Span, variant: Value) -> None:
    """Puts in force a variant from a setting of the type `variants`, for the rest of the match."""
    _switch(checker, span, variant, TRUE)


@builtin("switch off (quantity variant)", None, "switch (variant) off")
def switch_off(checker: Checker, span: Span, variant: Value) -> None:
    """Takes it out of force again. One that the rules also `use` stays on."""
    _switch(checker, span, variant, FALSE)


@builtin("(quantity variant) is switched on", "truth")
def is_switched_on(checker: Checker, span: Span, variant: Value) -> Value:
    """Whether it is in force."""
    cases = _switches(checker, span, variant)
    return Value(op("or", *(op("and", is_it, Load(on)) for is_it, on in cases)), TRUTH)
