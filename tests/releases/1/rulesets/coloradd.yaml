name: ColorADD
about: >
  The classic game for players who cannot tell the colours apart: every card, the colour in force and
  every choice of colour carry a shape. The ColorADD glyphs need a licence, so these plain shapes are
  this project's own choice, as is the use of the classic deck. Your own file can give other `symbols`.
extends: classic
symbols: {red: ▲, yellow: ★, green: ■, blue: ●}
set: {show_symbols: true}

tests:
  - name: The shapes change nothing in the play
    hands: {p1: [blue 3, green 1], p2: [blue 5, blue 6]}
    top: red 3
    steps:
      - p1 cannot play green 1
      - p1 play blue 3
      - expect: {turn: p2, color: blue}
