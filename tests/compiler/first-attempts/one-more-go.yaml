extends: classic
rules:
  one-more-go:
    about: A 1 gives you another go.
    after: play
    when: the player plays a 1
    do: the player gets another turn
tests:
  - name: A 1 goes again
    hands:
      p1: [red 1, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 1
      - expect: {turn: p1}
  - name: A 2 does not
    hands:
      p1: [red 2, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 2
      - expect: {turn: p2}
