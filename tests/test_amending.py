import pytest
from support import ROOT, library, load, write

import unodsl
from unodsl.amending import amended


def variants(rules):
    return {part.name for part in rules.program.parts if part.is_variant}


def test_later_flags_add_to_the_earlier_and_win_over_them():
    first = load(
        use=["jump-in", "slap-six"], drop=["uno-call"], settings={"hand_size": 5, "decks": 2}
    )
    second = amended(first, library(), ["uno-call"], ["Jump In"], {"Hand-Size": "3"})
    assert variants(second) == variants(load(use=["slap-six"]))
    assert (second.program.setting("hand_size"), len(second.deck)) == (3, 216)


def test_a_variant_goes_though_both_a_flag_and_the_ruleset_gave_it_and_stays_gone():
    without = amended(load(use=["uno-call"]), library(), drop=["uno-call"])
    later = amended(without, library(), ["jump-in"])
    assert variants(later) == variants(load(use=["jump-in"], drop=["uno-call"]))


def test_a_dropped_card_comes_back():
    fewer = amended(load(), library(), drop=["wild4"])
    assert (len(fewer.deck), len(amended(fewer, library(), ["wild4"]).deck)) == (104, 108)


def test_a_variant_takes_the_slot_of_one_that_a_flag_gave():
    rules = amended(load(use=["knockout"]), library(), ["rounds-won"])
    assert variants(rules) == variants(load(use=["rounds-won"]))


def test_a_table_of_odds_outlasts_a_change():
    name, odds = next((s.name, s) for s in load("attack").program.settings if s.type == "odds")
    first = load("attack", settings={name: {0: 1, 2: 3}})
    assert amended(first, library(), ["jump-in"]).program.setting(name) != odds.value
    assert amended(first, library(), ["jump-in"]).program.setting(name) == first.program.setting(
        name
    )


def test_a_saved_game_is_amended_after_its_own_files_are_gone(tmp_path):
    own = write(tmp_path, "extends: classic\nuse: [small.yaml]")
    small = write(tmp_path, "set: {hand_size: 3}", "small.yaml")
    more = write(tmp_path, "set: {decks: 2}", "more.yaml")
    load(own, use=[more]).new_game(2, 1).save(tmp_path / "game.json")
    for path in (own, small, more):
        path.unlink()
    rules = amended(unodsl.resume(tmp_path / "game.json").rules, library(), ["jump-in"])
    assert {"small", "more", "jump-in"} <= variants(rules) and len(rules.deck) == 216
    rules.new_game(2, 1).save(tmp_path / "game.json")
    assert unodsl.resume(tmp_path / "game.json").view(0) == rules.new_game(2, 1).view(0)


@pytest.mark.slow
def test_the_rules_of_an_old_save_take_todays_variants():
    old = unodsl.resume(ROOT / "tests" / "saves" / "format-1.json").rules
    assert variants(amended(old, library(), ["mercy"])) == variants(old) | {"mercy"}
    with pytest.raises(unodsl.RulesError, match="did you mean `mercy`"):
        amended(old, library(), ["merci"])
