extends: classic
rules:
  finish-low:
    about: You cannot go out on a number above 5.
    forbid: play
    when: the card is their last card and the card is higher than 5
tests:
  - name: An 8 is too high
    hands:
      p1: [red 8]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 cannot play red 8
  - name: A 5 is fine
    hands:
      p1: [red 5]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 6
    steps:
      - p1 play red 5
      - expect: {round_winner: p1}
