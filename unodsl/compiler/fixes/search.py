"""Looks for the nearest text in which a faulty line has no error.

The checker proposes small changes at each error, and `habits` rewrites what people bring from
other languages. Only what then passes the checker is offered: a wrong hint is worse than none.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from unodsl.compiler.checker import Checker
from unodsl.compiler.effort import Effort
from unodsl.compiler.fixes.edits import rewriting
from unodsl.diagnostics import Diagnostic, Fix, slips_for
from unodsl.syntax.nodes import Scalar
from unodsl.syntax.parser import code_of

Check = Callable[[str], Checker]

_MOST_CHANGES, _MOST_TRIES, _MOST_FIXES, _LONGEST_LINE = 5, 60, 4, 400


def mended(
    scalar: Scalar, errors: Sequence[Diagnostic], check: Check, effort: Effort
) -> Iterator[Diagnostic]:
    """The errors, with the fixes that were found to work in place of those that were proposed."""
    text, offsets = code_of(scalar), scalar.offsets()
    found: dict[int, list[str]] = {}
    for error in errors:
        if error.span.source != scalar.span.source or error.code == "limit":
            yield replace(error, fixes=())
            continue
        line = text.count("\n", 0, max(bisect_right(offsets, error.span.start) - 1, 0))
        if line not in found:
            found[line] = _search(scalar, text, line, check, effort)
        fixes = tuple(rewriting(scalar, each) for each in found[line])
        yield _offering(replace(error, fixes=()), error.fixes, fixes)


def _offering(error: Diagnostic, proposed: Sequence[Fix], fixes: tuple[Fix, ...]) -> Diagnostic:
    """A slip in one word is shown as that word, and anything else as the whole line."""
    slips = [
        fix.text for fix in proposed if fix.text in slips_for(error.span.text.lower(), [fix.text])
    ]
    if len(fixes) == 1 and (
        meant := [each for each in slips if each in re.findall(r"\w+", fixes[0].text)]
    ):
        return replace(error, fixes=fixes, hint=f"did you mean `{meant[0]}`?")
    return error.fixed_by(*fixes)


def _search(scalar: Scalar, text: str, line: int, check: Check, effort: Effort) -> list[str]:
    """The working texts that take the fewest changes."""
    from unodsl.compiler.fixes.habits import rewritten

    # A habit says more of what was meant than a proposal, which goes by types alone.
    level = dict.fromkeys([text, *_with_steps_parted(scalar, text)], 0)
    seen = set(level)
    for _ in range(_MOST_CHANGES + 1):
        working: dict[str, int] = {}
        following: dict[str, int] = {}
        for each, proposals in level.items():
            lines = each.split("\n")
            if line >= len(lines) or len(lines[line]) > _LONGEST_LINE:
                continue
            if len(seen) > _MOST_TRIES or not effort.may_mend(len(each)):
                return []
            checker = check(each)
            errors = [error for error in checker.report.diagnostics if error.line == line + 1]
            if not errors:
                working |= (
                    {} if each == text or line + 1 in checker.unchecked else {each: proposals}
                )
                continue
            context = checker.context
            changes = dict.fromkeys((_applied(each, fix) for fix in errors[0].fixes), proposals + 1)
            changes |= dict.fromkeys(
                rewritten(each, line, context.step, is_effect=context.is_effect), proposals
            )
            following |= {
                changed: count for changed, count in changes.items() if changed not in seen
            }
            seen.update(changes)
        if working:
            best = [
                each for each, proposals in working.items() if proposals == min(working.values())
            ]
            return best if len(best) <= _MOST_FIXES else []
        level = following
    return []


def _applied(text: str, fix: Fix) -> str:
    for span, new in sorted(fix.edits, key=lambda edit: -edit.span.start):
        text = text[: span.start] + new + text[span.end :]
    return text


def _with_steps_parted(scalar: Scalar, text: str) -> list[str]:
    """Without `|`, YAML runs together the lines that were meant as steps of their own."""
    if scalar.style == "|" or "\n" not in scalar.span.text.strip():
        return []
    offsets, raw = scalar.offsets(), scalar.span.source.text
    gaps = [
        gap.start()
        for gap in re.finditer(r"(?<=\S) +(?=\S)", text)
        if "\n" in raw[offsets[gap.start() - 1] : offsets[gap.end()]]
    ]
    return [";".join(text[a:b] for a, b in zip([0, *gaps], [*gaps, None], strict=True))] * bool(
        gaps
    )
