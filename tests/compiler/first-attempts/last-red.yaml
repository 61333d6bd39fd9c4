extends: classic
rules:
  last-red:
    about: Playing your last red card earns five points.
    after: play
    when: the card is red and the player has no red cards left
    do: the player earns 5 points
tests:
  - name: No reds left
    hands:
      p1: [red 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 5}}
  - name: Another red
    hands:
      p1: [red 3, red 4, blue 1]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 0}}
