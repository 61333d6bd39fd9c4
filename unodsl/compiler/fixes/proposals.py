"""Small changes that the checker proposes at an error. `search` keeps those that work."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from unodsl.diagnostics import Fix, RulesError, Span, closest, rules_error, slips_for
from unodsl.names import is_private
from unodsl.program.model import SEAT
from unodsl.syntax.tree import Term

SEATS_HAVE_NO_NAMES = 'write `player is named "Ada"`, or `player.number is 1`'


def misspelt(span: Span, name: str, known: Sequence[str]) -> Iterator[Fix]:
    close = slips_for(name, known)
    if not close and len(name) > 5:
        close = [*filter(None, [closest(name, (k for k in known if k[:2] == name[:2]))])]
    return (Fix.replacing(span, each) for each in close)


def no_member(owner: str, term: Term, span: Span, known: Sequence[str]) -> RulesError:
    shown = sorted(name for name in known if not is_private(name))
    hint = f"choose from {', '.join(shown)}" if len(shown) <= 30 else ""
    hint = SEATS_HAVE_NO_NAMES if (owner, term.word) == (str(SEAT), "name") else hint
    error = rules_error("unknown-name", f"{owner} has no `{term.word}`", span, hint)
    return proposing(error, *misspelt(span, term.word, shown))


def proposing(error: RulesError, *fixes: Fix) -> RulesError:
    return RulesError(replace(found, fixes=fixes) for found in error.diagnostics)
