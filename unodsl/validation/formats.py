"""Diagnostics for programs: JSON, GitHub's workflow commands, and SARIF 2.1.0."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from unodsl.diagnostics import Diagnostic, Fix, Span, inert, printable
from unodsl.validation.codes import ERRORS, WARNINGS

Json = dict[str, Any]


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


def as_github(diagnostics: Sequence[Diagnostic]) -> str:
    return "\n".join(map(_annotation, diagnostics))


def _annotation(found: Diagnostic) -> str:
    def escaped(text: str) -> str:
        return inert(text).replace("%", "%25").replace("\n", "%0A")

    span = found.span
    place = {"file": _path(span), "line": span.line, "col": span.column}
    place |= {"endLine": span.line, "endColumn": _end_column(span)}
    properties = ",".join(
        f"{key}={escaped(printable(str(value))).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in {**(place if span.source.is_file else {}), "title": found.code}.items()
    )
    return f"::{found.severity} {properties}::{escaped(_whole_message(found))}"


def as_sarif(diagnostics: Sequence[Diagnostic], version: str) -> str:
    meanings = ERRORS | WARNINGS
    levels = {found.code: found.severity for found in diagnostics}
    rules = [
        {
            "id": code,
            "shortDescription": {"text": meanings.get(code, "A plugin's lint.")},
            "defaultConfiguration": {"level": level},
        }
        for code, level in levels.items()
    ]
    run = {
        "tool": {"driver": {"name": "unodsl", "version": version, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(found, list(levels).index(found.code)) for found in diagnostics],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return _dumped({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _result(found: Diagnostic, rule: int) -> Json:
    def message(text: str) -> Json:
        # In SARIF, square brackets make a link and braces a placeholder.
        for mark, plain in (("\\", "\\\\"), ("[", "\\["), ("]", "\\]"), ("{", "{{"), ("}", "}}")):
            text = text.replace(mark, plain)
        return {"text": text}

    fixes = [
        {"description": message(printable(fix.text)), "artifactChanges": _changes(fix)}
        for fix in found.fixes
    ]
    return {
        "ruleId": found.code,
        "ruleIndex": rule,
        "level": found.severity,
        "message": message(_whole_message(found)),
        "locations": [_location(found.span)] if found.span.source.is_file else [],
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


def _whole_message(found: Diagnostic) -> str:
    flag = f"{found.place}: " if found.place and not found.span.source.is_file else ""
    lines = [flag + found.message, *(f"{span}: {label}" for span, label in found.related)]
    lines += [f"hint: {found.hint}"] if found.hint else []
    return "\n".join(map(printable, [*lines, *found.scenario.splitlines()]))
