"""Turns `use`, `drop` and `settings`, given as flags or arguments, into one more layer."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from os import PathLike, fspath

from unodsl.diagnostics import OPTIONS, RulesError, Source, printable
from unodsl.syntax.nodes import read_yaml

Name = str | PathLike[str]


def options_source(
    use: Iterable[Name], drop: Iterable[Name], settings: Mapping[str, object]
) -> Source:
    """A setting's value is plain data, or text as it would follow `--set NAME=`.

    Each line ends in a comment with its flag, which is the place that a diagnostic shows.
    """
    lines = []
    for key, flag, names in (("use", "--with", use), ("drop", "--without", drop)):
        listed = sorted({fspath(name) for name in _listed(names)})
        lines += [f"{key}:", *(f"- {_yaml(name)} # {flag} {printable(name)}" for name in listed)]
    lines.append("set:")
    for name, value in settings.items():
        written = printable(f"{name}={value if isinstance(value, str) else _yaml(value)}")
        lines.append(f"  {_yaml(name)}: {_value(value)} # --set {written}")
    return Source(OPTIONS, "\n".join(lines) + "\n")


def _listed(names: Iterable[Name]) -> Iterable[Name]:
    return [names] if isinstance(names, (str, PathLike)) else names


def _value(value: object) -> str:
    if isinstance(value, str) and value.strip().startswith(("[", "{")):
        with suppress(RulesError):
            read_yaml(Source(OPTIONS, f"value: {(text := ' '.join(value.split()))}"))
            return text
    return _yaml(value)


def _yaml(value: object) -> str:
    return json.dumps(
        value, ensure_ascii=False, default=lambda v: sorted(v) if isinstance(v, set) else str(v)
    )
