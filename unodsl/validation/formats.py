"""Diagnostics for programs: JSON, GitHub's workflow commands, and SARIF 2.1.0."""

import json
import os
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import quote

from unodsl.diagnostics import Diagnostic, Fix, Source, Span, inert, printable
from unodsl.validation.codes import ERRORS, WARNINGS

Json = dict[str, Any]

_NOTE = "note"
_LEVELS = {"error": "an error", "warning": "a warning, which fails a run only under --strict"}


def as_json(diagnostics: Sequence[Diagnostic]) -> str:
    return _dumped(list(map(_object, diagnostics)))


def _dumped(data: object) -> str:
    # The same to a JSON reader, but no command to a CI runner that sees it in a log.
    return json.dumps(data, indent=2).replace("##", "#\\u0023")


def _object(found: Diagnostic) -> Json:
    def place(span: Span) -> Json:
        return {"file": span.source.name, "line": span.line, "column": span.column}

    related = [{**place(span), "message": label} for span, label in found.related]
    return {
        **place(found.span),
        "severity": found.severity,
        "code": found.code,
        "message": found.message,
        "hint": found.hint,
        **({"related": related} if related else {}),
        **({"fixes": list(map(_fix, found.fixes))} if found.fixes else {}),
        **({"scenario": found.scenario} if found.scenario else {}),
    }


def _fix(fix: Fix) -> Json:
    def edit(span: Span, text: str) -> Json:
        end = Span(span.source, span.end)
        start = {"file": span.source.name, "line": span.line, "column": span.column}
        return {**start, "end_line": end.line, "end_column": end.column, "text": text}

    return {"text": fix.text, "edits": [edit(*each) for each in fix.edits]}


def as_github(diagnostics: Sequence[Diagnostic], notes: Sequence[tuple[Span, str]] = ()) -> str:
    notices = (_annotation(Diagnostic(_NOTE, text, span), "notice") for span, text in notes)
    return "\n".join([*(_annotation(found, found.severity) for found in diagnostics), *notices])


def _annotation(found: Diagnostic, level: str) -> str:
    def escaped(text: str) -> str:
        return inert(text).replace("%", "%25").replace("\n", "%0A")

    span = found.span
    place = {"file": _path(span), "line": span.line, "col": span.column}
    place |= {"endLine": span.line, "endColumn": _end_column(span)}
    properties = ",".join(
        f"{key}={escaped(printable(str(value))).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in {**(place if span.source.is_file else {}), "title": found.code}.items()
    )
    # GitHub marks only the first ten lines, and its log leaves the properties out.
    return f"::{level} {properties}::{escaped(_whole_message(found, placed=True))}"


def as_sarif(
    diagnostics: Sequence[Diagnostic], version: str, checked: Sequence[Source] = ()
) -> str:
    meanings = ERRORS | WARNINGS
    stand_in = _stand_in(checked)
    levels = {found.code: found.severity for found in diagnostics}
    rules = [
        {
            "id": code,
            "shortDescription": {"text": (meaning := meanings.get(code, "A plugin's lint."))},
            "fullDescription": {"text": f"{meaning} It is {_LEVELS[level]}."},
            "help": {
                "text": f"{meaning} The manual's diagnostics.md has `{code}` with an example."
            },
            "defaultConfiguration": {"level": level},
        }
        for code, level in levels.items()
    ]
    run = {
        "tool": {"driver": {"name": "unodsl", "version": version, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [
            _result(found, list(levels).index(found.code), stand_in) for found in diagnostics
        ],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return _dumped({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _stand_in(checked: Sequence[Source]) -> Span:
    """The place for results that have none in the repository, which GitHub would refuse."""
    heads = [Span(source) for source in checked if _is_on_disk(source)]
    others = (Span(Source(path.name, "")) for path in sorted(Path().glob("[!.]*")))
    inside = filter(_is_in_repository, chain(heads, () if heads else others))
    return next(chain(inside, heads), Span(Source(".", "")))


def _is_on_disk(source: Source) -> bool:
    return not (source.is_installed or source.is_stream) and os.path.isfile(source.name)  # noqa: PTH113


def _is_in_repository(span: Span) -> bool:
    return _is_on_disk(span.source) and not Path(_path(span)).is_absolute()


def _result(found: Diagnostic, rule: int, stand_in: Span) -> Json:
    def message(text: str) -> Json:
        # In SARIF, square brackets make a link and braces a placeholder.
        for mark, plain in (("\\", "\\\\"), ("[", "\\["), ("]", "\\]"), ("{", "{{"), ("}", "}}")):
            text = text.replace(mark, plain)
        return {"text": text}

    fixes = [
        {"description": message(printable(fix.text)), "artifactChanges": _changes(fix)}
        for fix in found.fixes
    ]
    is_placed = (_is_in_repository(found.span)) or (
        _is_on_disk(found.span.source) and not _is_in_repository(stand_in)
    )
    return {
        "ruleId": found.code,
        "ruleIndex": rule,
        "level": found.severity,
        "message": message(_whole_message(found, placed=not is_placed)),
        "locations": [_location(found.span if is_placed else stand_in)],
        "relatedLocations": [
            {"id": number, **_location(span), "message": message(printable(label))}
            for number, (span, label) in enumerate(found.related)
            if span.source.is_file
        ],
        **({"fixes": fixes} if fixes else {}),
    }


def _changes(fix: Fix) -> list[Json]:
    def replacement(span: Span, text: str) -> Json:
        end = Span(span.source, span.end)
        region = {"startLine": span.line, "startColumn": span.column}
        region |= {"endLine": end.line, "endColumn": end.column}
        return {"deletedRegion": region, "insertedContent": {"text": text}}

    place = {"uri": _uri(fix.edits[0].span)}
    return [{"artifactLocation": place, "replacements": [replacement(*e) for e in fix.edits]}]


def _uri(span: Span) -> str:
    path = _path(span)
    return Path(path).as_uri() if Path(path).is_absolute() else quote(os.fsencode(path))


def _location(span: Span) -> Json:
    region = {"startLine": span.line, "startColumn": span.column, "endColumn": _end_column(span)}
    return {"physicalLocation": {"artifactLocation": {"uri": _uri(span)}, "region": region}}


def _path(span: Span) -> str:
    """Relative to the working folder where it can be, which is how a forge finds a file."""
    path = Path(os.path.abspath(span.source.name))  # noqa: PTH100 (links are to stay as they are)
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()


def _end_column(span: Span) -> int:
    """The column after the span, or after as much of it as lies on its first line."""
    line_end = len(span.source.line_text(span.line)) + 1
    return max(span.column + 1, min(span.column + span.end - span.start, line_end))


def _whole_message(found: Diagnostic, *, placed: bool) -> str:
    place = f"{found.place}: " if found.place and placed else ""
    lines = [place + found.message, *(f"{span}: {label}" for span, label in found.related)]
    lines += [f"hint: {found.hint}"] if found.hint else []
    return "\n".join(map(printable, [*lines, *found.scenario.splitlines()]))
