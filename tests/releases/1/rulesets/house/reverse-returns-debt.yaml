about: A matching Reverse sends a debt back, with two players too.
requires: reverse
rules:
  reverse-returns-debt:
    about: A Reverse that matches may answer a debt. The player who is now next owes it.
    allow: answer
    when: card is reverse and card matches

tests:
  - name: With two players the debt goes back too
    hands: {p1: [red draw2, red 1, red 2], p2: [red reverse, blue reverse, green 2]}
    top: red 5
    steps:
      - p1 play red draw2
      - p2 cannot play blue reverse
      - p2 play red reverse
      - expect: {turn: p1, owed: 2}

  - name: A Reverse answers a Reverse, and the debt can still be stacked
    hands:
      p1: [red draw2, blue reverse, red 1, red 2]
      p2: [red reverse, green draw2, green 1, green 2]
      p3: [yellow 1, yellow 2]
    top: red 5
    steps:
      - p1 play red draw2
      - p2 play red reverse
      - p1 play blue reverse
      - p2 play green draw2
      - expect: {turn: p3, owed: 4, direction: clockwise}

  - name: A last Reverse sends the debt back to be scored
    hands: {p1: [red draw2, red 1, red 2], p2: [red reverse]}
    top: red 5
    draw: [yellow 3, yellow 4]
    steps:
      - p1 play red draw2
      - p2 play red reverse
      - expect: {round_winner: p2, scores: {p2: 10}}
