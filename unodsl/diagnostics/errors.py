"""A fault at a place, and the errors that a user can put right."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from unodsl.diagnostics.escaping import printable
from unodsl.diagnostics.hints import Slip
from unodsl.diagnostics.places import Fix, Span
from unodsl.names import identifier

Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One fault. `related` holds the other places involved, each with a label, and `scenario`
    the YAML of a test that reproduces a fault found in play. `fixes` holds the ways to mend it,
    of which only a sole one is safe to apply unasked."""

    code: str
    message: str
    span: Span
    hint: str = ""
    related: tuple[tuple[Span, str], ...] = ()
    severity: Severity = "error"
    scenario: str = ""
    fixes: tuple[Fix, ...] = ()

    def __post_init__(self) -> None:
        if isinstance(self.hint, Slip):
            slip, written = self.hint, self.span.text.strip("\"'")
            object.__setattr__(self, "hint", str(slip))
            if identifier(written) == identifier(slip.written) and self.span.source.is_file:
                fix = Fix.replacing(self.span, self.span.text.replace(written, slip.meant))
                object.__setattr__(self, "fixes", (fix,))

    def fixed_by(self, *fixes: Fix) -> "Diagnostic":
        """With these fixes, and a hint that shows them."""
        ways = " or ".join(f"`{fix.text}`" for fix in fixes)
        return replace(self, fixes=fixes, hint=f"write {ways}" if fixes else self.hint)

    @property
    def file(self) -> str:
        return self.span.source.name

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    @property
    def place(self) -> str:
        """Where to look: a line and column, a whole file, or the flag as it was typed."""
        source = self.span.source
        if not source.is_file:
            _, is_flag, flag = source.line_text(self.line).rpartition(" # --")
            return f"--{flag}" if is_flag else ""
        return f"{self.file}:{self.line}:{self.column}" if source.key or source.text else self.file

    def __str__(self) -> str:
        place = f"{self.place}: " if self.place else ""
        lines = [f"{place}{self.severity}[{self.code}]: {self.message}"]
        lines += [f"  {span}: {label}" for span, label in self.related if span.source.is_file]
        lines += [f"  hint: {self.hint}"] if self.hint else []
        return "\n".join(map(printable, lines))


class UnoError(Exception):
    """Anything that a user can put right. Its text is fit to show them."""


class RulesError(UnoError):
    """The rules cannot be loaded. `diagnostics` lists every fault found."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))

    def fixed_by(self, *fixes: Fix) -> "RulesError":
        return RulesError(found.fixed_by(*fixes) for found in self.diagnostics)


def rules_error(
    code: str, message: str, span: Span, hint: str = "", *related: tuple[Span, str]
) -> RulesError:
    """An error of one diagnostic, to raise where the work at hand cannot go on."""
    return RulesError([Diagnostic(code, message, span, hint, related)])
