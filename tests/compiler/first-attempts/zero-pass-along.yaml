extends: classic
rules:
  zero-pass-along:
    about: On a 0 everyone passes their hand to the left.
    after: play
    when: the card is a zero
    do: everyone passes their hand to the left
tests:
  - name: Hands move
    hands:
      p1: [red 0, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 0
      - expect: {hands: {p1: [yellow 1, yellow 2, green 7], p2: [blue 1, blue 2], p3: [green 8, yellow 9, green 2]}}
  - name: Hands stay
    hands:
      p1: [red 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {hands: {p1: [blue 1, blue 2], p2: [green 8, yellow 9, green 2], p3: [yellow 1, yellow 2, green 7]}}
