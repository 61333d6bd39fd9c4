"""Each edition's deck against its published table, card for card and in points."""

from collections import Counter

import pytest
from support import load

LIGHT = ("red", "yellow", "green", "blue")
DARK = ("pink", "teal", "orange", "purple")


def colored(copies, points, *kinds, colors=LIGHT):
    return Counter({(c, kind, False, points): copies for c in colors for kind in kinds})


def numbers(copies, low, high, colors=LIGHT):
    each = (colored(copies, n, str(n), colors=colors) for n in range(low, high + 1))
    return sum(each, Counter())


def wilds(copies, points, *kinds):
    return Counter({(None, kind, True, points): copies for kind in kinds})


def counted(cards):
    return Counter((card.color, card.kind, card.wild, card.points) for card in cards)


NUMBERS = numbers(1, 0, 0) + numbers(2, 1, 9)
ACTIONS = colored(2, 20, "skip", "reverse", "draw2")
CLASSIC = NUMBERS + ACTIONS + wilds(4, 50, "wild", "wild4")

DECKS = {
    "official": (108, [CLASSIC]),
    "modern": (112, [CLASSIC, wilds(1, 40, "shuffle_hands"), wilds(3, 40, "custom")]),
    "attack": (
        112,
        [
            numbers(2, 1, 9),
            colored(2, 20, "skip", "reverse", "hit2"),
            colored(1, 30, "discard_all", "trade_hands"),
            wilds(4, 50, "wild"),
            wilds(2, 50, "all_hit", "hit_fire"),
        ],
    ),
    "flip": (
        112,
        [
            numbers(2, 1, 9),
            colored(2, 10, "draw1"),
            colored(2, 20, "skip", "reverse", "flip"),
            wilds(4, 40, "wild"),
            wilds(4, 50, "wild2"),
        ],
    ),
    "dare": (108, [NUMBERS, colored(2, 20, "skip", "reverse", "dare"), wilds(8, 50, "wild_dare")]),
    "coloradd": (108, [CLASSIC]),
    "spin": (108, [CLASSIC]),
    "roboto": (108, [CLASSIC]),
    "wild-jackpot": (
        108,
        [
            numbers(1, 0, 9),
            numbers(1, 1, 5),
            ACTIONS,
            colored(4, 40, "jackpot"),
            wilds(2, 50, "wild", "wild_jackpot"),
            wilds(4, 50, "wild4"),
        ],
    ),
    "h2o": (
        108,
        [NUMBERS, ACTIONS, wilds(2, 50, "wild", "wild4"), wilds(2, 20, "downpour1", "downpour2")],
    ),
    "super-mario": (112, [CLASSIC, wilds(2, 50, "star", "custom")]),
    "no-mercy": (
        168,
        [
            numbers(2, 0, 9),
            colored(3, 20, "skip", "reverse", "draw2", "discard_all"),
            colored(2, 20, "draw4", "skip_all"),
            wilds(8, 50, "wild_reverse4", "roulette"),
            wilds(4, 50, "wild6", "wild10"),
        ],
    ),
    "flex": (
        104,
        [
            numbers(2, 1, 8),
            ACTIONS,
            wilds(6, 50, "all_flip"),
            wilds(2, 50, "wild4"),
            wilds(4, 50, "target2", "all_draw"),
        ],
    ),
    "all-wild": (
        112,
        [
            wilds(54, 20, "wild"),
            wilds(14, 50, "reverse", "skip"),
            wilds(10, 50, "draw2"),
            wilds(6, 50, "skip2", "wild4"),
            wilds(4, 50, "target2", "forced_swap"),
        ],
    ),
}

