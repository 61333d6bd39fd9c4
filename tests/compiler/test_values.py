"""Each operator and function, at the table of conftest.py, with p1 to move."""

import itertools

import pytest

DECLARATIONS = """
    words: {mood: [calm, cross]}
    attributes: {lucky: {default: false}, weight: {default: 1}}
    cards: {7: {change: true, attributes: {lucky: true, weight: 4}}}
    settings:
      sizes: {type: numbers, default: [3, 1, 2]}
      greetings: {type: texts, default: [Hello, Goodbye]}
      special: {type: kinds, default: [skip, 7]}
      favorite: {type: color, default: blue}
      level: {choices: [easy, hard], default: hard}
    variables:
      zero: {}
      nobody: {type: seat}
      no_card: {type: card}
      feeling: {type: mood, start: cross}
      mark: {per: card, start: 2}
    functions:
      double: {phrase: double(amount), value: amount * 2}
      own_size: {context: player, value: count(player.hand)}
      plus: {phrase: "(number a) raised [by (number b = 1)]", value: a + b}
"""

VALUES = {
    # Arithmetic
    "2 + 3 * 4": "14",
    "(2 + 3) * 4": "20",
    "10 - 3 - 2": "5",
    "100 / 10 / 5": "2",
    "2 * 7 % 4": "2",
    "-1 % 4": "3",
    "-7 / 2": "-4",
    "5 - -1": "6",
    "5-1": "4",
    "-(2 + 3)": "-5",
    "2..5": "2, 3, 4 and 5",
    "count(5..2)": "0",
    "1..1 + 2": "1, 2 and 3",
    "[1, 2] + [3] + 4": "1, 2, 3 and 4",
    # Logic
    "true or false and false": "yes",
    "not false and false": "no",
    "not 1 == 2": "yes",
    "yes == true and no == false": "yes",
    "zero == 0 or 1 / zero == 1": "yes",
    "zero != 0 and 1 / zero == 1": "no",
    "if zero == 0 then 1 else 1 / zero": "1",
    "if zero > 0 then 1 else if zero < 0 then 2 else 3": "3",
    # Cards
    "first(player.hand) is 5": "yes",
    "first(player.hand) is red": "yes",
    "first(player.hand) is red 5": "yes",
    "first(player.hand) is blue 5": "no",
    "first(player.hand) is not skip": "yes",
    "first(player.hand) is item(player.hand, 3)": "yes",
    "first(player.hand) == item(player.hand, 3)": "no",
    "first(player.hand) != item(player.hand, 3)": "yes",
    "last(player.hand) is zero": "no",
    "top is zero + 3": "yes",
    "top in [skip, 3]": "yes",
    "top in [blue, green]": "no",
    "top not in special": "yes",
    "top in player.hand": "no",
    "blue 7 in player.hand": "yes",
    "red 7 in player.hand": "no",
    "color in next.hand": "no",
    "skip in next.hand": "yes",
    "0 in player.hand": "no",
    "player.hand.color": "red, blue, red and none",
    "player.hand.kind": "5, 7, 5 and wild",
    "player.hand.number": "5, 7, 5 and 0",
    "player.hand.numbered": "yes, yes, yes and no",
    "player.hand.wild": "no, no, no and yes",
    "player.hand.points": "5, 7, 5 and 50",
    "player.hand.label": "0, 0, 0 and 0",
    "player.hand.lucky": "no, yes, no and no",
    "player.hand.weight": "1, 4, 1 and 1",
    "top.mark": "2",
    "about(first(next.hand))": "The next player loses their turn.",
    "about(no_card) is none": "yes",
    # None
    "nobody is none and no_card is none": "yes",
    "no_card is 0 or no_card is red or no_card.wild": "no",
    "no_card.points + no_card.mark + nobody.score + nobody.number": "0",
    "no_card.color is none": "yes",
    "count(nobody.hand) + count(around(nobody))": "0",
    "after(nobody) is none and right(nobody) is none": "yes",
    "nobody in seats": "no",
    "player can play no_card or nobody can draw": "no",
    "first(seats where false) is none": "yes",
    "first(sizes where it > 9) + last(sizes where it > 9)": "0",
    "item(seats, 0) is none and item(seats, 4) is none and item(seats, -1) is none": "yes",
    "highest(seats where false, it.score) is none": "yes",
    "max(sizes where false) + min(sizes where false) + sum(sizes where false)": "0",
    # Lists
    "count(player.hand)": "4",
    "any(player.hand where it.wild)": "yes",
    "any(next.hand where it.wild)": "no",
    "any(discard)": "yes",
    "first(discard)": "blue 1",
    "last(discard)": "red 3",
    "last(sizes, 2)": "1 and 2",
    "last(sizes, 9)": "3, 1 and 2",
    "count(last(sizes, zero)) + count(last(sizes, zero - 1))": "0",
    "item(greetings, 2)": "Goodbye",
    "distinct(sizes + sizes)": "1, 2 and 3",
    "distinct(player.hand.number)": "0, 5 and 7",
    "each(seats, count(it.hand))": "4, 2 and 1",
    "each(sizes, 1..it)": "1, 2, 3, 1, 1 and 2",
    "highest(seats, it.score)": "p2",
    "highest(seats, -it.score)": "p1",
    "sum(opponents.hand.points)": "29",
    "max(sizes)": "3",
    "min(sizes)": "1",
    "max([zero - 3, zero - 2])": "-2",
    "max(zero, 4)": "4",
    "min(zero, -4)": "-4",
    "player.hand where it is red or it.wild": "red 5, red 5 and wild",
    "seats where any(it.hand where it.points > 9)": "p1 and p2",
    "2 in sizes and 4 not in sizes": "yes",
    "opponents + player": "p2, p3 and p1",
    # The table
    "seats": "p1, p2 and p3",
    "colors": "red, yellow, green and blue",
    "[after(player), before(player), left(player), right(player)]": "p2, p3, p2 and p3",
    "around(next)": "p3, p1 and p2",
    "seats.number": "1, 2 and 3",
    "[turn, next, previous, dealer]": "p1, p2, p3 and p3",
    "playable(player)": "red 5, red 5 and wild",
    "player can draw and not next can draw": "yes",
    # Declared names
    "feeling is cross and feeling != calm": "yes",
    "level is hard": "yes",
    "favorite": "blue",
    '"Hello" in greetings': "yes",
    "double(double(3))": "12",
    "own_size": "4",
    "4 raised": "5",
    "4 raised by 2 * 3": "10",
    "COUNT(Player.Hand) == 4 AND Colour IS Red": "yes",
}

