about: Taking a debt does not cost the turn.
rules:
  draw-and-play:
    about: Taking a debt does not cost the turn.
    forbid: lose_turn

tests:
  - name: After the debt comes a whole turn
    hands: {p1: [red draw2, red 1, red 2], p2: [red 3, green 1]}
    top: red 5
    draw: [blue 1, blue 2, red 9]
    steps:
      - p1 play red draw2
      - p2 draw
      - expect: {turn: p2, owed: 0}
      - p2 cannot pass
      - p2 draw
      - p2 play red 9
      - expect: {turn: p1, sizes: {p2: 4}}

  - name: A Draw Two played afterwards starts a new debt
    hands: {p1: [red draw2, red 1, red 2], p2: [blue draw2, green 1]}
    top: red 5
    steps:
      - p1 play red draw2
      - p2 draw
      - p2 play blue draw2
      - expect: {turn: p1, owed: 2}
