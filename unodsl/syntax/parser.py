"""Parses the conditions and effects inside YAML scalars."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from lark import Token, Tree, UnexpectedCharacters, UnexpectedToken

from unodsl import limits
from unodsl.diagnostics import Report, RulesError, Span, rules_error
from unodsl.names import fold
from unodsl.syntax.hints import character_hint, token_hint
from unodsl.syntax.nodes import Scalar
from unodsl.syntax.tables import parser
from unodsl.syntax.tree import Form, Keyword, Statement, Term

_NOT_CODE = re.compile(r'"[^"\n]*"|#.*')
_RUNS_ON = re.compile(r"(\b(and|or|where)|[-+*/,=])\s*$", re.IGNORECASE)
_CARRIES_ON = re.compile(r"\s*(and|or|where)\b", re.IGNORECASE)
_DEEPENING = re.compile(
    r'"[^"\n]*"|(?P<opens>[(\[])|(?P<closes>[)\]])'
    r"|(?P<chains>[-+*/%.]|\b(?:not|else)\b)|(?P<parts>[,;]|\b(?:and|or)\b)",
    re.IGNORECASE,
)
_SLOT = re.compile(r"\{([^{}]*)\}")
_HEADS: dict[str, Keyword] = {
    "if_line": "if",
    "else_if_line": "if",
    "for_line": "for",
    "while_line": "while",
    "repeat_line": "repeat",
}


# Each test with rules of its own compiles the whole base again.
@lru_cache(maxsize=1024)
def parse_expression(scalar: Scalar) -> Term:
    """Raises `RulesError` if the text is no expression."""
    reader = _Reader(scalar, scalar.offsets(), 0)
    return reader.term(reader.parse(len(scalar.text), "expression"))


@lru_cache(maxsize=1024)
def parse_effect(scalar: Scalar) -> tuple[Statement, ...]:
    """Raises `RulesError` with every line that cannot be read."""
    offsets, report = scalar.offsets(), Report()
    lines: list[tuple[int, str, tuple[Statement, ...], Span]] = []
    with report.bounded(scalar.span):
        for start, end, indent in _logical_lines(scalar.text):
            with report.recovering():
                reader = _Reader(scalar, offsets, start)
                tree = reader.parse(end, "line")
                span = reader.span(indent, end - start)
                lines.append((indent, str(tree.data), reader.line(tree, span), span))
    report.raise_errors()
    lines.reverse()
    block = _block(lines, lines[-1][0], 1) if lines else ()
    if lines:
        raise _misplaced(lines[-1][3])
    return block


def _logical_lines(text: str) -> Iterator[tuple[int, int, int]]:
    """The start, end and indent of each line, joined with those that carry it on."""
    held: tuple[int, int, int] | None = None
    at, brackets, runs_on = 0, 0, False
    for line in text.split("\n"):
        code = _NOT_CODE.sub(lambda m: "" if m[0][0] == "#" else "_" * len(m[0]), line).rstrip()
        if code:
            # People who know Python end a heading with a colon.
            end = at + len(code.removesuffix(":"))
            if held and (brackets > 0 or runs_on or _CARRIES_ON.match(code)):
                held = (held[0], end, held[2])
            else:
                if held:
                    yield held
                held, brackets = (at, end, len(code) - len(code.lstrip())), 0
            brackets += sum(map(code.count, "([")) - sum(map(code.count, ")]"))
            runs_on = bool(_RUNS_ON.search(code[-8:]))
        at += len(line) + 1
    if held:
        yield held


_Lines = list[tuple[int, str, tuple[Statement, ...], Span]]


def _block(lines: _Lines, indent: int, depth: int) -> tuple[Statement, ...]:
    """Takes the statements at one indent off the end of `lines`."""
    block: list[Statement] = []
    while lines and lines[-1][0] >= indent:
        own_indent, rule, statements, span = lines.pop()
        if own_indent > indent:
            raise _misplaced(span)
        if rule.startswith("else"):
            raise rules_error("syntax", "this `else` has no `if` above it at the same indent", span)
        block += (
            statements if rule == "plain_line" else [_headed(statements[0], lines, indent, depth)]
        )
    return tuple(block)


def _headed(head: Statement, lines: _Lines, indent: int, depth: int) -> Statement:
    if depth > limits.NESTING:
        raise _too_deep(head.span)
    head = replace(head, body=head.body or _body(lines, indent, depth, head.span))
    if head.keyword != "if" or not lines or lines[-1][0] != indent:
        return head
    _, rule, statements, span = lines[-1]
    if not rule.startswith("else"):
        return head
    lines.pop()
    if rule == "else_if_line":
        return replace(head, otherwise=(_headed(statements[0], lines, indent, depth + 1),))
    return replace(head, otherwise=statements or _body(lines, indent, depth, span))


def _body(lines: _Lines, indent: int, depth: int, head: Span) -> tuple[Statement, ...]:
    if not lines or lines[-1][0] <= indent:
        hint = "indent the lines that belong to it, under `do: |`"
        raise rules_error("syntax", "nothing stands under this line", head, hint)
    return _block(lines, lines[-1][0], depth + 1)


def _misplaced(span: Span) -> RulesError:
    if "\t" in span.source.line_text(span.line)[: span.column]:
        return rules_error("syntax", "this line is indented with a tab", span, "indent with spaces")
    return rules_error("syntax", "this line's indent matches no line above it", span)


def _too_deep(span: Span) -> RulesError:
    return rules_error("limit", f"nesting is over the limit of {limits.NESTING} deep", span)


class _Reader:
    """Turns Lark's tree for one stretch of a scalar into terms with spans in the file."""

    def __init__(self, scalar: Scalar, offsets: Sequence[int], start: int) -> None:
        self.scalar, self.offsets, self.start = scalar, offsets, start

    def span(self, start: int, end: int) -> Span:
        last = len(self.offsets) - 1
        first = self.offsets[min(self.start + start, last)]
        after = self.offsets[min(self.start + max(end - 1, start), last)] + 1
        return Span(self.scalar.span.source, first, after)

    def at(self, token: Token) -> Span:
        return self.span(token.start_pos or 0, token.end_pos or 0)

    def parse(self, end: int, start_rule: str) -> Any:
        text = self.scalar.text[self.start : end]
        self.check_depth(text)
        try:
            return parser().parse(text, start=start_rule)
        except UnexpectedCharacters as error:
            at = error.pos_in_stream or 0
            message, hint = character_hint(text, at, self.scalar)
            raise rules_error("syntax", message, self.span(at, at + 1), hint) from None
        except UnexpectedToken as error:
            message, hint = token_hint(error.token, error.expected, self.scalar)
            raise rules_error("syntax", message, self.at(error.token), hint) from None

    def check_depth(self, text: str) -> None:
        """Refuses deep brackets and endless chains of operators before Lark spends time on them.

        The depth of a shorter chain is measured on its tree.
        """
        if len(text) <= limits.NESTING:
            return
        chains = [0]
        for found in _DEEPENING.finditer(text):
            if found.lastgroup == "opens":
                chains.append(0)
            elif found.lastgroup == "closes" and len(chains) > 1:
                chains.pop()
            elif found.lastgroup in ("chains", "parts"):
                chains[-1] = chains[-1] + 1 if found.lastgroup == "chains" else 0
            if len(chains) - 1 > limits.NESTING or chains[-1] > limits.NESTING**2:
                raise _too_deep(self.span(*found.span()))

    def line(self, tree: Tree[Token], span: Span) -> tuple[Statement, ...]:
        actions = tree.children[-1]
        body = tuple(map(self.action, actions.children)) if isinstance(actions, Tree) else ()
        if tree.data not in _HEADS:
            return body
        subject = next(child for child in tree.children if isinstance(child, Tree))
        word = fold(str(tree.children[1])) if tree.data == "for_line" else ""
        return (Statement(_HEADS[tree.data], span, (self.term(subject),), word, body),)

    def action(self, tree: Any) -> Statement:
        parts = tree.children
        if tree.data == "stop":
            return Statement("stop", self.at(parts[0]))
        if tree.data == "let":
            return Statement("let", self.at(parts[1]), (self.term(parts[3]),), fold(parts[1]))
        first = self.term(parts[0])
        if tree.data == "assign":
            value = self.term(parts[2])
            return Statement("assign", first.span.to(value.span), (first, value), str(parts[1]))
        if parts[2] is not None:
            first = _filtered(first, self.term(parts[2]))
        return Statement("command", first.span, (first,))

    def term(self, tree: Any, depth: int = 1) -> Term:
        children = tree.children
        if depth > limits.NESTING:
            raise _too_deep(self.at(next(_tokens(tree))))
        if tree.data in ("name", "number"):
            return Term(tree.data, fold(children[0]), (), self.at(children[0]))
        if tree.data == "text":
            return self.text(children[0], depth)
        tokens = [child for child in children if isinstance(child, Token)]
        inner = [child for child in children if isinstance(child, Tree)]
        if tree.data in ("call", "items"):
            inner = inner[0].children if inner else []
        parts = tuple(self.term(child, depth + 1) for child in inner)
        first, last = children[0], children[-1]
        span = (self.at(first) if isinstance(first, Token) else parts[0].span).to(
            self.at(last) if isinstance(last, Token) else parts[-1].span
        )
        if tree.data == "where":
            return _filtered(*parts)
        if tree.data in ("attribute", "call", "items", "group", "phrase"):
            form: Form = tree.data
            return Term(form, fold(tokens[0]) if tokens else "", parts, span)
        spelt = {"is_not": "is not", "not_in": "not in"}.get(tree.data) or fold(tokens[0])
        return Term("operator", spelt, parts, span)

    def text(self, token: Token, depth: int) -> Term:
        slots = []
        for found in _SLOT.finditer(token):
            start = self.start + (token.start_pos or 0) + found.start(1)
            inner = _Reader(self.scalar, self.offsets, start)
            value = inner.term(inner.parse(start + len(found[1]), "expression"), depth + 1)
            slots.append(Term("slot", found[1], (value,), value.span))
        return Term("text", token[1:-1], tuple(slots), self.at(token))


def _tokens(tree: Tree[Token]) -> Iterator[Token]:
    waiting: list[Any] = [tree]
    while waiting:
        item = waiting.pop()
        if isinstance(item, Token):
            yield item
        elif item is not None:
            waiting += reversed(item.children)


def _filtered(subject: Term, condition: Term) -> Term:
    """In `player chooses from opponents where …`, the filter belongs to the last term."""
    span = subject.span.to(condition.span)
    if subject.form == "phrase":
        last = _filtered(subject.parts[-1], condition)
        return Term("phrase", "", (*subject.parts[:-1], last), span)
    return Term("operator", "where", (subject, condition), span)
