name: Gentle launcher
about: Attack for small hands. Half of all presses give nothing, and none gives more than 3 cards.
extends: attack
set:
  launcher_odds: {0: 6, 1: 3, 2: 2, 3: 1}  # cards: weight

tests:
  - name: The worst press gives 3 cards
    hands: {p1: [blue 1, blue 2], p2: [green 1, green 2]}
    top: red 3
    rolls: {launcher_odds: [3]}
    steps:
      - p1 draw
      - expect: {sizes: {p1: 5}}
