name: Campfire
about: Classic, with the campfire plugin's stacking, start card and scoring.
extends: classic
use: [rising-stack, dealers-pick, bank-or-gamble]
drop: [stack-draw-two, wild-start-redraw, winner-takes-all]
tests:
  - name: A Wild Draw Four answers a Draw Two, but not the other way round
    hands:
      p1: [red draw2, red 1, red 2]
      p2: [wild4, blue 1, blue 2]
      p3: [blue draw2, green 6]
    top: red 3
    steps:
      - p1 play red draw2
      - p2 play wild4
      - p2 choose blue
      - p3 cannot play blue draw2
      - expect: {turn: p3, owed: 6}
  - name: The dealer picks the start card among number cards
    hands:
      p1: [red 1, red 2]
      p2: [blue 1, blue 2]
    draw: [green 4, wild4, yellow 7, red skip, blue 9, red 8]
    steps:
      - p2 cannot choose red 8
      - p2 choose yellow 7
      - expect: {top: yellow 7, turn: p1}
  - name: A winner who banks scores the other hands
    hands:
      p1: [red 1]
      p2: [blue 9, wild]
    top: red 3
    steps:
      - p1 play red 1
      - expect: {turn: p1, scores: {p1: 0}}
      - p1 choose bank
      - expect: {round_winner: p1, scores: {p1: 59, p2: 0}}
