"""One condition or effect of a user's rule, with what each term in it was found to mean."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from unodsl.compiler.definitions import Definition
from unodsl.compiler.fixes.edits import replacing
from unodsl.compiler.kernel import LAID
from unodsl.compiler.symbols import Mention
from unodsl.diagnostics import Edit, Fix
from unodsl.program.code import Expr, Local, Run
from unodsl.program.model import Rule
from unodsl.syntax.nodes import Scalar


@dataclass(frozen=True)
class Code:
    """`entry` is the rule, or the card whose effect this is."""

    rule: Rule
    entry: Definition
    key: str
    mentions: Sequence[Mention]

    @property
    def scalar(self) -> Scalar:
        scalar = self.entry.fields.scalar(self.key)
        assert scalar is not None
        return scalar

    @property
    def is_condition(self) -> bool:
        return self.key in ("when", "unless")

    @property
    def follows_play(self) -> bool:
        return self.rule.role == "effect" or (self.rule.role, self.rule.target) in LAID

    def parameter(self, name: str) -> Local | None:
        return dict(self.rule.parameters).get(name)

    def where(self, test: Callable[[Expr | Run], bool]) -> list[Mention]:
        """The mentions that pass, less those that lie inside another which does."""
        found = {(m.term.span.start, -m.term.span.end): m for m in self.mentions if test(m.code)}
        return list(_outermost(mention for _, mention in sorted(found.items())))

    def fix(self, *edits: Edit) -> Fix:
        return replacing(self.scalar, edits)


def _outermost(mentions: Iterable[Mention]) -> Iterator[Mention]:
    end = -1
    for mention in mentions:
        if mention.term.span.end > end:
            end = mention.term.span.end
            yield mention
