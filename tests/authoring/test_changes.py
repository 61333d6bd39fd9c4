"""The studio's menus, and what they do to a file."""

import textwrap

import pytest
from support import ROOT, write

from unodsl.authoring import changes
from unodsl.authoring.draft import Draft
from unodsl.authoring.editing import Uneditable, put
from unodsl.authoring.menus import Filled
from unodsl.authoring.sentences import CARD_NAMES, Sentences
from unodsl.compiler.library import Library
from unodsl.compiler.sentences.reader import STEP
from unodsl.diagnostics import Source
from unodsl.plugin.discovery import discover

FILE = """\
# Ours.
name: Ours   # the title
extends: classic
use:
  - jump-in  # Anna's wish
  - mercy
set: {hand_size: 5}

rules:
  # Grandma's.
  seven:
    after: play
    when: card is 7 and next has more than 3 cards  # only then
    do: |
      # First this.
      next takes two cards  # ouch
      skip next

  flat: {after: play, when: card is 8, do: reverse}
# The end.
"""


@pytest.mark.parametrize(
    ("path", "value", "old", "new"),
    [
        (("name",), "A: b", "name: Ours   #", 'name: "A: b"   #'),
        (("about",), "Hi, all", "extends", "about: Hi, all\nextends"),
        (("use",), ["jump-in", "runs"], "  - mercy\n", "  - runs\n"),
        (("drop",), ["skip"], "set:", "drop: [skip]\nset:"),
        (("set", "target"), "200", "5}", "5, target: 200}"),
        (("set", "hand_size"), None, "set: {hand_size: 5}\n", ""),
        (
            ("rules", "seven", "about"),
            "Hm.",
            "    after: play\n    w",
            "    about: Hm.\n    after: play\n    w",
        ),
        (("rules", "flat", "when"), None, "when: card is 8, ", ""),
        (("rules", "flat", "do"), 'say "a, b"', "do: reverse", 'do: "say \\"a, b\\""'),
        (("rules", "flat"), None, "  flat: {after: play, when: card is 8, do: reverse}\n", ""),
        (("cards", "x"), {"wilds": "2"}, "5}\n", "5}\n\ncards:\n  x:\n    wilds: 2\n"),
    ],
)
def test_a_change_touches_nothing_else(path, value, old, new):
    assert put(FILE, path, value) == FILE.replace(old, new, 1)


@pytest.mark.parametrize("text", ["", "# Only this", "rules:\n", "rules: {}", "rules:  # none\n"])
def test_a_first_entry_fits_any_empty_place(text):
    changed = put(text, ("rules", "a"), {"after": "play"})
    assert changed.strip().endswith("\n  a:\n    after: play")
    assert changed.count("#") == text.count("#")


@pytest.mark.parametrize("text", ["rules:\n  a: &x {do: a}\n  b: *x\n", "rules: [\n"])
def test_what_cannot_be_changed_alone_is_refused(text):
    with pytest.raises(Uneditable):
        put(text, ("rules", "a", "do"), "b")


@pytest.fixture
def changing(drafted):
    return lambda text: changes.EntryChanges(drafted(text)[0], lambda new: drafted(new)[0])


def test_rules_are_read_into_menus_and_written_back_around_their_comments(changing):
    entries = changing(FILE)
    seven = entries.sentences.as_json()["rules"][0]["sentence"]
    assert [(c.get("place") or c["phrase"], c["words"]) for c in seven["when"] + seven["do"]] == [
        ("card", ["a 7"]),
        ("(player) has more than (amount) (measure)", ["the next player", "3", "cards"]),
        ("take", ["the next player", "2"]),
        ("skip_next", []),
    ]
    take, skip = ({"text": clause["text"]} for clause in seven["do"])
    others = {"phrase": "take", "words": ["everyone else", "3"]}
    for clauses, old, new in (
        ([others, skip], "next takes two cards", "everyone else takes 3"),
        ([take], "      skip next\n", ""),
        (
            [take, skip, {"phrase": "reverse", "words": []}],
            "skip next\n",
            "skip next\n      reverse\n",
        ),
    ):
        assert entries.clauses("rules", "seven", "do", clauses) == FILE.replace(old, new)
    kept = [{"text": seven["when"][1]["text"]}]
    assert entries.clauses("rules", "seven", "when", kept) == FILE.replace("card is 7 and ", "")


@pytest.mark.parametrize(
    ("rule", "in_menus"),
    [
        ("do: if card is 7 then reverse", False),
        ("do: reverse, otherwise: skip next", False),
        ("do: next takes 1 and is skipped", False),
        ("do: next takes 1 for penalty", True),
        ("when: next does not have a wild, do: reverse", True),
        ("when: card is not a wild, do: reverse", True),
    ],
)
def test_what_the_menus_cannot_say_stays_text(changing, rule, in_menus):
    text = f"extends: classic\nrules:\n  a: {{after: play, {rule}}}\n"
    sentence = changing(text).sentences.as_json()["rules"][0]["sentence"]
    assert bool(sentence) == in_menus
    assert not sentence or list((sentence["when"] or sentence["do"])[0]) == ["text"]


