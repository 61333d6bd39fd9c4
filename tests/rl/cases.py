"""Rules for the tests of `unodsl.rl`, and its observation worked out the slow way, from a View."""

from backends.programs import RULESETS, VARIANTS
from support import load, write

from unodsl.program.model import Type

# Each form of stretch, question and action that the bundled files have little of.
UNUSUAL = """
extends: classic
use: [jump-in]
cards: {covered: {face_down: true}}
zones:
  tray: {per: seat, seen_by: top}
variables:
  marks: {type: numbers, lasts: match, seen_by: everyone}
  met: {type: seats, per: seat, seen_by: owner}
  noted: {type: card, per: seat, seen_by: everyone}
  bold: {type: truth, per: seat, seen_by: owner}
  liked: {type: kind, seen_by: everyone}
  fixed: {start: 7, seen_by: everyone}
rules:
  bid-first:
    after: open_round
    do: marks += (dealer chooses from [5000, 7, -2, 0])
  unusual:
    after: play
    do: |
      marks = last(marks + [card.number - 3], 5)
      player.met += next; next.met = distinct(player.met); player.noted = first(next.hand)
      liked = card.kind
      if card is 0 then next.bold = (next agrees to "Bold?")
      if card is 1 then previous.met += (players race to slap)
      if card is 2 then player swaps seats with previous
      if card is 3 and count(next.hand) > 3 then next discards (next chooses 2 of next.hand)
      if card is 4 then marks += players secretly choose from 1..it.number
      if card is 5 then next.met += (players may respond with it.met)
      if card is 6 then move last(draw_pile, 1) to next.tray
      if card is 7 then turn last(next.hand) face down
      if card is 8 then turn player.hand face up
      if card is 9 then marks += (next chooses from -150..150)
      if card is reverse then reveal next.tray + last(discard, 2) to player
      if card is skip then reveal last(next.hand, 2) to player
"""
MANY_FACES = "extends: classic\ncards:\n  10..79: {per_color: 1}\n"
WRITTEN = {"the unusual": UNUSUAL, "many faces": MANY_FACES}
CASES = [*RULESETS, *VARIANTS, *WRITTEN]


def rules_for(name, folder):
    if name in WRITTEN:
        return load(write(folder, WRITTEN[name]))
    return load(name) if name in RULESETS else load(use=[name])


def from_view(program, view):
    players = len(view.scores)
    seats = [(view.seat + step) % players for step in range(players)]

    def counts(items, choices):
        return [items.count(choice) for choice in choices]

    def in_order(parts):
        return sorted(parts, key=lambda part: (part.name, seats.index(part.owner or 0)))

    vector = counts(view.hand, program.faces) + counts([view.top], program.faces)
    vector += [*counts([view.color], program.colors), view.owed, view.clockwise, view.round]
    for seat in (view.turn, view.dealer, view.debtor):
        vector += counts([seat], seats)
    vector += [view.scores[seat] for seat in seats] + counts(view.out, seats)
    prompts = [program.messages[prompt.message].template for prompt in program.prompts]
    asked = prompts.index(view.question.prompt.template) if view.question else None
    vector += counts([asked], range(len(prompts)))
    with_backs = {v.name for v in program.variables if v.backs_seen_by != "nobody"}
    for pile in in_order(view.piles):
        vector += [len(pile.cards), *counts(pile.cards, program.faces)]
        vector += counts(pile.backs, program.faces) if pile.name in with_backs else []
    for fact in in_order(view.facts):
        items = fact.value if isinstance(fact.value, tuple) else (fact.value,)
        if fact.type in ("number", "truth"):
            vector.append(sum(items))
            continue
        known = {"seat": seats, "card": program.faces, "face": program.faces}
        choices = known.get(fact.type) or program.names_of(Type(fact.type))
        vector += counts(items, [choice for choice in choices if choice != "UNO"])
    return vector
