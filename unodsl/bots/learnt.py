"""A bot whose weights were learnt, as data: `expert.json`, and the files of `uno train`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from unodsl.bots.network import BLANK, FEATURES, Row, Style, Weights
from unodsl.bots.vocabulary import vocabulary_of
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Rules
from unodsl.program.model import Program

KIND, FORMAT = "unodsl bot", 1
OUT = "out"
# Any heavier, and a sum could spill out of its lane in `network.score`.
HEAVIEST = 30_000
_NAMES_SHOWN = 3

# The row of each feature and cue by its name, and `OUT`. One that is left out weighs nothing, so a
# file stays good when features are added.
Table = Mapping[str, Row]


@dataclass(frozen=True)
class Learnt:
    """`tables` has a table for each field of `Style`, but may lack `team`.

    A bot that was trained for one ruleset has its name, and `knows` what `subjects` gave for it.
    """

    tables: Mapping[str, Table]
    ruleset: str = ""
    knows: tuple[str, ...] = ()

    @staticmethod
    @lru_cache(maxsize=8)
    def parse(data: str) -> "Learnt":
        """Raises `ValueError` with the reason."""
        try:
            record = json.loads(data)
            if record.get("format", FORMAT) != FORMAT:
                raise ValueError("it was made by a later version of unodsl")
            names = Style._fields[: 3 if "team" in record else 2]
            tables = {
                name: {key: _row(key, row) for key, row in record[name].items()} for name in names
            }
            knows = tuple(map(str, record.get("knows", ())))
        except json.JSONDecodeError:
            reason = "it is cut short or damaged" if KIND in data[:100] else "it is not a bot"
            raise ValueError(reason) from None
        except (LookupError, TypeError, AttributeError, RecursionError):
            raise ValueError("it is not a bot") from None
        return Learnt(tables, str(record.get("ruleset", "")), knows)

    def text(self) -> str:
        """JSON, with a line for each row."""
        head = {"kind": KIND, "format": FORMAT, "ruleset": self.ruleset, "knows": self.knows}
        parts = [f"{_json(key)}: {_json(value)}" for key, value in head.items() if self.knows]
        for name, table in self.tables.items():
            rows = (f"  {_json(key)}: {_json(row)}" for key, row in table.items() if any(row))
            parts.append(f"{_json(name)}: {{\n" + ",\n".join(rows) + "\n}")
        return "{\n" + ",\n".join(parts) + "\n}\n"

    def style(self, cues: Sequence[str] = ()) -> Style:
        duel, crowd, *team = (
            Weights(
                [table.get(name, BLANK) for name in (*FEATURES, *cues)],
                table.get(OUT, BLANK[1:]),
                hoards=True,
                trained=bool(cues),
                layered=True,
            )
            for table in self.tables.values()
        )
        return Style(duel, crowd, team[0] if team else crowd)

    def misfit(self, program: Program) -> str | None:
        """How the rules differ from those that it was trained for. Settings and counts may."""
        if not self.knows:
            return None
        needed = subjects(program)
        gaps = {
            "it has not learnt": [name for name in needed if name not in self.knows],
            "these rules lack": [name for name in self.knows if name not in needed],
        }
        return "; ".join(f"{lead} {_few(names)}" for lead, names in gaps.items() if names) or None


def subjects(program: Program) -> tuple[str, ...]:
    """All that a bot must have met to be trained for these rules."""
    base = program.parts[0].span.source
    named = [
        *(f"the colour `{color}`" for color in program.colors),
        *(f"the card `{card.kind}`" for card in program.faces),
        *(f"the rule `{r.name}`" for r in program.rules if not r.in_base and r.role != "effect"),
        *(f"the action `{a.name}`" for a in program.actions if a.span.source != base),
        *(
            f"the question “{program.messages[prompt.message].template}”"
            for prompt in program.prompts
            if program.sites[prompt.site].span.source != base
        ),
    ]
    return tuple(dict.fromkeys(named))


def check_fit(trained: Mapping[str, str], program: Program, called: str = "these rules") -> None:
    """Raises `UnoError` for the first bot that was trained for other rules."""
    for name, data in trained.items():
        learnt = Learnt.parse(data)
        if misfit := learnt.misfit(program):
            raise UnoError(
                f"the bot {name} does not fit {called}: {misfit}. It was trained for "
                f"{learnt.ruleset}; `uno train` makes one for these"
            )


def style_of(data: str, rules: Rules) -> Style:
    """Raises `ValueError`."""

    def arranged() -> Style:
        learnt = Learnt.parse(data)
        return learnt.style(vocabulary_of(rules.program).names if learnt.knows else ())

    return rules.compiled.remembered(("style", data), arranged)


def _row(name: str, row: Any) -> Row:
    """A shorter row is that of a bot with fewer hidden units."""
    full = BLANK[1:] if name == OUT else BLANK
    if len(row) > len(full) or not all(type(w) is int and abs(w) <= HEAVIEST for w in row):
        raise ValueError(
            f"`{name}` must be at most {len(full)} whole numbers from -{HEAVIEST} to {HEAVIEST}"
        )
    return (*row, *full[len(row) :])


def _few(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
