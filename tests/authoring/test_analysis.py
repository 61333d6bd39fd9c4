import pytest
from support import ROOT

from unodsl.authoring.keys import is_rule_file
from unodsl.authoring.occurrences import occurrence_at, occurrences
from unodsl.authoring.outline import outline
from unodsl.authoring.references import references
from unodsl.diagnostics import Source

AROUND = """\
extends: classic
rules:
  first:
    after: play
    when: crad is 7
    do: skip next
  second:
    after: play
{}
    do: skip next
  third:
    after: play
    do: nxt takes 1
"""


@pytest.mark.parametrize(
    "line",
    [
        "    about: Note: this has a colon",
        "    when: [card is 7",
        "    when: 'card is 7",
        "    when card is 7",
        "     when: card is 7",
        "   when: card is 7",
        "\twhen: card is 7",
        "    when: *card",
        "    when: card is (7",
        "    wehn: card is 7",
    ],
)
def test_a_bad_line_hides_no_other_and_causes_none(drafted, line):
    draft, _ = drafted(AROUND.format(line))
    assert [found.line for found in draft.diagnostics] == [5, 9, 13]
    assert draft.is_understood


def test_a_misspelt_step_hides_no_fault_in_its_rule(drafted):
    draft, _ = drafted("extends: classic\nrules:\n  a:\n    after: plya\n    do: nxt takes 1\n")
    assert [found.line for found in draft.diagnostics] == [4, 5]


LINKED = """\
extends: classic
use: [mercy]
set: {mercy_limit: 20}
variables:
  luck: {per: seat, about: How lucky.}
rules:
  a:
    after: the round ends
    do: |
      let worst = loser
      for other in players do other.luck += hand_size
      the next player draws two cards
      worst takes 1 for penalty
      nxt takes count(draw_pile)
  b:
    after: play
    when: >
      card is a red skip
      or top is +4
    do: say "{player.luck}"
"""


@pytest.fixture(scope="module")
def linked(files, tmp_path_factory):
    path = tmp_path_factory.mktemp("linked").resolve() / "rules.yaml"
    files.edit(path, LINKED)
    return files.draft(path)


@pytest.mark.parametrize(
    ("at", "sort", "file", "defined"),
    [
        ("classic", "ruleset", "classic.yaml", ""),
        ("mercy]", "variant", "mercy.yaml", ""),
        ("mercy_limit", "setting", "mercy.yaml", "mercy_limit"),
        ("round ends", "verb", "base.yaml", "end_round"),
        ("luck +=", "variable", "rules.yaml", "luck"),
        ("luck}", "variable", "rules.yaml", "luck"),
        ("hand_size", "setting", "base.yaml", "hand_size"),
        ("next player", "function", "base.yaml", "next"),
        ("draws", "verb", "base.yaml", "take"),
        ("worst takes", "local", "rules.yaml", "worst"),
        ("other.luck", "local", "rules.yaml", "other"),
        ("penalty", "word", "base.yaml", "penalty"),
        ("draw_pile", "zone", "base.yaml", "draw_pile"),
        ("red skip", "color", "classic.yaml", "red"),
        ("skip", "card", "classic.yaml", "skip"),
        ("+4", "card", "classic.yaml", "wild4"),
        ("top is", "function", "base.yaml", "top"),
    ],
)
def test_each_use_leads_to_its_definition_beside_a_fault(linked, at, sort, file, defined):
    assert linked.diagnostics
    symbol = occurrence_at(linked, LINKED.index(at)).symbol
    assert (symbol.sort, symbol.span.text) == (sort, defined)
    assert symbol.span.source.name.endswith(file)


def test_references_reach_into_the_base(linked):
    def places(at):
        symbol = occurrence_at(linked, LINKED.index(at)).symbol
        return [each.span for each in references(symbol, [linked])]

    assert [span.line for span in places("luck:")] == [5, 11, 20]
    takes = places("draws")
    assert [span.line for span in takes if span.source == linked.source] == [12, 13, 14]
    assert any(span.source.name.endswith("base.yaml") for span in takes)


def test_a_files_own_name_wins_over_the_bases(drafted):
    text = "extends: classic\nvariables:\n  winner: {}\nrules:\n  a: {after: play, do: win§ner = 1}"
    draft, at = drafted(text)
    assert occurrence_at(draft, at).symbol.span.line == 3


def test_unsaved_text_stands_in_for_a_file_and_outdates_those_that_use_it(files, drafted, tmp_path):
    draft, _ = drafted("extends: classic\nuse: [mine.yaml]\nset: {luck: 2}\n")
    assert draft.diagnostics[0].code == "unknown-variant"
    root, mine = (tmp_path.resolve() / name for name in ("rules.yaml", "mine.yaml"))
    assert files.edit(mine, "settings:\n  luck: {default: 1}\n") == [root]
    assert not [found for found in files.draft(root).diagnostics if found.severity == "error"]


def test_the_outline_holds_entries_and_tests():
    text = LINKED + "\n# The end.\ntests:\n  - name: One\n    steps: []\n  - {steps: []}\n"
    found = {top.name: top for top in outline(Source("", text))}
    assert [each.name for each in found["rules"].children] == ["a", "b"]
    assert found["rules"].whole.text.endswith('"{player.luck}"')
    assert [each.name for each in found["tests"].children] == ["One", "test 2"]
    assert found["variables"].children[0].detail == "How lucky."


@pytest.mark.parametrize(
    "text",
    [
        "",
        "name: CI\non: push\njobs:\n  a: {steps: []}\n",
        "services:\n  web:\n    extends: base\n",
        "extends: default\nrules:\n  line-length: {max: 120}\n",
        "extends: eslint:recommended\nrules:\n  semi: error\n",
        "extends:\n  - standard\nrules: {}\n",
        "rules:\n  - id: x\n    pattern: y\n",
        "variables:\n  A: b\n",
        "name: a\ndependencies: [b]\n",
        "apiVersion: v1\nkind: Role\nrules:\n  - verbs: [get]\n",
    ],
)
def test_other_yaml_is_told_from_rule_files(text):
    assert not is_rule_file("some.yaml", text)
    assert is_rule_file("some.uno.yaml", text)


def rule_files():
    folders = ("rulesets", "plugins", "examples/tables", "examples/editions")
    return sorted(path for folder in folders for path in (ROOT / folder).rglob("*.yaml"))


def test_every_bundled_file_is_taken_for_a_rule_file():
    missed = [p.name for p in rule_files() if not is_rule_file(p.name, p.read_text("utf-8"))]
    assert missed == []


@pytest.mark.slow
def test_the_names_of_every_edition_lie_in_order_and_apart(files):
    for path in (ROOT / "rulesets").glob("*.yaml"):
        spans = [each.span for each in occurrences(files.draft(path.resolve()))]
        assert spans, path
        assert all(a.end <= b.start for a, b in zip(spans, spans[1:], strict=False)), path  # noqa: RUF007