# The backs of the two copies of each light card, in red, yellow, green and blue.
FLIP_BACKS = {
    "1": [
        "pink 3, purple 2",
        "pink skip_all, wild",
        "orange 5, orange flip",
        "purple skip_all, purple skip_all",
    ],
    "2": [
        "orange reverse, purple draw5",
        "teal 1, teal 8",
        "teal draw5, teal skip_all",
        "orange 8, pink 6",
    ],
    "3": ["pink 7, wild_color", "pink draw5, purple 1", "pink flip, purple 2", "purple 8, teal 2"],
    "4": [
        "orange flip, purple draw5",
        "pink draw5, purple flip",
        "pink 8, teal 9",
        "purple 1, teal draw5",
    ],
    "5": ["pink 2, teal 5", "purple 9, teal 8", "orange 7, teal 4", "orange reverse, pink 9"],
    "6": [
        "orange 9, pink skip_all",
        "orange skip_all, wild_color",
        "pink 5, wild_color",
        "purple reverse, teal skip_all",
    ],
    "7": [
        "orange 1, purple 5",
        "orange 2, purple 6",
        "orange 6, teal 2",
        "orange 3, orange skip_all",
    ],
    "8": [
        "purple reverse, teal 7",
        "orange 2, pink 1",
        "pink reverse, teal 9",
        "teal 4, teal reverse",
    ],
    "9": [
        "purple 5, teal reverse",
        "purple 4, teal 5",
        "orange draw5, pink reverse",
        "orange 5, purple flip",
    ],
    "draw1": ["pink 3, pink 4", "pink 1, purple 8", "orange 6, teal 6", "pink 6, teal 6"],
    "skip": ["orange draw5, wild", "orange 3, teal flip", "orange 9, purple 4", "pink 9, teal 1"],
    "reverse": ["purple 3, teal 7", "teal flip, wild", "orange 1, pink 7", "orange 4, wild"],
    "flip": ["pink 8, purple 3", "orange 8, pink 4", "teal 3, wild_color", "purple 6, purple 7"],
}
FLIP_WILD_BACKS = {
    "wild": "pink 5, pink flip, purple 7, teal 3",
    "wild2": "orange 4, orange 7, pink 2, purple 9",
}


def faces_of_each(edition):
    program = load(edition).program
    return [[program.faces[face] for face in piece.faces] for piece in program.pieces]


@pytest.mark.parametrize("edition", DECKS)
def test_the_deck_matches_its_table(edition):
    size, rows = DECKS[edition]
    deck = load(edition).deck
    assert len(deck) == size
    assert counted(deck) == sum(rows, Counter())


def test_flips_dark_side_matches_its_table():
    rows = [
        numbers(2, 1, 9, DARK),
        colored(2, 20, "draw5", "reverse", "flip", colors=DARK),
        colored(2, 30, "skip_all", colors=DARK),
        wilds(4, 40, "wild"),
        wilds(4, 60, "wild_color"),
    ]
    assert counted(back for _, back in faces_of_each("flip")) == sum(rows, Counter())


def test_each_flip_card_has_the_recorded_back():
    backs = FLIP_WILD_BACKS | {
        f"{color} {kind}": cell
        for kind, row in FLIP_BACKS.items()
        for color, cell in zip(LIGHT, row, strict=True)
    }
    recorded = Counter((front, back) for front, cell in backs.items() for back in cell.split(", "))
    assert Counter((str(front), str(back)) for front, back in faces_of_each("flip")) == recorded


def test_the_dare_cards_carry_each_number_once():
    dares = [str(card) for card in load("dare").deck if "dare" in card.kind]
    assert sorted(int(name.split()[-1]) for name in dares) == list(range(1, 17))


def test_each_bundled_list_has_sixteen_dares_of_its_own():
    program = load("dare").program
    lists = [program.setting(f"{name}_dares") for name in ("family", "show_off", "daredevil")]
    assert [len(dares) for dares in lists] == [16, 16, 16]
    assert len(set().union(*lists)) == 48


def test_one_copy_each_of_one_to_five_is_a_spin_card():
    marked = [str(card) for card in load("spin").deck if str(card).endswith("spin")]
    assert sorted(marked) == sorted(f"{color} {n} spin" for color in LIGHT for n in range(1, 6))


def test_the_jackpot_machine_holds_eight_rule_cards():
    view = load("wild-jackpot").new_game(players=2, seed=0).view(0)
    assert len(view.pile("machine").cards) + len(view.pile("obeyed").cards) == 8


def test_there_are_eleven_dice_of_six_different_faces():
    dice = faces_of_each("dice")
    assert [len(set(die)) for die in dice] == [6] * 11
    points = {"draw1": 20, "draw2": 20, "wild": 50}
    assert all(face.points == points.get(face.kind, face.number) for die in dice for face in die)
