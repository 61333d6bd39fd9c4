extends: classic
rules:
  big-hand-mercy:
    about: With six or more cards you may play any number card.
    allow: match
    when: the player is holding at least 6 cards and the card is a number
tests:
  - name: Six cards
    hands:
      p1: [blue 3, blue 4, blue 6, blue 7, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play blue 3
      - expect: {top: blue 3}
  - name: Five cards
    hands:
      p1: [blue 3, blue 4, blue 6, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 cannot play blue 3
