"""`uno explain`."""

import shutil
import sys
from typing import Annotated, Literal

import typer

from unodsl.cli.naming import RulesArgument, SameAsArgument, chosen_rules
from unodsl.cli.options import PluginFlag, RuleFlags, SetFlag, WithFlag, WithoutFlag
from unodsl.cli.output import print_file
from unodsl.loading import load_from

_WIDEST = 100


def command(
    named: RulesArgument = None,
    rules: SameAsArgument = None,
    use: WithFlag = None,
    drop: WithoutFlag = None,
    assignments: SetFlag = None,
    plugins: PluginFlag = None,
    format: Annotated[
        Literal["text", "markdown", "html"],
        typer.Option("--format", help="html is one page that draws the cards, to print."),
    ] = "text",
    other: Annotated[
        str | None,
        typer.Option(
            "--diff",
            metavar="OTHER",
            help="Show only what differs from this ruleset, to which the flags do not apply.",
        ),
    ] = None,
    lang: Annotated[
        str | None, typer.Option("--lang", metavar="CODE", help="The language: en or fi.")
    ] = None,
) -> None:
    """Print the rulebook in force: the deck, each rule and where it came from, the settings."""
    from unodsl.i18n import Language, language_from
    from unodsl.rulebook.compose import compose
    from unodsl.rulebook.diff import difference
    from unodsl.rulebook.markdown import as_markdown
    from unodsl.rulebook.text import as_text

    reference = chosen_rules(named, rules)
    flags = RuleFlags(use, drop, assignments, plugins)
    program = flags.load(reference).program
    language = Language(language_from(lang, program), program)
    book = compose(program, language)
    if other is not None:
        compared = load_from(flags.library, other).program
        if use or drop or assignments:
            reference = language.text("{name} as changed here", name=reference)
        theirs = compose(compared, Language(language.code, compared))
        book = difference(book, theirs, (reference, other), language)
    if format == "text":
        width = min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else None
        print(as_text(book, width), end="")
    elif format == "markdown":
        print_file(as_markdown(book))
    else:
        from unodsl.rulebook.html import as_html

        print_file(as_html(book, language, program))
