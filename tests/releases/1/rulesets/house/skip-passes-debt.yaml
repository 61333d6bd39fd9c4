about: A matching Skip passes a debt on, unchanged.
requires: skip
rules:
  skip-answers-debt:
    about: A Skip that matches may answer a debt. The next player owes it, unchanged.
    allow: answer
    when: card is skip and card matches
  answer-skips-nobody:
    about: A Skip that answers a debt skips nobody.
    instead: effect
    when: card is skip and answering

tests:
  - name: A Skip answers a Skip, and the debt stays as it is
    hands:
      p1: [wild4, red 1, red 2]
      p2: [green skip, red skip, green 2]
      p3: [blue skip, blue 1, blue 2]
    top: red 5
    steps:
      - p1 play wild4
      - p1 choose green
      - p2 cannot play red skip
      - p2 play green skip
      - p3 play blue skip
      - expect: {turn: p1, owed: 4}

  - name: With no debt a Skip still skips
    hands: {p1: [red skip, red 1, red 2], p2: [green 1, green 2], p3: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red skip
      - expect: {turn: p3}

  - name: A Wild Draw Four that was passed on cannot be challenged
    use: [challenge-draw-four]
    hands: {p1: [wild4, red 1, red 2], p2: [green skip, green 1, green 2], p3: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play wild4
      - p1 choose green
      - p2 play green skip
      - p3 cannot challenge

  - name: Jumping in with the same Skip passes the debt again
    use: [jump-in]
    hands:
      p1: [red draw2, red 1, red 2]
      p2: [red skip, green 1, green 2]
      p3: [blue 1, blue 2]
      p4: [red skip, yellow 1, yellow 2]
    top: red 5
    steps:
      - p1 play red draw2
      - p2 play red skip
      - p4 play red skip
      - expect: {turn: p1, owed: 2}