@pytest.mark.parametrize(
    "step", ["next takes 2", "next draws two cards", "the next player takes 2"]
)
def test_any_wording_of_a_step_is_read_into_the_same_menus(drafted, step):
    menus = Sentences(drafted("extends: classic\n")[0]).menus_for(CARD_NAMES)[1]
    assert menus.filled(step, STEP) == Filled("take", ["the next player", "2"])


def test_a_new_rule_is_sound_and_its_about_follows_the_menus(changing):
    text = changing("extends: classic\n").add("rules")
    text = changing(text).clauses(
        "rules", "our-rule", "when", [{"place": "card", "words": ["a 7"]}]
    )
    assert text == textwrap.dedent("""\
        extends: classic

        rules:
          our-rule:
            about: When a 7 is played, the next player takes 1 card.
            after: play
            when: card is a 7
            do: the next player takes 1
        """)
    text = changing(text).moment("our-rule", "forbid", "play")
    assert text.endswith("about: Nobody may play a 7.\n    forbid: play\n    when: card is a 7\n")
    own = text.replace("Nobody may play a 7.", "My words.")
    assert "My words." in changing(own).moment("our-rule", "after", "draw")


def test_a_card_is_named_by_its_title_until_it_is_used(changing):
    text = changing(changing("extends: classic\n").add("cards")).rename(
        "cards", "our_card", "Cake!"
    )
    assert "  cake:\n" in text and "title: Cake!" in text
    used = text + "rules:\n  a: {forbid: play, when: card is a cake}\n"
    assert "  cake:\n" in changing(used).rename("cards", "cake", "Pie")
    assert "  cake:\n" in changing(text).rename("cards", "cake", "Skip")


@pytest.mark.parametrize(
    ("giver", "taker"), [("the player", "the next player"), ("the next player", "the player")]
)
def test_a_second_seat_is_at_first_another_than_the_first(drafted, giver, taker):
    menus = Sentences(drafted("extends: classic\n")[0]).menus_for(CARD_NAMES)[1]
    assert menus.text_of(Filled("give_some", [giver, "2"])) == f"{giver} gives 2 cards to {taker}"


def test_a_variants_own_phrases_are_in_the_menus(drafted):
    drafted("verbs:\n  cheer: {phrase: (player) cheers for (target)}\n", "cheering.yaml")
    found = Sentences(drafted("extends: classic\nuse: [cheering.yaml]\n")[0])
    first = next(p for p in found.menus_for(CARD_NAMES)[1].as_json()["phrases"] if p["is_step"])
    assert first["pieces"] == [{"type": "seats"}, "cheers", "for", {"type": "seats"}]
    assert "After “the player cheers for the target”" in [
        m["words"] for m in found.as_json()["moments"]
    ]


def test_a_plugins_phrases_are_in_the_menus(tmp_path):
    plugin = """
        import unodsl

        @unodsl.hookimpl
        def register_verbs(register):
            register("(player) sings (amount) songs", lambda table, player, amount: None)
    """
    library = Library(discover([write(tmp_path, plugin, "songs.py")]))
    draft = Draft(library, Source("rules.yaml", "extends: classic\n", "rules"))
    menus = Sentences(draft).menus_for(CARD_NAMES)[1]
    filled = menus.filled("next sings 2 songs", STEP)
    assert filled == Filled("(player) sings (amount) songs", ["the next player", "2"])


@pytest.mark.slow
@pytest.mark.parametrize("edition", ["classic", "flip"])
def test_all_that_the_menus_offer_is_code_that_they_read_back(drafted, edition):
    menus = Sentences(drafted(f"extends: {edition}\n")[0]).menus_for(CARD_NAMES)[1]
    unread = []
    for name, phrase in menus.phrases.items():
        text = menus.text_of(Filled(name, []))
        assert menus.surroundings.type_of(text, phrase.gives), text
        unread += [] if menus.filled(text, phrase.gives) else [text]
    assert unread == []
    options = menus.as_json()["options"]
    steps = [f"{who} takes 1" for who in options["seats"]]
    steps += [f"if card is {card} then reverse" for card in options["description"]]
    assert [text for text in steps if not menus.surroundings.type_of(text, STEP)] == []


@pytest.mark.slow
def test_a_rule_of_every_moment_is_sound(changing, drafted):
    text = changing("extends: classic\n").add("rules")
    for moment in changing(text).sentences.as_json()["moments"]:
        changed = changing(text).moment("our-rule", moment["role"], moment["step"])
        assert [f for f in drafted(changed)[0].diagnostics if f.severity == "error"] == [], changed


@pytest.mark.slow
def test_a_rule_and_a_card_can_be_added_to_the_examples(changing, drafted):
    for path in sorted((ROOT / "examples" / "tables").glob("*.yaml"))[::2]:
        text = path.read_text(encoding="utf-8")
        changed = changing(changing(text).add("rules")).add("cards")
        remaining = iter(changed.splitlines())
        assert all(line in remaining for line in text.splitlines()), path
        assert drafted(changed)[0].insight.program, path
