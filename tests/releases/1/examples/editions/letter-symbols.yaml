name: Letters for colours
about: ColorADD with letters in place of shapes, for a terminal whose font lacks them.
extends: coloradd
symbols: {red: R, yellow: Y, green: G, blue: B}

tests:
  - name: The game itself is unchanged
    hands: {p1: [blue 3, green 1], p2: [blue 5, blue 6]}
    top: red 3
    steps:
      - p1 play blue 3
      - expect: {color: blue}
