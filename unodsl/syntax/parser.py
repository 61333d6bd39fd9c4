"""Parses the conditions and effects inside YAML scalars."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from lark import Token, Tree, UnexpectedCharacters, UnexpectedToken

from unodsl import limits
from unodsl.diagnostics import Report, RulesError, Span, closest, rules_error
from unodsl.names import SLOT, fold
from unodsl.syntax.english import POSSESSIVE
from unodsl.syntax.hints import character_hint, token_hint
from unodsl.syntax.nodes import Scalar
from unodsl.syntax.tables import parser
from unodsl.syntax.tokens import told_apart
from unodsl.syntax.tree import Statement, Term

_HEADINGS = ("if", "else", "for", "repeat", "while")
_NOT_CODE = re.compile(r'"[^"\n]*"|#.*')
_RUNS_ON = re.compile(r"(\b(and|or|where)|[-+*/,=])\s*$", re.IGNORECASE)
_CARRIES_ON = re.compile(r"\s*(and|or|where)\b", re.IGNORECASE)
_DEEPENING = re.compile(
    r'"[^"\n]*"|(?P<opens>[(\[])|(?P<closes>[)\]])'
    r"|(?P<chains>[-+*/%.]|\b(?:not|else)\b)|(?P<parts>[,;]|\b(?:and|or)\b)",
    re.IGNORECASE,
)
_RELATIONS = {("is",), ("in",), ("is", "not"), ("not", "in")}


class _Line(NamedTuple):
    """`parts` holds the steps before the line's first `else`, and then those after each."""

    indent: int
    parts: list[tuple[Statement, ...]]
    span: Span


# Each test with rules of its own compiles the whole base again.
@lru_cache(maxsize=1024)
def parse_expression(scalar: Scalar) -> Term:
    """Raises `RulesError` if the text is no expression."""
    reader = _Reader(scalar, code_of(scalar), scalar.offsets(), 0)
    return reader.term(reader.parse(len(scalar.text), "expression"))


@lru_cache(maxsize=1024)
def parse_effect(scalar: Scalar, otherwise: bool = True) -> tuple[Statement, ...]:
    """A line that cannot be read becomes an `unreadable` statement, so that it hides no other.

    Without `otherwise`, that word is a name and no `else`. Raises `RulesError` for bad indents.
    """
    code, offsets, report = code_of(scalar), scalar.offsets(), Report()
    lines: list[_Line] = []
    with report.bounded(scalar.span):
        for start, end, indent in _logical_lines(code):
            reader = _Reader(scalar, code, offsets, start, otherwise)
            span = reader.span(indent, end - start)
            try:
                parts = reader.line(reader.parse(end, "line"), span)
            except RulesError as error:
                report.add(*error.diagnostics)
                parts = [(Statement("unreadable", span, errors=tuple(error.diagnostics)),)]
            lines.append(_Line(indent, parts, span))
        lines.reverse()
        try:
            block = _block(lines, lines[-1].indent, 1) if lines else ()
            if lines:
                raise _misplaced(lines[-1].span)
        except RulesError:
            # An indent may look wrong only because of a line that was not read.
            report.raise_errors()
            raise
        return block
    raise RulesError(report.diagnostics)


def code_of(scalar: Scalar) -> str:
    """The text, with blanks for each comment up to the end of its line in the file.

    YAML joins the lines of a folded or quoted value, which would let a comment swallow the rest.
    """
    text = scalar.text
    if scalar.style == "|" or "#" not in text:
        return text
    offsets, raw, at = scalar.offsets(), scalar.span.source.text, 0
    while found := _NOT_CODE.search(text, at):
        start, at = found.span()
        line_end = raw.find("\n", offsets[start], scalar.span.end)
        if found[0][0] == "#" and line_end >= 0:
            at = bisect_left(offsets, line_end, start, at)
            text = text[:start] + " " * (at - start) + text[at:]
    return text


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


def _block(lines: list[_Line], indent: int, depth: int) -> tuple[Statement, ...]:
    """Takes the statements at one indent off the end of `lines`."""
    block: list[Statement] = []
    while lines and lines[-1].indent >= indent:
        line = lines.pop()
        if line.indent > indent:
            raise (_misspelt_heading(block[-1].span) if block else None) or _misplaced(line.span)
        if not line.parts[0]:
            message = "this `else` has no `if` above it at the same indent"
            raise rules_error("syntax", message, line.span)
        if line.parts[0][0].keyword == "unreadable":
            block += _skipping_what_hangs(line, lines)
        else:
            block += _with_alternatives(line.parts, line, lines, depth)
    return tuple(block)


