extends: classic
rules:
  unlucky-draw:
    about: If you draw a 7 you must draw one more.
    after: draw
    when: the card they drew is a 7
    do: they draw another card
tests:
  - name: Draws a 7
    hands:
      p1: [blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [blue 7, yellow 4]
    steps:
      - p1 draw
      - expect: {hands: {p1: [blue 1, blue 2, blue 7, yellow 4]}}
  - name: Draws a 6
    hands:
      p1: [blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [blue 6, yellow 4]
    steps:
      - p1 draw
      - expect: {hands: {p1: [blue 1, blue 2, blue 6]}}
