"""Faults are shown where they are, by their cause, all at once and without echoes."""

import pytest
from support import load, write
from validating import check, check_text, run, underlined

import unodsl
from unodsl.validation.excerpts import render

RULE = "extends: classic\nrules:\n  mine:\n    after: play\n"
STYLES = {
    "plain": "do: skip nxt",
    "plain, over two lines": "do: skip\n      nxt",
    "single quotes": "do: 'say \"it''s é😀\"; skip nxt'",
    "double quotes": 'do: "say \\"\\u00e9\\"; \\\n      skip nxt"',
    "literal": "do: |\n      reverse\n      if true\n        skip nxt",
    "literal with a comment": "do: |2- # nxt\n      skip nxt",
    "folded": "do: >\n      skip\n      nxt",
    "anchored": "do: &nxt skip nxt",
    "in a message": 'do: say "é {nxt}"',
}
CAUSES = {
    "set:\n\thand_size: 5": (3, "a tab"),
    "use: “jump-in”": (2, "curly quotes"),
    "set: {hand_size: “5”}": (2, "curly quotes"),
    "name: “Rules: ours”": (2, "curly quotes"),
    'name: "Ours”\nabout: x': (2, "curly quote"),
    'name: "Ours\nabout: "x"': (2, "never closed"),
    "use: [jump-in\nname: x": (2, "never closed"),
    "set: {hand_size:5}": (2, "space after the colon"),
    "set:\n  hand_size:5": (3, "space after it"),
    "name Ours\nabout: x": (2, "no colon"),
    "name: x\n  about: y": (3, "indented"),
    "use: jump-in, seven-zero": (2, "brackets"),
    "hand_size: 5": (2, "`set:`"),
    "name: @home": (2, "cannot start with `@`"),
    "name: \x1b[31m": (2, "control character"),
    "cards:\n  x: {wilds: 1, about: Red, or not}": (3, "comma"),
    'cards:\n  x:\n    effect: say "#0 or #1"': (4, "` #` starts a comment"),
    "cards:\n  x:\n    effect: next owes #2": (4, "` #`"),
    'cards:\n  x:\n    effect: say "Note: no"': (4, "a colon and a space"),
    "cards:\n  x:\n    effect: say “no”": (4, "curly quote"),
    "use: rules.yaml": (2, "this very file"),
    "```": (2, "Markdown"),
    "---\nname: two": (3, "second document"),
}


@pytest.mark.parametrize("style", STYLES)
def test_the_very_word_is_underlined_in_every_style_of_scalar(tmp_path, style):
    text = f"{RULE}    {STYLES[style]}\n"
    (found,) = check_text(tmp_path, text)
    assert (found.span.start, underlined(found)) == (text.rindex("nxt"), "nxt")
    assert found.hint == "did you mean `next`?"


def test_the_underline_allows_for_wide_characters_and_long_lines(tmp_path):
    (found,) = check_text(tmp_path, RULE + f'    do: say "{"x" * 500} 七"; skip nxt\n')
    _, line, underline, _ = render(found).split("\n")
    assert len(line) < 160
    assert underline.index("^^^") == line.index("nxt") + 1


@pytest.mark.parametrize("text", CAUSES)
def test_the_message_names_the_cause(tmp_path, text):
    (found,) = check_text(tmp_path, f"extends: classic\n{text}\n")
    line, cause = CAUSES[text]
    assert found.line == line
    assert cause in f"{found.message} {found.hint}"


@pytest.mark.parametrize(
    ("rule", "hint"),
    [
        ("after: play, do: next plays first(next.hand)", "next lays first(next.hand)"),
        ("after: play, when: player is p1, do: reverse", "player.number is 1"),
        ("after: play, when: player.name == Emma, do: reverse", "is named"),
        ("after: play, then: reverse", "`do`"),
        ("forbid: play, when: card.wild and debt", "`debt.amount`"),
        ("forbid: skip", "`instead: skip`"),
        ("instead: skip, do: nothing", "no `do`"),
        ("adjust: deal, add: 1", "take"),
    ],
)
def test_a_beginners_wording_gets_the_way_to_say_it(tmp_path, rule, hint):
    (found,) = check_text(tmp_path, f"extends: classic\nrules: {{mine: {{{rule}}}}}")
    assert hint in found.hint


def test_one_run_shows_every_fault_once_and_load_gives_the_same(tmp_path):
    path = write(
        tmp_path,
        """
        extends: clasic
        use: [jumpin, nothing-like-it]
        set: {hand_sise: 5, target: lots}
        cards:
          gift: {per_colr: 2, effect: next owse 2}
        rules:
          mine:
            aftr: play
            when: crd is gift and cuont(player.hand) > 1
            do: skip nxt
        """,
    )
    found = check(path)
    assert " ".join(map(underlined, found)) == (
        "clasic jumpin nothing-like-it hand_sise lots per_colr owse aftr crd cuont nxt"
    )
    with pytest.raises(unodsl.RulesError) as raised:
        load(path)
    assert raised.value.diagnostics == found


@pytest.mark.parametrize(
    "text",
    [
        "extends: classic\nrules:\n  mine: {after: play, do: [skip next]}",
        "extends: classic\nrules:\n  mine: skip next",
        "extends: flip\nuse: skip-everyone-card",
        RULE + "    do: x = next\nvariables: {x: {type: [seat]}}",
        RULE + "    do: next waves\nverbs: {v: {phrase: (plyer) waves}}",
        "extends: base\nuse: winner-takes-all\ncolors: {red: 1}\ncards: {1..9: {per_color: 9}}",
    ],
)
def test_a_fault_has_no_echo(tmp_path, text):
    assert len(check_text(tmp_path, text)) == 1


def test_a_fault_is_shown_in_the_extended_file_where_it_lies(tmp_path):
    parent = write(tmp_path, "extends: classic\nset: {hand_sise: 5}", "parent.yaml")
    (found,) = check_text(tmp_path, "extends: parent.yaml")
    assert (found.file, found.line, found.column) == (str(parent), 2, 7)


def test_a_fault_that_shows_in_a_bundled_file_is_put_on_the_users(tmp_path):
    (found,) = check_text(tmp_path, "extends: classic\nset: {decks: 20}")
    assert (found.code, found.file) == ("limit", str(tmp_path / "rules.yaml"))


def test_a_fault_in_a_flag_is_shown_as_it_was_typed():
    flags = ["--with", "jumpin", "--set", "hand_size=x", "--set", "target=[1,"]
    output = run("validate", "classic", *flags).stdout
    assert "--with jumpin: error[unknown-variant]" in output
    assert "--set hand_size=x: error[bad-value]" in output
    assert "--set target=[1,: error[bad-value]" in output
    assert "<options>" not in output