def _skipping_what_hangs(line: _Line, lines: list[_Line]) -> Iterator[Statement]:
    """An unreadable line may be a heading, without which what belongs to it makes no sense."""
    yield from line.parts[0]
    while lines and (lines[-1].indent > line.indent or _is_else_of(line, lines)):
        yield from (step for step in lines.pop().parts[0] if step.keyword == "unreadable")


def _is_else_of(line: _Line, lines: list[_Line]) -> bool:
    return bool(lines) and lines[-1].indent == line.indent and not lines[-1].parts[0]


def _with_alternatives(
    parts: Sequence[tuple[Statement, ...]], line: _Line, lines: list[_Line], depth: int
) -> tuple[Statement, ...]:
    """The steps of a line, with the lines under it and any `else` lines that follow."""
    if depth > limits.NESTING:
        raise _too_deep(line.span)
    parts = [*parts[:-1], _filled(parts[-1], line, lines, depth)]
    steps = parts[0]
    for part in parts[1:]:
        if not (longer := _with_else(steps, part, innermost=True)):
            raise rules_error("syntax", "this `else` has no `if` before it", line.span)
        steps = longer
    if not _is_else_of(line, lines) or not _with_else(steps, (), innermost=False):
        return steps
    following = lines.pop()
    rest = _with_alternatives(following.parts[1:], following, lines, depth + 1)
    return _with_else(steps, rest, innermost=False)


def _filled(
    steps: tuple[Statement, ...], line: _Line, lines: list[_Line], depth: int
) -> tuple[Statement, ...]:
    """A line that ends in a heading, or in `else`, takes the lines under it as its body."""
    if steps and steps[-1].keyword not in ("if", "for", "while", "repeat"):
        return steps
    if steps:
        return *steps[:-1], replace(steps[-1], body=_filled(steps[-1].body, line, lines, depth))
    if not lines or lines[-1].indent <= line.indent:
        hint = "indent the lines that belong to it, under `do: |`"
        raise rules_error("syntax", "nothing stands under this line", line.span, hint)
    return _block(lines, lines[-1].indent, depth + 1)


def _with_else(
    steps: tuple[Statement, ...], other: tuple[Statement, ...], *, innermost: bool
) -> tuple[Statement, ...]:
    """Gives `other` to the last `if` that has no `else`. With none, the result is empty.

    Within a line that is the innermost one, and from a line of its own the one that began a line.
    """
    if not steps:
        return ()
    *before, last = steps
    if last.otherwise:
        on_its_line = last.otherwise[-1].span.line == last.span.line
        inner = _with_else(last.otherwise, other, innermost=innermost) if on_its_line else ()
        return inner and (*before, replace(last, otherwise=inner))
    if innermost and (inner := _with_else(last.body, other, innermost=True)):
        return *before, replace(last, body=inner)
    return (*before, replace(last, otherwise=other)) if last.keyword == "if" else ()


def _misplaced(span: Span) -> RulesError:
    if "\t" in span.source.line_text(span.line)[: span.column]:
        return rules_error("syntax", "this line is indented with a tab", span, "indent with spaces")
    return rules_error("syntax", "this line's indent matches no line above it", span)


def _misspelt_heading(span: Span) -> RulesError | None:
    """For a line that has others indented under it, and begins nearly as such a line does."""
    word = fold(span.text.partition(" ")[0])
    if word in _HEADINGS or not (meant := closest(word, _HEADINGS)):
        return None
    first = Span(span.source, span.start, span.start + len(word))
    message = f"no lines can be indented under `{word}`"
    return rules_error("syntax", message, first, f"did you mean `{meant}`?")


def _too_deep(span: Span) -> RulesError:
    return rules_error("limit", f"nesting is over the limit of {limits.NESTING} deep", span)


