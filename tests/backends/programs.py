"""Makes up well-typed rule files that use the whole language, faults and all."""

import random

_HEAD = """\
extends: {ruleset}
set: {{target: 1}}
settings:
  luck: {{default: {{0: 3, 2: 1, 5: 1}}}}
variables:
  tally: {{lasts: match}}
  mine: {{per: seat, start: 2}}
  marked: {{per: card}}
  flagged: {{type: truth, per: seat, lasts: turn}}
  chosen: {{type: seat}}
  kept: {{type: card}}
  mood: {{type: color}}
zones:
  tray: {{seen_by: top}}
  pocket: {{per: seat, seen_by: owner}}
functions:
  light: {{phrase: "light(cards some)", value: some where it.points < 9}}
verbs:
  stash:
    phrase: (player) stashes (cards)
    do: move cards from player.hand to tray; tally += count(cards)
"""

_FORMS = {
    "number": [
        "0", "1", "2", "7", "(-3)", "tally", "{seat}.mine", "{card}.points", "{card}.marked",
        "{seat}.number", "count({cards})", "count({seats})", "({number} + {number})",
        "({number} - {number})", "({number} * {number})", "({number} / ({number} * 2 + 1))",
        "({number} % 4)", "({number} % (-3))", "sum({numbers})", "max({numbers})", "min({numbers})",
        "max({number}, {number})", "min({number}, {number})", "first({numbers})",
        "item({numbers}, {number})", "(if {truth} then {number} else {number})",
    ],
    "truth": [
        "true", "clockwise", "{seat}.flagged", "{card}.wild", "({number} < {number})",
        "({number} >= {number})", "({seat} == {seat})", "({card} is {card})", "({card} == {card})",
        "({card}.color == mood)", "({card} in {cards})", "({seat} in {seats})", "any({cards})",
        "({number} in {numbers})", "(not {truth})", "({truth} and {truth})", "({truth} or {truth})",
        "any({seat}.hand where it.color == color)", "any({seat}.hand where it.number > top.number)",
    ],
    "seat": [
        "player", "turn", "next", "dealer", "after({seat})", "right({seat})", "chosen",
        "first({seats})", "highest({seats}, count(it.hand))",
    ],
    "card": ["top", "kept", "last({cards})", "first({cards})", "highest({cards}, it.points)"],
    "seats": [
        "players", "opponents", "seats", "around({seat})", "({seats} where it.mine > {number})",
        "[{seat}, {seat}]",
    ],
    "cards": [
        "player.hand", "tray", "discard", "{seat}.hand", "{seat}.pocket", "{seats}.hand",
        "last({cards}, {number})", "light({cards})", "({cards} where {truth})",
        "({cards} + {card})", "distinct({cards})",
    ],
    "numbers": [
        "[3, 1, 3]", "{cards}.points", "{seats}.mine", "(1..{number} % 9)", "distinct({numbers})",
        "each({seats}, count(it.hand) - {number})", "({numbers} + {numbers})",
    ],
    "step": [
        "tally = {number} % 1000", "player.mine = {number} % 50", "{seats}.mine += 1",
        "seats.mine = {number} % 5", "{seats}.flagged = {truth}", "player.hand.marked += 1",
        "chosen = {seat}", "kept = {card}", "mood = {card}.color", "tally += roll(luck)",
        "chosen = pick({seats})", "kept = player may choose from {cards}",
        "chosen = {seat} chooses from {seats}", "tally = player chooses from {numbers}",
        "mood = player chooses from colors", "chosen = {seats} race to grab",
        'player.flagged = {seats} judge "Well?"', "player stashes last({cards}, 1)",
        "move {cards} from tray to next.pocket", "move {card} from discard under draw_pile",
        "move tray from tray under draw_pile", "deal {number} % 3 from player.pocket to draw_pile",
        "swap tray with player.pocket", "swap player.hand with next.hand", "shuffle player.hand",
        "invert player.hand", "reveal {cards} to {seats}", "turn tray over", "roll player.pocket",
        "reverse", "skip next", "if {truth} and tally % 5 == 0 then next takes 1",
        "if {truth} then tally += 1", "for other in {seats} do tally += other.number",
        "repeat {number} % 4 times tally -= 1",
        "let some = {cards}; some = some + top; tally = count(some)",
    ],
    "risk": [
        "tally = tally * tally + 2", "tally = 100 / (count(player.hand) - 2)", "{seat}.mine = 1",
        "tally = count(1..count(discard) * 90)", "while count(discard) == 9 do tally = 1",
        "if count(discard) > 6 then card takes effect for next",
    ],
}  # fmt: skip


class _Filler(dict):
    def __init__(self, chance, depth):
        self.chance, self.depth = chance, depth

    def __missing__(self, sort):
        forms = _FORMS[sort] if self.depth else [form for form in _FORMS[sort] if "{" not in form]
        return self.chance.choice(forms).format_map(_Filler(self.chance, self.depth - 1))


def made_up_rules(seed):
    chance = random.Random(seed)
    fill = _Filler(chance, 4)
    lines = [_HEAD.format(ruleset=chance.choice(["classic", "classic", "flip"])), "rules:"]
    for number, event in enumerate(["play", "play", "draw", "begin_turn", "effect"]):
        steps = [fill["step"] for _ in range(5)]
        if event == "effect" and seed % 3 == 0:
            steps.append(fill["risk"])
        lines += [
            f"  rule-{number}:",
            f"    after: {event}",
            "    do: |",
            *(f"      {s}" for s in steps),
        ]
    lines += [
        "  extra-match:",
        "    allow: match",
        f"    when: card.number == {fill['number']} % 9",
    ]
    return "\n".join(lines) + "\n"
