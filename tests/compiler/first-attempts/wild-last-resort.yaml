extends: classic
rules:
  wild-last-resort:
    about: A wild only when you have nothing else to play.
    forbid: play
    when: the card is a wild and the player has another card they could play
tests:
  - name: Has a red
    hands:
      p1: [wild, red 3, blue 1]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 cannot play wild
  - name: Has nothing
    hands:
      p1: [wild, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play wild
      - p1 choose blue
      - expect: {turn: p2}
