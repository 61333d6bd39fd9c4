"""A compiled file with the documents behind it, which is what a check needs to point at lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from unodsl.compiler.deck import Deck
from unodsl.compiler.definitions import Definition, Definitions
from unodsl.compiler.library import Library, name_of
from unodsl.compiler.lints.code import Code
from unodsl.compiler.schema import SECTIONS
from unodsl.compiler.shapes import Fields
from unodsl.compiler.symbols import Mention
from unodsl.diagnostics import Diagnostic, Report, Source, Span
from unodsl.names import slug
from unodsl.program.code import Call, Expr, Lookup, Op, Run, Stmt, op
from unodsl.program.logic import can_hold
from unodsl.program.model import Program, Rule
from unodsl.program.walk import (
    expressions_of,
    operands,
    post_order,
    procedures_run,
    statements,
    subexpressions,
)

_MOST_RULES_SHOWN = 5
_MOST_TERMS, _MOST_BESIDE = 150, 12


def warning(
    code: str, message: str, span: Span, hint: str = "", *related: tuple[Span, str]
) -> Diagnostic:
    return Diagnostic(code, message, span, hint, related, "warning")


def _is_long(condition: Expr, most: int) -> bool:
    return next(islice(subexpressions(condition), most, None), None) is not None


@dataclass(frozen=True)
class Subject:
    library: Library
    source: Source
    program: Program
    definitions: Definitions
    deck: Deck
    mentions: Sequence[Mention]

    @property
    def head(self) -> Span:
        return Span(self.source)

    def owns(self, span: Span | None) -> bool:
        """Whether the user can edit this place: it is not in something installed."""
        if span is None:
            return False
        return span.source == self.source or not span.source.is_installed

    @cached_property
    def documents(self) -> list[Fields]:
        """The user's own files that are in force, the one being checked first."""
        spans = (self.head, *(part.span for part in reversed(self.program.parts)))
        sources = dict.fromkeys(span.source for span in spans if self.owns(span))
        return [self.library.document(source, Report()) for source in sources]

    @cached_property
    def entries(self) -> dict[Span, Fields]:
        """What the user's files define or change, by the span of its name."""
        return {
            key.span: Fields.of(node)
            for document in self.documents
            for section in SECTIONS
            for key, node in document.pairs(section)
        }

    @cached_property
    def own_rules(self) -> list[Rule]:
        return [rule for rule in self.program.rules if self.owns(rule.span)]

    @cached_property
    def code(self) -> list[Code]:
        """The conditions and effects of rules and cards that stand in the user's files."""
        found: dict[tuple[Definition, str], list[Mention]] = {}
        for mention in self.mentions:
            found.setdefault((mention.entry, mention.key), []).append(mention)
        rules = {(rule.role == "effect", rule.name): rule for rule in reversed(self.program.rules)}
        return [
            Code(rule, entry, key, mentions)
            for (entry, key), mentions in found.items()
            if entry.section in ("rules", "cards") and self.owns(mentions[0].term.span)
            if (rule := rules.get((entry.section == "cards", entry.name))) and not rule.in_base
        ]

    @cached_property
    def askings(self) -> dict[str, list[tuple[Call, tuple[Expr, ...]]]]:
        """The calls of each function and gate, each with the conditions that hold by then."""
        program = self.program
        found: dict[str, list[tuple[Call, tuple[Expr, ...]]]] = {}
        steps = statements(stmt for procedure in program.procedures for stmt in procedure.body)
        waiting: list[tuple[Expr, tuple[Expr, ...]]] = [(f.value, ()) for f in program.functions]
        waiting += [(expr, ()) for stmt in steps for expr in expressions_of(stmt)]
        while waiting:
            expr, beside = waiting.pop()
            if isinstance(expr, Call):
                found.setdefault(program.functions[expr.function].name, []).append((expr, beside))
            parts = operands(expr)
            is_both = isinstance(expr, Op) and expr.name == "and" and len(parts) < _MOST_BESIDE
            waiting += [
                (part, (*beside, *parts[:at]) if is_both else beside)
                for at, part in enumerate(parts)
            ]
        return found

    def call(self, name: str) -> Call | None:
        """The call of a function of the base that has no parameter."""
        functions = self.program.functions
        found = [
            at for at, each in enumerate(functions) if each.name == name and not each.parameters
        ]
        return Call(found[-1], ()) if found else None

    def steps_run_by(self, rule: Rule) -> Iterator[Stmt]:
        """The statements of each procedure that the rule can lead to."""
        procedures = self.program.procedures
        reached = post_order(
            procedures_run(rule.body), lambda index: procedures_run(procedures[index].body)
        )
        return statements(stmt for index in reached for stmt in procedures[index].body)

    def base_name(self, name: str, in_words: str) -> str:
        """How to write something of the base, when the user may have taken its name."""
        return name if len(self.definitions.by_name[name]) == 1 else in_words

    def is_attribute(self, expr: Expr | Run, name: str, card: Expr | None = None) -> bool:
        """Whether this is `card.color` or `card.number`, of that card or else of any."""
        if not isinstance(expr, Lookup) or (card and expr.index != op("face", card)):
            return False
        return expr.table is self.deck.attributes[name][1]

    def surely_can_hold(self, condition: Expr) -> bool:
        """Here a long condition is taken not to hold."""
        return not _is_long(condition, 2 * _MOST_TERMS) and can_hold(
            condition, self.program.functions, len(self.program.faces)
        )

    def can_hold(self, condition: Expr) -> bool:
        """A long condition gets the benefit of the doubt, since the search grows faster than it."""
        if _is_long(condition, _MOST_TERMS):
            return True
        return can_hold(condition, self.program.functions, len(self.program.faces))

    def blaming(self, found: Diagnostic, suspects: Sequence[Rule]) -> Diagnostic:
        """The fault at the user's line that is most to do with these rules, and naming them."""
        places = list(dict.fromkeys(self._places(suspects)))
        own = [rule for rule in suspects if self.owns(rule.span)]
        named = list({rule.span: rule for rule in own or suspects}.values())[:_MOST_RULES_SHOWN]
        span = places[0]
        related = [(rule.span, f"`{rule.name}` is involved") for rule in named if rule.span != span]
        message = found.message
        if named and span in {*(rule.span for rule in own), *self._mentions(named)}:
            message += f" (rules involved: {', '.join(rule.name for rule in named)})"
        else:
            related = []
        return replace(found, message=message, span=span, related=tuple(related))

    def _places(self, suspects: Sequence[Rule]) -> Iterator[Span]:
        yield from (rule.span for rule in suspects if self.owns(rule.span))
        yield from (span for span, entry in self.entries.items() if entry.truth("change"))
        for document in self.documents:
            yield from (item.span for item in document.scalars("drop"))
        yield from self._mentions(suspects)
        for document in self.documents:
            yield from (key.span for key, _ in document.pairs("set"))
        yield from self.entries
        yield self.head

    def _mentions(self, rules: Sequence[Rule]) -> Iterator[Span]:
        """Where the user's files bring these rules in, change them, or set their settings."""
        for rule in rules:
            settings = {s.name for s in self.program.settings if s.origin == rule.origin}
            for document in self.documents:
                yield from (k.span for k, _ in document.pairs("rules") if slug(k.text) == rule.name)
                yield from (k.span for k, _ in document.pairs("set") if k.text in settings)
                yield from (
                    i.span for i in document.scalars("use") if name_of(i.text) == rule.origin
                )
