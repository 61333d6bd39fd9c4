extends: classic
rules:
  no-wild-finish:
    about: You cannot win with a wild.
    forbid: play
    when: the player is going out with a wild
tests:
  - name: Last card wild
    hands:
      p1: [wild]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 cannot play wild
  - name: Earlier is fine
    hands:
      p1: [wild, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play wild
      - p1 choose blue
      - expect: {color: blue, turn: p2}
