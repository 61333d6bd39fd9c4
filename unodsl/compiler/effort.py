"""Bounds the search for readings and fixes, so that checking stays in step with a file's size."""

from unodsl.diagnostics import Span, rules_error


class Effort:
    """Both allowances are counts and no times, so a file always gets the same verdict."""

    def __init__(self) -> None:
        self._readings = 20_000
        self._characters_to_mend = 100_000

    def allow(self, characters: int) -> None:
        self._readings += 2 * characters

    def try_reading(self, span: Span) -> None:
        self._readings -= 1
        if self._readings < 0:
            message = "the ways to read this sentence are over the limit"
            raise rules_error("limit", message, span, "split it up with `let`, or add brackets")

    def may_mend(self, characters: int) -> bool:
        """Trying a fix takes from an allowance of its own, and never leads to the other's error."""
        self._characters_to_mend -= characters + 100
        if self._characters_to_mend < 0:
            return False
        self._readings += 200
        return True
