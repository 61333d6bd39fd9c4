"""Turns `use`, `drop` and `settings`, given as flags or arguments, into one more layer."""

import json
from collections.abc import Iterable, Mapping
from os import PathLike, fspath

from unodsl.diagnostics import Source

Name = str | PathLike[str]


def options_source(
    use: Iterable[Name], drop: Iterable[Name], settings: Mapping[str, object]
) -> Source:
    """A setting's value is plain data, or text as it would follow `--set NAME=`."""
    lines = [
        f"{key}: {_yaml(sorted({fspath(name) for name in _listed(names)}))}"
        for key, names in (("use", use), ("drop", drop))
    ]
    lines += ["set:", *(f"  {_yaml(name)}: {_value(value)}" for name, value in settings.items())]
    return Source("<options>", "\n".join(lines) + "\n")


def _listed(names: Iterable[Name]) -> Iterable[Name]:
    return [names] if isinstance(names, (str, PathLike)) else names


def _value(value: object) -> str:
    if isinstance(value, str) and value.strip().startswith(("[", "{")):
        return " ".join(value.split())
    return _yaml(value)


def _yaml(value: object) -> str:
    return json.dumps(
        value, ensure_ascii=False, default=lambda v: sorted(v) if isinstance(v, set) else str(v)
    )
