extends: classic
rules:
  colour-change-tax:
    about: Changing the colour with a number card costs a card.
    after: play
    when: the card is a number card and it changes the colour
    do: the player has to pick up 1
tests:
  - name: Colour changes
    hands:
      p1: [blue 5, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play blue 5
      - expect: {sizes: {p1: 3}}
  - name: Colour stays
    hands:
      p1: [red 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 3
      - expect: {sizes: {p1: 2}}
