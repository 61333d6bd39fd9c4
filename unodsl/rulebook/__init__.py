"""The rules in force, in plain words. `compose` makes a Book, and each format lays one out."""

from unodsl.i18n import Language
from unodsl.program.model import Program
from unodsl.rulebook.compose import compose
from unodsl.rulebook.text import as_text


def rulebook_text(
    program: Program, language: Language | None = None, width: int | None = None
) -> str:
    """The whole rulebook, safe to show in a terminal, and wrapped if a `width` is given."""
    return as_text(compose(program, language or Language("en", program)), width)
