extends: classic
rules:
  four-hits-back:
    about: When you play a 4, the person before you picks up a card.
    after: play
    when: the card is a 4
    do: the person before you picks up a card
tests:
  - name: A 4 hits the previous player
    hands:
      p1: [red 4, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 4
      - expect: {turn: p2, sizes: {p1: 2, p2: 3, p3: 4}}
  - name: A 3 does not
    hands:
      p1: [red 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 3
      - expect: {turn: p2, sizes: {p1: 2, p2: 3, p3: 3}}
