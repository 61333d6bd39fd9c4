"""Plain words for what the YAML reader could not read, worked out from the text around it."""

import re

import yaml

from unodsl import limits
from unodsl.diagnostics import CURLY_QUOTES, RulesError, Source, Span, rules_error

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_KEY = r"(?:- +)*(?:\w[\w .+-]*|\"[^\"]*\"|'[^']*')"
_KEY_AND_VALUE = re.compile(rf" *{_KEY}:(?: +|$)")
_NO_SPACE = re.compile(r" *(?:- +)*\w[\w -]*(:)\S")
_QUOTE_IT = "put the whole value in quotes, or on the lines under a `|`"


def refuse_control_characters(source: Source) -> None:
    if found := _FORBIDDEN.search(source.text):
        message = f"the control character U+{ord(found[0]):04X} cannot stand in a rule file"
        hint = "remove it, or save the file again with the encoding UTF-8"
        raise rules_error("encoding", message, Span(source, *found.span()), hint)


def explained(error: yaml.YAMLError, source: Source) -> RulesError:
    def place(name: str) -> Span | None:
        mark = getattr(error, name, None)
        at = min(mark.index, max(len(source.text.rstrip()) - 1, 0)) if mark else 0
        return Span(source, at, at + 1) if mark else None

    at = place("problem_mark") or Span(source)
    words = f"{getattr(error, 'context', '')} {getattr(error, 'problem', '')}"
    if "nesting depth" in words:
        return rules_error("limit", f"nesting is over the limit of {limits.NESTING} deep", at)
    message, span, hint = _cause(words, at, place("context_mark") or at)
    return rules_error("yaml", message, span, hint)


def _cause(words: str, at: Span, opened: Span) -> tuple[str, Span, str]:
    """`at` is where reading stopped, and `opened` where the thing being read began."""
    source = at.source
    line, char = source.line_text(at.line), source.text[at.start : at.end]
    if "\t" in line and (char == "\t" or "\t" in line[: len(line) - len(line.lstrip())]):
        tab = at if char == "\t" else _on_line(at, at.line, line.index("\t"))
        return "a tab cannot stand here", tab, "indent and separate with spaces"
    if line.startswith("```") or source.text.lstrip().startswith("```"):
        fence = source.text.index("```")
        return "this is a Markdown fence", Span(source, fence, fence + 3), "remove both fences"
    if "escape" in words or "hexdec" in words:
        hint = "write `/` in a path, or use single quotes"
        return "in double quotes, a backslash starts an escape, and this is none", at, hint
    if "quoted scalar" in words:
        return _unclosed_quote(opened)
    if "flow" in words:
        return _in_brackets(at, opened)
    if "simple key" in words:
        return _no_key(opened)
    if "mapping values" in words:
        return _second_colon(at)
    if char in ("@", "`", "%", "*", "&", "|", ">", ",") or "alias" in words or "anchor" in words:
        first = source.text[opened.start] if "scanning" in words else char
        return f"a value cannot start with `{first}`", opened if first != char else at, _QUOTE_IT
    before = line[: at.column - 1]
    if quote := _quote_left_open(at):
        return _unclosed_quote(quote)
    if not before.strip():
        hint = "give lines that belong together the same indent"
        if " #" in source.line_text(max(at.line - 1, 1)) and not _KEY_AND_VALUE.match(line):
            return (
                "the ` #` on the line above starts a comment, which ends the value",
                at,
                _QUOTE_IT,
            )
        return "this line's indent does not fit the lines above it", at, hint
    if before.rstrip().endswith(("'", '"', "]", "}")):
        return f"the value ended at `{before.rstrip()[-1]}`, but more follows it", at, _QUOTE_IT
    if char == "-":
        return "a list of `- ` lines cannot start here", at, "start it on the next line"
    return f"`{char}` cannot stand here", at, _QUOTE_IT


def _on_line(near: Span, line: int, offset: int) -> Span:
    start = near.source.line_starts[line - 1] + offset
    return Span(near.source, start, start + 1)


def _unclosed_quote(opened: Span) -> tuple[str, Span, str]:
    rest = opened.source.line_text(opened.line)[opened.column :]
    if CURLY_QUOTES.search(rest):
        return "a curly quote cannot close this straight one", opened, 'type a straight one: "'
    return "this quote is never closed", opened, "end the text with the same quote"


def _quote_left_open(at: Span) -> Span | None:
    """A quote that opened a value some lines up, and took all up to the next quote for text."""
    for number in range(at.line - 1, max(at.line - 200, 0), -1):
        line = at.source.line_text(number)
        if '"' in line:
            found = re.search(r'(?:: +|- +|[\[{,] *)(")[^"]*$', line)
            is_open = found and line.count('"') % 2 and '"' in at.source.line_text(at.line)
            return _on_line(at, number, found.start(1)) if found and is_open else None
    return None


def _in_brackets(at: Span, opened: Span) -> tuple[str, Span, str]:
    text = at.source.text
    bracket = text[opened.start]
    if bracket not in "[{":
        hint = "finish the value, and close the `[` or `{` before it"
        return "a value is missing here", at, hint
    closer = "]" if bracket == "[" else "}"
    if quote := _quote_left_open(at):
        return _unclosed_quote(quote)
    rest = text[at.start : at.source.line_starts[at.line - 1] + len(at.source.line_text(at.line))]
    if cut := re.search(" #", at.source.line_text(opened.line)[opened.column :]):
        message = f"` #` starts a comment, which hides the closing `{closer}`"
        if closer in cut.string[cut.end() :]:
            return message, _on_line(at, opened.line, opened.column + cut.start() + 1), _QUOTE_IT
    if rest.count(closer) <= rest.count(bracket):
        return f"this `{bracket}` is never closed", opened, f"add the `{closer}`"
    hint = f"if no comma is missing, put a value that holds `{text[at.start]}` in quotes"
    return f"expected a comma or `{closer}` here", at, hint


def _no_key(at: Span) -> tuple[str, Span, str]:
    line = at.source.line_text(at.line)
    if found := _NO_SPACE.match(line):
        return "a key's colon needs a space after it", _on_line(at, at.line, found.start(1)), ""
    start = _on_line(at, at.line, len(line) - len(line.lstrip()))
    hint = "write `key: value`, or indent it to go on from the line above"
    return "this line has no colon after a key", start, hint


def _second_colon(at: Span) -> tuple[str, Span, str]:
    line = at.source.line_text(at.line)
    key = _KEY_AND_VALUE.match(line)
    if key and key.end() < at.column:
        if CURLY_QUOTES.match(line, key.end()):
            message = "curly quotes do not quote a value, so the `: ` in it starts a key"
            return message, _on_line(at, at.line, key.end()), 'type straight ones: "'
        return "a colon and a space in a value start a key", at, _QUOTE_IT
    above = (at.source.line_text(number) for number in range(at.line - 1, 0, -1))
    gap, previous = next(((n, text) for n, text in enumerate(above, 1) if text.strip()), (0, ""))
    if gap and not _KEY_AND_VALUE.match(previous) and not previous.lstrip().startswith("- "):
        indent = len(previous) - len(previous.lstrip())
        if key and (_NO_SPACE.match(previous) or len(previous.split()) <= 2 or not indent):
            return _no_key(_on_line(at, at.line - gap, indent))
    if not key:
        return "a colon and a space in a value start a key", at, _QUOTE_IT
    start = _on_line(at, at.line, len(line) - len(line.lstrip()))
    hint = "indent it as far as the key above, or take that key's value away"
    return "this key is indented under a line that already has a value", start, hint
