import textwrap

import pytest
import yaml
from support import load

from unodsl.compiler.shapes import Fields, conform
from unodsl.diagnostics import Report, Source
from unodsl.scenarios.schema import SCENARIO
from unodsl.scenarios.staging import Staging
from unodsl.syntax.nodes import read_yaml

TABLE = """
hands:
  p1: [red 5, blue 7, red 5, wild]
  p2: [green skip, green 0]
  p3: [yellow 9]
top: red 3
discard: [blue 1]
draw: [yellow 1, yellow 2, yellow 3]
scores: {p1: 10, p2: 30, p3: 30}
"""


class Bench:
    """One ruleset with an action for each piece of code, since loading is the slow part."""

    def __init__(self, folder, effects, declarations):
        self.names = {effect: f"try{number}" for number, effect in enumerate(effects)}
        document = {"extends": "classic", **(yaml.safe_load(textwrap.dedent(declarations)) or {})}
        document["actions"] = {
            name: {"do": textwrap.dedent(effect).strip("\n")} for effect, name in self.names.items()
        }
        path = folder / "bench.yaml"
        path.write_text(yaml.safe_dump(document, sort_keys=False), encoding="utf-8")
        self.rules = load(path)

    def game(self, mode="narrated", seed=0, extra=""):
        node = conform(read_yaml(Source("table", TABLE + extra)), SCENARIO, Report())
        staging = Staging(Fields.of(node), self.rules.compiled.spellings)
        return self.rules.start(mode, 3, seed, 1, job=staging)

    def said(self, effect, seat=0, **options):
        """What the effect tells that seat, which must be the same in a traced game."""
        told = [
            [
                event.text(seat)
                for event in self.game(mode, **options).apply(0, self.names[effect])
                if event.seen_by(seat)
            ]
            for mode in ("narrated", "traced")
        ]
        assert told[0] == told[1]
        return told[0]


@pytest.fixture(scope="session")
def bench(tmp_path_factory):
    return lambda effects, declarations="": Bench(
        tmp_path_factory.mktemp("bench"), effects, declarations
    )
