"""Warnings about rules that compile but can hardly be what was meant. One module for each."""

from collections.abc import Iterator

from unodsl.compiler.lints import (
    already_played,
    and_or,
    cut_short,
    fixed_condition,
    hidden_file,
    misread_name,
    never_reached,
    no_effect,
    no_number,
    plugins,
    unknown_conflict,
    unordered,
    unplayable_card,
    unused_variable,
    wrong_player,
)
from unodsl.compiler.lints.subject import Subject
from unodsl.diagnostics import Diagnostic

_LINTS = (
    already_played,
    and_or,
    cut_short,
    fixed_condition,
    hidden_file,
    misread_name,
    never_reached,
    no_effect,
    no_number,
    plugins,
    unknown_conflict,
    unordered,
    unplayable_card,
    unused_variable,
    wrong_player,
)


def lint(subject: Subject) -> Iterator[Diagnostic]:
    for module in _LINTS:
        yield from module.check(subject)
