extends: classic
rules:
  upside-down-six:
    about: A 6 or a 9 turns play around.
    after: play
    when: the card is a 6 or a 9
    do: play changes direction
tests:
  - name: A 9 reverses
    hands:
      p1: [red 9, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 9
      - expect: {turn: p3, direction: counterclockwise}
  - name: A 3 does not
    hands:
      p1: [red 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {turn: p2, direction: clockwise}
