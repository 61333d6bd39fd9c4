"""A comparison as text, as Markdown for a pull request, and as JSON."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from unodsl.diagnostics import Span, printable
from unodsl.difference.finding import Comparison, Difference
from unodsl.difference.outcomes import listed
from unodsl.names import runs
from unodsl.rulebook.markdown import escaped
from unodsl.search.cases import Case, as_test
from unodsl.syntax.writing import Data, yaml_text

_ALL_HANDS_UP_TO, _MOST_UNREACHED = 4, 10


class Report(NamedTuple):
    """`old` and `new` are what the two were called. `settings` says how those changed."""

    old: str
    new: str
    comparison: Comparison
    settings: list[str]

    def as_text(self) -> str:
        lines = [f"{self._verdict()} between {self.old} (old) and {self.new} (new)."]
        lines += self._changes()
        for number, found in enumerate(self.comparison.differences, 1):
            lines += ["", f"{number}. {found.title}{_causes(found, str)}"]
            lines += [f"   {line}" for line in _position(found.case)]
            lines += [f"   Old: {_sentence(found.old)}", f"   New: {_sentence(found.new)}"]
        lines += ["", self._effort(), *(f"  {line}" for line in self._unreached())]
        return "\n".join(map(printable, lines))

    def as_markdown(self) -> str:
        blocks = [f"## {escaped(self.old)} → {escaped(self.new)}", f"{self._verdict()}."]
        blocks += map(escaped, self._changes())
        for number, found in enumerate(self.comparison.differences, 1):
            blocks.append(
                f"### {number}. {escaped(found.title.replace('`', '“', 1).replace('`', '”'))}"
            )
            blocks += [f"Involves{_causes(found, escaped)[1:]}"] if found.causes else []
            blocks.append("\n".join(f"- {escaped(line)}" for line in _position(found.case)))
            row = f"| {escaped(_sentence(found.old))} | {escaped(_sentence(found.new))} |"
            blocks.append(f"| Old | New |\n|---|---|\n{row}")
        blocks += [self._effort(), "\n".join(f"- {escaped(line)}" for line in self._unreached())]
        return "\n\n".join(filter(None, blocks)) + "\n"

    def as_json(self) -> str:
        comparison = self.comparison
        data: dict[str, object] = {
            "old": self.old,
            "new": self.new,
            "settings": self.settings,
            "differences": [
                {
                    "title": found.title,
                    "rules": [_place(*cause) for cause in found.causes],
                    "position": list(_position(found.case)),
                    "old": _sentence(found.old),
                    "new": _sentence(found.new),
                    "test": found.test and _test(number, found),
                }
                for number, found in enumerate(comparison.differences, 1)
            ],
            "searched": {
                "actions": comparison.actions,
                "rounds": comparison.rounds,
                "tables": comparison.tables,
                "unreached": list(self._unreached()),
                "cut_short": comparison.is_cut_short,
            },
        }
        return json.dumps(data, indent=2)

    def as_tests(self) -> str:
        numbered = enumerate(self.comparison.differences, 1)
        return yaml_text({"tests": [_test(n, found) for n, found in numbered if found.test]})

    def _verdict(self) -> str:
        count = len(self.comparison.differences)
        return f"{count or 'No'} difference{'s' * (count > 1)} in play found"

    def _changes(self) -> list[str]:
        return [f"Settings: {listed(self.settings)}."] if self.settings else []

    def _effort(self) -> str:
        comparison = self.comparison
        if not comparison.tables:
            return (
                "They were not played in step, since they have too few cards or no table in common."
            )
        changed = f"{comparison.changed:,} entr{'y' if comparison.changed == 1 else 'ies'}"
        return (
            f"Played in step for {comparison.actions:,} actions from {comparison.rounds:,} deals, "
            f"at tables of {listed(runs(comparison.tables, ' to '))}"
            + (
                f", steered toward the {changed} whose code differs. "
                if comparison.changed
                else ". "
            )
            + "The search stopped early, with so many to show. " * comparison.is_cut_short
            + "This is a search and no proof: there may be other differences."
        )

    def _unreached(self) -> Iterator[str]:
        points = [] if self.comparison.is_cut_short else self.comparison.unreached
        yield from (f"{p.span}: never reached {p.what}" for p in points[:_MOST_UNREACHED])
        if len(points) > _MOST_UNREACHED:
            yield f"and {len(points) - _MOST_UNREACHED} more were never reached"


def _place(name: str, span: Span) -> Any:
    return {"name": name, "file": span.source.name, "line": span.line}


def _test(number: int, found: Difference) -> Data:
    names = f" ({', '.join(name for name, _ in found.causes[:3])})" if found.causes else ""
    return as_test(f"{number}. {found.title.replace('`', '')}{names}", found.test or {})


def _causes(found: Difference, safe: Callable[[str], str]) -> str:
    places = [safe(f"{name} ({span})") for name, span in found.causes]
    return f": {listed(places, 4)}" if places else ""


def _sentence(words: str) -> str:
    is_seat = words[:1] == "p" and words[1:2].isdigit()
    words = words if is_seat else words[:1].upper() + words[1:]
    return words if words.endswith((".", "?", "!", "]")) else f"{words}."


def _position(case: Case | None) -> Iterator[str]:
    if case is None:
        return
    if deal := case.get("deal"):
        yield f"A round is dealt to {deal['players']} players."
        if before := deal.get("before"):
            yield f"Before it, {_values(before)}."
    else:
        hands, color = case["hands"], f", and the colour {case['color']}" if "color" in case else ""
        yield f"{len(hands)} players. The top card is {case['top']}{color}."
        moves = " ".join(case["steps"]).split()
        for seat, cards in hands.items():
            if len(hands) <= _ALL_HANDS_UP_TO or seat in moves or len(cards) != 2:
                count = f"{len(cards)} cards: " * (len(cards) > 4)
                yield f"{seat} holds {count}{listed(cards)}."
    yield from _extras(case)
    for step in case["steps"]:
        seat, _, action = step.partition(" ")
        yield f"{action} seconds pass." if seat == "wait" else f"{seat}: {action}"


def _extras(case: Case) -> Iterator[str]:
    if case.get("rest"):
        yield "No other cards are in play."
    piles = {"The draw pile begins with": "draw", "Under the top card": "discard"}
    yield from (f"{lead} {listed(case[key])}." for lead, key in piles.items() if case.get(key))
    yield from (f"{zone} holds {listed(cards)}." for zone, cards in case.get("piles", {}).items())
    if scores := case.get("scores"):
        yield f"{listed([f'{seat} has {total} points' for seat, total in scores.items()])}."
    if given := case.get("given"):
        yield f"Also, {_values(given)}."
    yield from (f"A shuffle begins with {listed(c)}." for c in case.get("shuffles", ()) if c)
    yield from (f"{name} gives {listed(each)}." for name, each in case.get("rolls", {}).items())


def _values(values: dict[str, Any]) -> str:
    return listed([f"{k} is {listed(v) if isinstance(v, list) else v}" for k, v in values.items()])
