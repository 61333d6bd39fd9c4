"""Rules to check the back ends on: bundled ones, and made-up ones that use the whole language."""

import random

from support import library, load

import unodsl

RULESETS = [name for name in library().names("rulesets") if name != "base"]
VARIANTS = library().names("variants")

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
  shouted: {{type: truth, per: seat}}
  huge: {{start: 1000000000}}
  fixed: {{start: 4}}
zones:
  tray: {{seen_by: top}}
  pocket: {{per: seat, seen_by: owner}}
"""

_FORMS = {
    "number": [
        "0", "1", "2", "7", "(-3)", "tally", "{seat}.mine", "{card}.points", "{card}.marked",
        "{seat}.number", "count({cards})", "count({seats})", "({number} + {number})",
        "({number} - {number})", "({number} * {number})", "({number} / ({number} * 2 + 1))",
        "({number} % 4)", "({number} % (-3))", "sum({numbers})", "max({numbers})", "min({numbers})",
        "max({number}, {number})", "min({number}, {number})", "first({numbers})",
        "item({numbers}, {number})", "(if {truth} then {number} else {number})", "fixed",
        "max({number} - 5, 0)", "min({number}, 1)", "(-7 / 2)", "({number} * 0)", "({number} / 1)",
    ],
    "truth": [
        "true", "clockwise", "{seat}.flagged", "{card}.wild", "({number} < {number})",
        "({number} >= {number})", "({seat} == {seat})", "({card} is {card})", "({card} == {card})",
        "({card}.color == mood)", "({card} in {cards})", "({seat} in {seats})", "any({cards})",
        "({number} in {numbers})", "(not {truth})", "({truth} and {truth})", "({truth} or {truth})",
        "any({seat}.hand where it.color == color)", "any({seat}.hand where it.number > top.number)",
        "any({seat}.hand where {test})", "({card} is none)", "({seat} is none)", "(tally == 1)",
        "(chosen == {seat})", "({number} == {number})", "({card} is red)", "{seat}.out", "false",
        "any({cards} where {test})", "any((tray where false) where {test})",
    ],
    "test": [
        "it.wild", "it.color == mood", "it.color == color", "it.kind == top.kind", "it.points > 6",
        "it.number + 1 == {card}.number", "it.number <= kept.number - 2", "it.marked < 2",
        "it.number in [1, 3, 8]", "(not {test})", "({test} or {test})", "({test} and {test})",
        "({truth} or {test})", "({test} and {truth})", "(if {truth} then {test} else {test})",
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
        "({cards} + {card})", "distinct({cards})", "({cards} where {test})",
        "(if {truth} then {cards} else {cards})", "(tray where false)",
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
        "if {truth} then huge = 1000000000 - huge", "seats.shouted = false",
        'say "{{player}} has {{tally}}, {{kept}}, {{tray}}"', 'show "{{player.hand}}" to {seats}',
        "if count(players) > 2 and count(player.hand) > 7 and {truth} then player drops out",
    ],
    "block": [
        "if {truth}\n  {step}\n  {step}\nelse\n  {step}",
        "if {truth}\n  {step}\n  if {truth} then tally += 2\nif {truth} then tally += 3",
        "for one in last({cards}, 3)\n  {step}\n  if {truth} then stop\n  tally += one.points",
        "let n = {number} % 3\nwhile n > 0\n  n -= 1\n  {step}\n  tally += n",
        "let who = {seat}\nlet was = who.mine\n{step}\ntally += was - who.mine",
        "let held = {cards}\n{step}\ntally = (tally + sum(held.points)) % 1000",
    ],
    "risk": [
        "tally = tally * tally + 2", "tally = 100 / (count(player.hand) - 2)", "{seat}.mine = 1",
        "tally = count(1..count(discard) * 90)", "while count(discard) == 9 do tally = 1",
        "if count(discard) > 6 then card takes effect for next",
    ],
}  # fmt: skip

# Each step may change the test's result, which the plan must then not take as known.
_FORMS["block"] += [
    f"if {test}\n  {step}\n  if {test} then tally += 1"
    for test, step in [
        (
            "count(discard) > 2",
            "deal 2 from discard to draw_pile; deal 1 from draw_pile to discard",
        ),
        ("count(player.hand) > 3", "swap player.hand with tray; swap tray with player.pocket"),
        ("first(player.hand).number < 5", "invert player.hand"),
        ("first(player.hand).number < 5", "turn player.hand over"),
        ("dealer.mine < 4", "{seats}.mine += 1"),
        ("after(player) == dealer", "reverse"),
    ]
]
_FORMS["card_test"] = [
    form.replace("it.", "card.").replace("{test}", "{card_test}") for form in _FORMS["test"]
]

# Each of these can fault. Those under `truth` do so only if their parts run out of order.
_RISKY_FORMS = {
    "number": ["(9 / (count(player.hand) - 3))", "(huge + {number})", "({number} % {seat}.mine)"],
    "truth": [
        "(count(tray) > 0 and 9 / count(tray) > 2)", "(huge < 9 and huge + huge > {number})",
        "(count(player.hand) > 12 and huge + 1 > 3)",
        "(huge > 9 or sum([huge, huge]) > 3)", "(huge < 9 and count(1..huge) > {number})",
        "any({cards} where it.points > 30 and huge + huge > 3)",
        "any(player.hand where it.points > 30 and huge + 1 > 3)",
    ],
}  # fmt: skip

_OWN = """\
functions:
  light: {{phrase: "light(cards some)", value: some where it.points < 9}}
  gap:
    phrase: gap(player, amount)
    value: {inner[number]} - amount
  rival:
    phrase: rival(player, target)
    value: if {inner[truth]} then target else {inner[seat]}