# A keystroke makes a new file, nearly all of whose lines are old ones.
@lru_cache(maxsize=4096)
def _tree(text: str, start_rule: str, otherwise: bool) -> Any:
    parsing = parser().parse_interactive(text, start=start_rule)
    tokens = list(parsing.lexer_thread.lex(parsing.parser_state))  # type: ignore[no-untyped-call]
    for token in told_apart(tokens, in_effect=start_rule == "line", otherwise=otherwise):
        parsing.feed_token(token)
    return parsing.feed_eof(tokens[-1] if tokens else None)  # type: ignore[no-untyped-call]


class _Reader:
    """Turns Lark's tree for one stretch of a scalar into terms with spans in the file."""

    def __init__(
        self, scalar: Scalar, code: str, offsets: Sequence[int], start: int, otherwise: bool = False
    ) -> None:
        self.scalar, self.code, self.offsets, self.start = scalar, code, offsets, start
        self.otherwise = otherwise

    def span(self, start: int, end: int) -> Span:
        last = len(self.offsets) - 1
        first = self.offsets[min(self.start + start, last)]
        after = self.offsets[min(self.start + max(end - 1, start), last)] + 1
        return Span(self.scalar.span.source, first, after)

    def at(self, token: Token) -> Span:
        return self.span(token.start_pos or 0, token.end_pos or 0)

    def parse(self, end: int, start_rule: str) -> Any:
        text = self.code[self.start : end]
        self.check_depth(text)
        try:
            return _tree(text, start_rule, self.otherwise)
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

    def line(self, tree: Any, span: Span) -> list[tuple[Statement, ...]]:
        return [self.steps(part, span, 1) for part in tree.children[::2]]

    def steps(self, tree: Any, span: Span, depth: int) -> tuple[Statement, ...]:
        if depth > limits.NESTING:
            raise _too_deep(span)
        parts = tree.children if tree else []
        links = ["", *(link.type for link in parts[1::2])]
        return tuple(
            self.heading(part, span, depth) if part.data == "heading" else self.step(part, link)
            for link, part in zip(links, parts[::2], strict=False)
        )

    def heading(self, tree: Any, span: Span, depth: int) -> Statement:
        keyword, last = tree.children[0].type.lower(), tree.children[-1]
        subject = next(child for child in tree.children if isinstance(child, Tree))
        body = self.steps(last, span, depth + 1) if last is not subject else ()
        word = fold(str(tree.children[1])) if keyword == "for" else ""
        return Statement(keyword, span, (self.term(subject),), word, body)

    def step(self, tree: Any, link: str) -> Statement:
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
        return Statement("command", first.span, (first,), "and" if link == "ALSO" else "")

    def term(self, tree: Any, depth: int = 1) -> Term:
        children = tree.children
        if depth > limits.NESTING:
            raise _too_deep(self.at(next(_tokens(tree))))
        if tree.data in ("name", "number"):
            word = POSSESSIVE if children[0].type == "POSSESSIVE" else fold(children[0])
            return Term(tree.data, word, (), self.at(children[0]))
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
        if tree.data == "row":
            return _row(parts)
        if tree.data in ("attribute", "call", "items", "group"):
            return Term(tree.data, fold(tokens[0]), parts, span)
        return Term("operator", fold(tokens[0]), parts, span)

    def text(self, token: Token, depth: int) -> Term:
        slots = []
        for found in SLOT.finditer(token):
            start = self.start + (token.start_pos or 0) + found.start(1)
            inner = _Reader(self.scalar, self.code, self.offsets, start)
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


def _row(parts: Sequence[Term]) -> Term:
    """A row with just one `is` or `in` is a comparison. Any other is a phrase."""
    if len(parts) == 1:
        return parts[0]
    span = parts[0].span.to(parts[-1].span)
    places = [place for place, part in enumerate(parts) if part.name in ("is", "in", "not")]
    relation = tuple(parts[place].word for place in places)
    if relation in _RELATIONS and places[-1] - places[0] < len(places):
        sides = parts[: places[0]], parts[places[-1] + 1 :]
        if all(sides):
            return Term("operator", " ".join(relation), tuple(map(_row, sides)), span)
    return Term("phrase", "", tuple(parts), span)


def _filtered(subject: Term, condition: Term) -> Term:
    """In `player chooses from opponents where …`, the filter belongs to the last term."""
    span = subject.span.to(condition.span)
    if subject.form == "phrase":
        last = _filtered(subject.parts[-1], condition)
        return Term("phrase", "", (*subject.parts[:-1], last), span)
    return Term("operator", "where", (subject, condition), span)
