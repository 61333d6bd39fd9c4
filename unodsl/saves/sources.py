"""The text of a game's rules as JSON."""

import json
import re
from functools import lru_cache
from pathlib import PureWindowsPath
from typing import Any

from unodsl.diagnostics import OPTIONS, Source, printable
from unodsl.record import Sources
from unodsl.saves.values import canonical, expect

_LISTED = re.compile(r'^- ("(?:[^"\\]|\\.)*")', re.MULTILINE)


# A table saves after every move.
@lru_cache(maxsize=16)
def sources_as_json(sources: Sources) -> dict[str, Any]:
    """The sources as data, without the folders of the machine that they were read on."""
    others = sorted(sources.files.values(), key=lambda s: (PureWindowsPath(s.name).name, s.text))
    listed = list(dict.fromkeys([sources.root, *others]))
    own = [source for source in listed if not source.is_installed]
    keys = {key: f"file:{n}" for n, key in enumerate(dict.fromkeys(s.key for s in own), 1)}
    names = _short_names([source.name for source in own])
    options, found = sources.options.text, {}
    asked = f" from {sources.options.name}"
    references = _short_names([json.loads(name) for name in _LISTED.findall(options)])
    for long in sorted(references, key=len, reverse=True):
        # Each stands once as a value, and once in a comment.
        options = options.replace(canonical(long), canonical(references[long]))
        options = options.replace(f" {printable(long)}\n", f" {printable(references[long])}\n")
    for request, source in sources.files.items():
        sort, _, rest = request.partition(" ")
        if request.endswith(asked):
            reference = rest.removesuffix(asked)
            request = f"{sort} {references.get(reference, reference)}{asked}"
        elif askers := [name for name in names if request.endswith(f" from {name}")]:
            asker = max(askers, key=len)
            request = request.removesuffix(asker) + names[asker]
        found[request] = listed.index(source)
    return {
        "sources": [
            {
                "name": names.get(source.name, source.name),
                "key": keys.get(source.key, source.key),
                "bundled": source.bundled,
                "text": source.text,
            }
            for source in listed
        ],
        "options": options,
        "found": found,
        "plugins": list(sources.plugins),
    }


def sources_from_json(data: object) -> Sources:
    rules = expect(dict, data)
    listed = [
        Source(
            expect(str, s["name"]),
            expect(str, s["text"]),
            expect(str, s["key"]),
            expect(bool, s["bundled"]),
        )
        for s in expect(list, rules["sources"])
    ]
    return Sources(
        listed[0],
        Source(OPTIONS, expect(str, rules["options"])),
        {
            request: listed[expect(int, index)]
            for request, index in expect(dict, rules["found"]).items()
        },
        tuple(expect(str, name) for name in expect(list, rules["plugins"])),
    )


def _short_names(paths: list[str]) -> dict[str, str]:
    """An absolute path keeps its last part, under a numbered folder if that name is taken."""
    # A Windows path understands both kinds of slash.
    short = {path: path for path in paths if not PureWindowsPath(path).root}
    for path in paths:
        if path not in short:
            last = PureWindowsPath(path).name
            choices = (f"{n}/{last}" if n > 1 else last for n in range(1, len(paths) + 2))
            short[path] = next(name for name in choices if name not in short.values())
    return short
