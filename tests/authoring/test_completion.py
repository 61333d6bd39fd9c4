import random

import pytest
from support import ROOT

from unodsl.authoring.catalog import Catalog
from unodsl.authoring.completion import complete
from unodsl.authoring.surroundings import Surroundings
from unodsl.compiler.sentences.reader import STEP
from unodsl.program.model import CARD, SEAT

HEAD = """\
extends: classic
use: [mercy]
variables:
  luck: {per: seat}
verbs:
  cheer: {phrase: (player) cheers for (target), do: target.luck += 1}
rules:
  a:
    after: play
    about: A rule.
"""


@pytest.fixture(scope="module")
def offered(files, tmp_path_factory):
    path = tmp_path_factory.mktemp("completion").resolve() / "rules.yaml"
    files.edit(path, HEAD + "    do: skip next\n")
    draft = files.draft(path)

    def texts(typed):
        found = complete(draft, typed, len(typed))
        return [each.text.strip() for each in found.suggestions]

    texts.draft = draft
    return texts


@pytest.mark.parametrize(
    ("typed", "among", "not_among"),
    [
        ("car", "cards:", "rules:"),
        ("extends: fl", "flip", "classic"),
        ("use: [jump-in, ", "seven-zero", "flip"),
        ("use:\n  - ", "seven-zero", "flip"),
        ("drop: [", "stack-draw-two", "jump-in"),
        ("set:\n  ", "mercy_limit:", "luck:"),
        ("set: {hand_size: 5, always_pass: ", "true", "red"),
        ("cards:\n  x: {wilds: 1, ", "effect:", "do:"),
        ("cards:\n  x: {effect: next ", "owes 1", "red"),
        ("variables:\n  x:\n    per: ", "seat", "true"),
        ("rules:\n  b:\n    allow: ", "match", "take"),
        ("rules:\n  b:\n    after: [play, ", "cheer", "match"),
        ("tests:\n  - hands:\n      p1: [red 1, blue s", "blue skip", "red skip"),
        ("tests:\n- name: x\n  steps:\n  - p1 pl", "play red 5", "draw"),
        ("tests:\n  - steps:\n      - expect: {", "sizes:", "steps:"),
        (HEAD + "    ", "when:", "forbid:"),
        (HEAD + "    wh\n    stage: ", "settled", "verdict"),
        (HEAD + "    when: ", "card is odd", "skip next"),
        (HEAD + "    when: card is ", "skip", "hand_size"),
        (HEAD + "    when: card is 2 or ", "4", "skip next"),
        (HEAD + "    when: color is ", "red", "skip"),
        (HEAD + "    when: phase == ", "fresh", "red"),
        (HEAD + "    when: card.", "points", "hand"),
        (HEAD + "    when: after(next).", "luck", "points"),
        (HEAD + "    when: debt.", "amount", "hand"),
        (HEAD + "    when: count(", "player.hand", "hand_size"),
        (HEAD + "    when: any(next.hand where it.", "wild", "luck"),
        (
            HEAD + "    when: >\n      card is red\n      and next has more than 3 ",
            "points",
            "next",
        ),
        (HEAD + "    do: ", "player cheers for next", "card is odd"),
        (HEAD + "    do: ta", "player takes 1", "skip next"),
        (HEAD + "    do: the next player ", "cheers for next", "is odd"),
        (HEAD + "    do: everyone else ", "takes 1", "red"),
        (HEAD + "    do: next takes ", "mercy_limit", "previous"),
        (HEAD + "    do: reverse and player cheers for ", "previous", "hand_size"),
        (HEAD + "    do: skip the player with the ", "most cards", "next"),
        (HEAD + "    do: if card is 7 ", "then", "skip next"),
        (HEAD + "    do: if card is 7 then ", "skip next", "card is odd"),
        (HEAD + '    do: say "Well done, {', "player", "skip next"),
        (HEAD + "    do: |\n      for o in opponents\n        skip ", "o", "red"),
        (HEAD + "    do: |\n      for o in opponents\n        let n = 1\n      skip ", "next", "o"),
        (HEAD + "    do: |\n      let n = 1\n      bad (\n      next takes ", "n", "next"),
    ],
)
def test_what_fits_is_offered_and_what_does_not_is_not(offered, typed, among, not_among):
    found = offered(typed)
    assert among in found
    assert not_among not in found
    assert not [text for text in found if text.startswith("_")]


@pytest.mark.parametrize("typed", ["# use: ", "name: ", HEAD + '    do: say "ne', "use: [a] "])
def test_nothing_is_offered_in_comments_and_prose(offered, typed):
    assert offered(typed) == []


def test_a_declared_phrase_is_offered_as_code_that_works(offered):
    names = {"player": SEAT, "card": CARD}
    surroundings = Surroundings(Catalog(offered.draft), names, is_effect=True)
    typed = HEAD + "    do: "
    found = complete(offered.draft, typed, len(typed)).suggestions
    steps = [each.text for each in found if each.symbol.sort == "verb" and each.symbol.span]
    assert len(steps) > 50
    assert [text for text in steps if not surroundings.type_of(text, STEP)] == []


def test_text_that_is_no_yaml_still_gets_names(drafted):
    draft, at = drafted("extends: nothing\nrules: {{{\n]]\nrules:\n  a:\n    do: next ow§")
    assert not draft.is_understood
    assert "owes 1" in [each.text for each in complete(draft, draft.source.text, at).suggestions]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["flip", "house/jump-in"])
def test_a_file_cut_off_anywhere_gets_an_answer(files, name):
    path = (ROOT / "rulesets" / f"{name}.yaml").resolve()
    draft = files.draft(path)
    text, answered = draft.source.text, 0
    for at in random.Random(1).sample(range(len(text)), 150):
        found = complete(draft, text[:at], at)
        assert "\n" not in text[found.start : at]
        answered += bool(found.suggestions)
    assert answered > 20
