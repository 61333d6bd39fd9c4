extends: classic
rules:
  sleepy-eight:
    about: An 8 makes the next player miss a turn.
    after: play
    when: an 8 is played
    do: the next player misses their turn
tests:
  - name: An 8 skips
    hands:
      p1: [red 8, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 8
      - expect: {turn: p3}
  - name: A 7 does not
    hands:
      p1: [red 7, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 7
      - expect: {turn: p2}
