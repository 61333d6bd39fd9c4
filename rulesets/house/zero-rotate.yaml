about: On a 0, all hands move one seat in the direction of play.
requires: 0
rules:
  zero-rotate:
    about: On a 0, all hands move one seat in the direction of play. A last 0 just wins.
    after: play
    when: card is a 0 and card is not their last card
    do: hands move

tests:
  - name: A player who is handed one card must call
    hands: {p1: [red 0, green 1], p2: [blue 1, blue 2], p3: [yellow 1, yellow 2, yellow 3]}
    top: red 5
    steps:
      - p1 play red 0
      - expect: {hands: {p1: [yellow 1, yellow 2, yellow 3], p2: [green 1], p3: [blue 1, blue 2]}}
      - p3 catch p2

  - name: A last 0 just wins
    hands: {p1: [red 0], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red 0
      - expect: {round_winner: p1}
