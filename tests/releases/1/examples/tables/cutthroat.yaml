name: Cutthroat
about: Every debt can be passed on, and twenty cards put you out.
extends: classic
use: [stack-draw-four, stack-four-on-two, stack-two-on-four, skip-passes-debt,
      reverse-returns-debt, challenge-draw-four, draw-until-playable, forced-play, mercy]
set: {mercy_limit: 20, uno_penalty: 4, target: 300}

tests:
  - name: A debt goes round the table and comes back
    hands:
      p1: [red draw2, green reverse, red 1, red 2]
      p2: [wild4, blue 1, blue 2]
      p3: [green skip, yellow 1, yellow 2]
    top: red 5
    steps:
      - p1 play red draw2
      - p2 play wild4
      - p2 choose green
      - p3 play green skip
      - p1 play green reverse
      - expect: {turn: p3, owed: 6}

  - name: You draw until you can play, and then you must
    hands: {p1: [green 1, green 2], p2: [blue 3, blue 4]}
    top: red 5
    draw: [yellow 1, yellow 2, red 9]
    steps:
      - p1 draw
      - p1 cannot pass
      - p1 play red 9
      - expect: {sizes: {p1: 4}}
