"""Each file sees its own names first."""

import pytest
from support import load, write

from unodsl import RulesError


def told(tmp_path, **files):
    paths = [write(tmp_path, text, f"{name}.yaml") for name, text in files.items()]
    game = load(use=paths).new_game(3, seed=1)
    return [event.text(0) for event in game.apply(game.waiting_on, "tell") if event.seen_by(0)]


def test_two_files_each_have_their_own_private_name(tmp_path):
    one = """
        variables: {_count: {start: 1}}
        actions: {tell: {do: 'say "{_count}"'}}
    """
    other = """
        variables: {_count: {start: 2}}
        rules: {echo: {after: tell, do: 'say "{_count}"'}}
    """
    assert told(tmp_path, one=one, other=other) == ["1", "2"]


def test_a_file_may_still_reach_into_what_release_1_had(tmp_path):
    text = """actions: {tell: {do: 'next._skips = 2; say "{next._skips}"'}}"""
    assert told(tmp_path, one=text) == ["2"]


@pytest.mark.parametrize("name", ["_covered", "_skip", "skips"])
def test_no_newer_private_name_is_in_reach_and_hints_offer_none(tmp_path, name):
    with pytest.raises(RulesError) as raised:
        told(tmp_path, one=f"""actions: {{tell: {{do: 'say "{{next.{name}}}"'}}}}""")
    (found,) = raised.value.diagnostics
    assert found.code == "unknown-name"
    assert "_skips" not in found.hint


def test_a_files_own_phrase_wins_and_the_base_keeps_its_own(tmp_path):
    text = """
        verbs: {again: {phrase: (player) goes again, do: say "mine"}}
        variables: {winner: {start: 7}}
        actions: {tell: {do: 'player goes again; say "{winner} {count(losers)}"'}}
    """
    assert told(tmp_path, one=text) == ["mine", "7 0"]


def test_a_name_of_release_1_cannot_be_defined_again(tmp_path):
    with pytest.raises(RulesError, match="defined-twice"):
        told(tmp_path, one="variables: {dealer: {}}")
