about: A Wild Draw Four may be answered with another, and the total passes on.
requires: wild4
rules:
  stack-draw-four:
    about: A Wild Draw Four may be answered with another, and the total passes on.
    allow: answer
    when: card is wild4 and debt.card is wild4

tests:
  - name: Only another Wild Draw Four answers one
    hands: {p1: [wild4, red 1, red 2], p2: [wild4, wild, green draw2], p3: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play wild4
      - p1 choose green
      - p2 cannot play wild
      - p2 cannot play green draw2
      - p2 play wild4
      - p2 choose red
      - expect: {turn: p3, owed: 8}
