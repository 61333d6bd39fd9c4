extends: classic
rules:
  no-wild-on-wild:
    about: No wild on top of a wild.
    forbid: play
    when: the card is a wild and the top card is also a wild
tests:
  - name: Two wilds running
    hands:
      p1: [wild, blue 1, blue 2]
      p2: [wild, blue 7, green 8]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play wild
      - p1 choose blue
      - p2 cannot play wild
  - name: A wild on a number
    hands:
      p1: [wild, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play wild
      - p1 choose blue
      - expect: {top: wild, color: blue}
