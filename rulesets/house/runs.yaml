about: >
  A run of numbers in one colour goes down in one turn. It may turn back, and does not go round from
  9 to 0.
rules:
  runs:
    about: A number card may be followed by the next number up or down in its colour, again and again.
    allow: follow_up
    when: card is the same color as top
      and (card is one higher than top or card is one lower than top)

tests:
  - name: A run may go down and turn back
    hands: {p1: [red 3, red 2, red 3, blue 2, green 1], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red 3
      - p1 cannot play blue 2
      - p1 play red 2
      - p1 play red 3
      - expect: {turn: p2}

  - name: A run does not go round from 9 to 0
    hands: {p1: [red 9, red 0, green 1], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red 9
      - expect: {turn: p2}

  - name: With sets, each card follows the one before it
    use: [same-rank-sets]
    hands: {p1: [red 3, blue 3, blue 4, green 4], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red 3
      - p1 cannot play blue 4
      - p1 play blue 3
      - p1 play blue 4
      - p1 play green 4
      - expect: {round_winner: p1}