gates:
  keen: {{phrase: (player) is_keen_on (card)}}
verbs:
  stash:
    phrase: (player) stashes (cards)
    do: move cards from player.hand to tray; tally += count(cards)
  poke:
    phrase: (player) pokes (target) with (amount)
    do: |
      {inner[step]}
      {inner[step]}
      tally = (tally * 3 + player.number * 7 + target.number + amount) % 1000
actions:
  shout:
    kind: call
    when: not player.shouted and {outer[truth]}
    do: |
      player.shouted = true
      {outer[step]}
  point:
    kind: reaction
    takes: seat
    when: not target.shouted and target.mine % 3 == 1 and {outer[truth]}
    do: |
      target.shouted = true
      {outer[step]}
  offer:
    takes: card
    when: card.number == {outer[number]} % 5 and player is_keen_on card
    do: player stashes card; player takes 1; end the turn
"""

# Each rule's head, the names that it has besides `player`, and how many plain steps.
_RULES = [
    ("after: play", {"card": ["card"]}, 5),
    ("after: play", {"card": ["card"]}, 3),
    ("after: draw", {}, 5),
    ("after: begin_turn", {}, 4),
    ("after: effect", {"card": ["card"]}, 4),
    ("before: poke", {"seat": ["target"], "number": ["amount"]}, 1),
    ("after: poke", {"seat": ["target"], "number": ["amount"]}, 2),
    ("instead: poke", {"seat": ["target"], "number": ["amount"]}, 2),
    ("adjust: poke", {"seat": ["target"], "number": ["amount"]}, 0),
    ("adjust: gap", {}, 0),
    ("allow: match", {"card": ["card"]}, 0),
    ("forbid: play", {"card": ["card"]}, 0),
    ("allow: out_of_turn", {"card": ["card"]}, 0),
    ("allow: keen", {"card": ["card"]}, 0),
]

# What the file's own functions and verbs add. They cannot use these themselves.
_CALLS = {
    "number": ["gap({seat}, {number})"],
    "seat": ["rival({seat}, {seat})"],
    "truth": ["(player is_keen_on {card})"],
}
_POKES = ["player pokes {seat} with {number} % 9", "{seat} pokes player with {number} % 9"]


class _Filler(dict):
    """Gives a new piece of code, of the sort that is asked for, at each look-up."""

    def __init__(self, chance, forms, depth=3):
        self.chance, self.forms, self.depth = chance, forms, depth

    def __missing__(self, sort):
        forms = [form for form in self.forms[sort] if self.depth or "{" not in form]
        return self.chance.choice(forms).format_map(
            _Filler(self.chance, self.forms, self.depth - 1)
        )

    def knowing(self, more, times=1):
        forms = {sort: own + more.get(sort, []) * times for sort, own in self.forms.items()}
        return _Filler(self.chance, forms, self.depth)


def made_up_rules(seed):
    """A third of them have a step that is likely to fault, and another third risky expressions."""
    chance = random.Random(seed)
    inner = _Filler(chance, _FORMS, 2).knowing(_RISKY_FORMS if seed % 3 == 1 else {})
    outer = _Filler(chance, inner.forms, chance.choice([2, 3, 4])).knowing(_CALLS, 2)
    head = _HEAD.format(ruleset=chance.choice(["classic", "classic", "flip"]))
    lines = [head + _OWN.format(inner=inner, outer=outer) + "rules:"]
    for number, (role, names, count) in enumerate(_RULES):
        fill = (outer if count else inner).knowing(names, 4)
        steps = [fill["step"] for _ in range(count)] + [fill["block"]] * bool(count)
        if role.endswith(("play", "instead: poke")) and count:
            steps.insert(1, chance.choice(_POKES).format_map(fill))
        if role == "after: effect" and seed % 3 == 0:
            steps.append(fill["risk"])
        lines += [f"  rule-{number}:", f"    {role}"]
        if "card" in names and not count:
            lines.append(f"    when: card.number < 4 and {fill['card_test']} and {fill['truth']}")
        elif not count or chance.random() < 0.3:
            lines.append(f"    when: true and {fill['truth']}")
        if role.startswith("adjust"):
            keys = chance.sample(["add", "multiply", "at_least", "at_most"], 2)
            lines += [f"    {key}: 1 + {fill['number']} % 4" for key in keys]
        if steps:
            lines += ["    do: |", *(f"      {line}" for s in steps for line in s.split("\n"))]
    return "\n".join(lines) + "\n"


def mix(seed):
    """A ruleset with as many of eight variants as go with it."""
    chance = random.Random(seed)
    ruleset, used = chance.choice(RULESETS), []
    rules = load(ruleset)
    for variant in chance.sample(VARIANTS, 8):
        try:
            if (more := load(ruleset, [*used, variant])).table_sizes:
                rules, used = more, [*used, variant]
        except unodsl.RulesError:
            continue
    return rules
