extends: classic
rules:
  uno-reward:
    about: Calling UNO makes the next player draw a card.
    after: uno
    do: the next player draws a card
tests:
  - name: The player after the caller draws
    hands: {p1: [red 3, blue 1], p2: [green 8, yellow 9, green 7], p3: [yellow 7, green 3, yellow 3]}
    top: red 6
    steps:
      - p1 play red 3
      - p1 uno
      - expect: {sizes: {p1: 1, p2: 4, p3: 3}}
  - name: Nobody draws without a call
    hands: {p1: [red 3, blue 1], p2: [green 8, yellow 9, green 7], p3: [yellow 7, green 3, yellow 3]}
    top: red 6
    steps:
      - p1 play red 3
      - expect: {sizes: {p1: 1, p2: 3, p3: 3}}