OPERANDS = list(itertools.product((-7, 0, 7), (-2, 7)))
MEANINGS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a // b,
    "%": lambda a, b: a % b,
    "==": lambda a, b: a == b,
    "!=": lambda a, b: a != b,
    "<": lambda a, b: a < b,
    "<=": lambda a, b: a <= b,
    ">": lambda a, b: a > b,
    ">=": lambda a, b: a >= b,
}


def telling(expression):
    return f'let result = {expression}\nsay "{{result}}"'


def every_pair(operator, operand):
    pairs = (f"{operand.format(a)} {operator} {operand.format(b)}" for a, b in OPERANDS)
    return f"[{', '.join(pairs)}]"


# The compiler works out the first form, and the game the second.
FORMS = ("({})", "(zero + {})")


@pytest.fixture(scope="module")
def table(bench):
    grids = [every_pair(operator, form) for operator in MEANINGS for form in FORMS]
    return bench([telling(expression) for expression in (*VALUES, *grids)], DECLARATIONS)


@pytest.mark.parametrize("expression", VALUES)
def test_an_expression_has_its_value(table, expression):
    assert table.said(telling(expression)) == [VALUES[expression]]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("operator", MEANINGS)
def test_arithmetic_rounds_down_both_when_loading_and_in_play(table, operator, form):
    results = [MEANINGS[operator](a, b) for a, b in OPERANDS]
    words = [("no", "yes")[r] if isinstance(r, bool) else str(r) for r in results]
    [said] = table.said(telling(every_pair(operator, form)))
    assert said.replace(" and", ",").split(", ") == words
