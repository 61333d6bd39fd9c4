"""The flags of every command that loads rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from unodsl.cli.output import note
from unodsl.compiler.library import DEFAULT_RULESET, Library
from unodsl.compiler.options import options_source
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Diagnostic, Report, Source
from unodsl.plugin.discovery import discover
from unodsl.record import Sources

if TYPE_CHECKING:
    from unodsl.engine.game import Rules

_MOST_WARNINGS = 3

WithFlag = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="VARIANT", help="Turn a variant on. Repeatable."),
]
WithoutFlag = Annotated[
    list[str] | None,
    typer.Option("--without", metavar="VARIANT", help="Drop a variant, rule or card. Repeatable."),
]
SetFlag = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Change a setting. Repeatable."),
]
PluginFlag = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="FILE.py", help="Load a plugin. Repeatable."),
]
InheritedFlag = Annotated[
    bool,
    typer.Option("--inherited", help="Also run the tests of each file's own parents under it."),
]
ConfineFlag = Annotated[
    bool, typer.Option("--confine", help="Refuse every rule file outside this repository.")
]


@dataclass
class RuleFlags:
    """What `--with`, `--without`, `--set` and `--plugin` were given."""

    use: Sequence[str] | None = None
    drop: Sequence[str] | None = None
    assignments: Sequence[str] | None = None
    plugins: Sequence[Path] | None = None
    confined: bool = False

    @cached_property
    def library(self) -> Library:
        offers = discover(self.plugins or ())
        for failure in offers.failures:
            note(f"warning: {failure}")
        library = Library(offers)
        library.confined = self.confined
        return library

    @property
    def settings(self) -> dict[str, str]:
        settings = {}
        for assignment in self.assignments or ():
            name, _, value = assignment.partition("=")
            if not name.strip() or not value.strip():
                raise typer.BadParameter(
                    f"expected NAME=VALUE, not {assignment!r}", param_hint="--set"
                )
            settings[name.strip()] = value
        return settings

    def load(self, rules: str = DEFAULT_RULESET) -> "Rules":
        from unodsl.loading import load_from

        return load_from(self.library, rules, _split(self.use), _split(self.drop), self.settings)

    def warnings(self, source: Source) -> list[Diagnostic]:
        """What the lints say of a file with these flags on top."""
        from unodsl.validation.check import static_findings

        found = static_findings(self.library, source, [self.layer(Report())])
        return [each for each in found if each.severity == "warning"]

    def note_warnings(self, rules: "Rules") -> None:
        """Tells someone who never validates that their own rules may not do what they think."""
        is_own = any(not part.span.source.is_installed for part in rules.program.parts)
        if is_own and isinstance(rules.origin, Sources):
            for found in self.warnings(rules.origin.root)[:_MOST_WARNINGS]:
                note(f"warning: {found.span}: {found.message} (`uno validate` says more)")

    def layer(self, report: Report) -> Fields:
        """The flags as a layer, for `compile_file`."""
        source = options_source(_split(self.use), _split(self.drop), self.settings)
        return self.library.document(source, report)


def _split(names: Sequence[str] | None) -> list[str]:
    """`--with a,b` is two names, unless it is a file's."""
    return [
        part.strip()
        for name in names or ()
        for part in ([name] if name.lower().endswith((".yaml", ".yml")) else name.split(","))
    ]
