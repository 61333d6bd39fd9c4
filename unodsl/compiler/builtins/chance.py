"""Chance."""

from unodsl.compiler.builtins.declaration import builtin
from unodsl.compiler.checker import Checker
from unodsl.compiler.symbols import Value, appended
from unodsl.diagnostics import Span, rules_error, suggest
from unodsl.program.code import Expr, Roll, constants
from unodsl.program.model import NUMBER, Chance, Type
from unodsl.syntax.tree import Term


def _rolled(checker: Checker, span: Span, chance: Chance, options: Expr) -> Value:
    result = checker.symbols.local(chance.type)
    checker.emit(span, Roll(result, appended(checker.symbols.chances, chance), options))
    return Value(result, chance.type)


@builtin("roll(odds)", "outcome")
def roll(checker: Checker, span: Span, name: Term) -> Value:
    """One outcome of a setting that holds odds. Scenarios pin it by the setting's name."""
    symbols = checker.symbols
    odds = {
        key: setting for key, setting in symbols.settings.values.items() if setting.type == "odds"
    }
    if name.word not in odds:
        hint = suggest(name.word, odds) or "for even odds use `pick`, as in `pick(1..6)`"
        raise rules_error(
            "unknown-name", "`roll` takes the name of a setting with odds", name.span, hint
        )
    type = Type(name.word) if name.word in symbols.words else NUMBER
    value = odds[name.word].value
    pairs = [pair for pair in value if isinstance(pair, tuple)] if isinstance(value, tuple) else []
    weights = tuple(symbols.encoded(weight, NUMBER) for _, weight in pairs)
    outcomes = constants([symbols.encoded(outcome, type) for outcome, _ in pairs])
    return _rolled(checker, span, Chance(name.word, type, weights, checker.site(span)), outcomes)


@builtin("pick(list)", "item")
def pick(checker: Checker, span: Span, items: Value) -> Value:
    """One item at even odds, or none. Scenarios pin it as `pick`."""
    return _rolled(
        checker, span, Chance("pick", items.type.item, (), checker.site(span)), items.expr
    )
