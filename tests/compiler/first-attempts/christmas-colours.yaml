extends: classic
rules:
  christmas-colours:
    about: Green may go on red.
    allow: match
    when: the card is green and the colour in play is red
tests:
  - name: Green on red
    hands:
      p1: [green 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play green 3
      - expect: {color: green}
  - name: Green on yellow
    hands:
      p1: [green 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: yellow 5
    steps:
      - p1 cannot play green 3
