extends: classic
rules:
  stuck-on-uno:
    about: If you have to draw on your last card, take one extra.
    after: draw
    when: the player had only one card before drawing
    do: the player takes 1 extra card
tests:
  - name: On one card
    hands:
      p1: [blue 1]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 draw
      - expect: {sizes: {p1: 3}}
  - name: On two cards
    hands:
      p1: [blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 draw
      - expect: {sizes: {p1: 3}}
