"""`uno validate --fix`."""

import json

import pytest
from support import write
from validating import check_text, run

FIXED = {
    "when: len(discard) > 9 && card.value == 5": "when: count(discard) > 9 and card.number == 5",
    'when: card.color == "red"': "when: card.color == red",
    "when: card is 6 and top is 9": "when: card is 6 and played_on is 9",
    "when: card.number % 2 == 0": "when: card.numbered and card.number % 2 == 0",
    "when: any(c.wild for c in player.hand)": "when: any(player.hand where it.wild)",
    "when: player is p1": "when: player.number is 1",
    "when: it is red": "when: card is red",
    "when: card is the same number as the last card": "when: card is the same number as the card played on",  # noqa: E501
    "do: if 50% chance then reverse": "do: if pick(1..100) <= 50 then reverse",
    "do: next.draw(2)": "do: next draws 2",
    "do: change player.score by 5": "do: player.score += 5",
    "do: they draw a card": "do: player draws a card",
    "do: player taeks 1": "do: player takes 1",
}  # fmt: skip
ROLES = {
    "allow: play, when: card is 6 and top is 9": "allow: match, when: card is 6 and top is 9",
    "allow: play, when: card is 5 and debt_due": "allow: answer, when: card is 5 and debt_due",
    "when: card is 3, do: reverse": "after: play, when: card is 3, do: reverse",
    "adjust: owe, multiply: 0.5": "adjust: owe, divide: 2",
    "adjust: owe, multiply: 1.5": "adjust: owe, multiply: 3, divide: 2",
    "after: deal, when: top is 5, do: reverse": "before: open_round, when: top is 5, do: reverse",
    "after: go_out, do: player scores 5": "after: win, do: player scores 5",
}  # fmt: skip


def rule(line):
    other = "do: reverse" if line.startswith("when") else "when: card is 3"
    return f"extends: classic\nrules:\n  mine:  # ours\n    after: play\n    {line}\n    {other}\n"


def fixed(path, *flags):
    return run("validate", "--fix", "--playouts=0", "--strict", *flags, path)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        *([*map(rule, pair)] for pair in FIXED.items()),
        *([f"rules: {{mine: {{{keys}}}}}\n" for keys in pair] for pair in ROLES.items()),
    ],
    ids=[*FIXED, *ROLES],
)
@pytest.mark.sampled(4)
def test_the_working_line_is_written(tmp_path, before, after):
    path = write(tmp_path, before)
    result = fixed(path)
    assert (result.exit_code, path.read_text()) == (0, after), result.output


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_all_else_in_the_file_stays_as_it_was(tmp_path, encoding, line_end):
    def saved(line):
        return f"# Pää 🎲\n{rule(line)}\n\n".replace("\n", line_end).encode(encoding)

    path = tmp_path / "ours.yaml"
    path.write_bytes(saved("do:   player taeks 1  # a fine"))
    assert "player takes 1" in fixed(path).output
    assert path.read_bytes() == saved("do:   player takes 1  # a fine")


def test_a_choice_is_left_to_the_author(tmp_path):
    path = write(tmp_path, text := rule("when: player has 2"))
    result = fixed(path)
    assert (result.exit_code, path.read_text()) == (1, text)
    assert "player has a 2" in result.output
    assert "player has 2 cards" in result.output


def test_a_file_that_was_not_named_is_not_written(tmp_path):
    parent = write(tmp_path, text := rule("do: player taeks 1"), "parent.yaml")
    assert fixed(write(tmp_path, "extends: parent.yaml")).exit_code == 1
    assert parent.read_text() == text


def test_sarif_carries_the_fix(tmp_path):
    path = write(tmp_path, rule("do: player taeks 1"))
    log = json.loads(run("validate", "--format=sarif", path).stdout)
    (change,) = log["runs"][0]["results"][0]["fixes"][0]["artifactChanges"]
    region = {"startLine": 5, "startColumn": 16, "endLine": 5, "endColumn": 21}
    assert change["replacements"] == [
        {"deletedRegion": region, "insertedContent": {"text": "takes"}}
    ]


def test_the_rounds_of_a_match_are_no_setting(tmp_path):
    (found,) = check_text(tmp_path, "extends: classic\nset: {rounds: 3}")
    assert "--rounds" in found.hint
