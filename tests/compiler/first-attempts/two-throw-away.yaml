extends: classic
rules:
  two-throw-away:
    about: After a 2 you throw away one more card.
    after: play
    when: the card is a 2
    do: the player throws away one extra card
tests:
  - name: One more goes
    hands:
      p1: [red 2, blue 1, blue 2, blue 3]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 2
      - p1 choose blue 3
      - expect: {hands: {p1: [blue 1, blue 2]}}
  - name: Not on a 3
    hands:
      p1: [red 3, blue 1, blue 2, blue 3]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {turn: p2, sizes: {p1: 3}}
