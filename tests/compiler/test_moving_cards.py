import pytest
from support import load, write

import unodsl


def after_deal(tmp_path, effect):
    text = (
        "extends: classic\nzones: {tray: {}}\nrules:\n  move:\n    after: deal\n    do: " + effect
    )
    return load(write(tmp_path, text)).new_game(2, seed=0)


@pytest.mark.parametrize(
    ("cards", "moved"),
    [
        ("dealer.hand", 7),
        ("first(dealer.hand)", 1),
        ("last(dealer.hand, 3)", 3),
        ("highest(dealer.hand, it.points)", 1),
        ("(dealer.hand where it != last(dealer.hand))", 6),
    ],
)
def test_cards_that_name_their_zone_need_no_from(tmp_path, cards, moved):
    view = after_deal(tmp_path, f"move {cards} to tray").view(None)
    assert (len(view.pile("tray").cards), view.hand_sizes[view.dealer]) == (moved, 7 - moved)


@pytest.mark.parametrize("cards", ["top", "seats.hand", "drawn"])
def test_other_cards_do(tmp_path, cards):
    with pytest.raises(unodsl.RulesError, match="add `from`"):
        after_deal(tmp_path, f"move {cards} to tray")


def test_one_player_can_be_dealt_fewer_cards(tmp_path):
    rule = "{adjust: cards_dealt, when: player.number == 2, add: -1}"
    game = load(write(tmp_path, f"extends: classic\nrules: {{help: {rule}}}")).new_game(3, seed=0)
    assert game.view(None).hand_sizes == (7, 6, 7)
