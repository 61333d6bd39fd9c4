name: ColorADD
about: >
  The classic game for players who cannot tell the colours apart: every card, the colour in force and
  every choice of colour carry a shape. The ColorADD glyphs need a licence, so these plain shapes are
  this project's own choice, as is the use of the classic deck. Your own file can give other `symbols`.
extends: classic
symbols: {red: ▲, yellow: ★, green: ■, blue: ●}
set: {show_symbols: true}
