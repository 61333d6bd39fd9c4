name: Official
about: >
  The rules of Mattel's 1993 sheet. Nothing stacks, a Wild Draw Four can be challenged, a draw ends
  the chance to catch a missed UNO, and advice costs 4 cards. Its lowest-total game runs to 500,
  which needs `--set target=500`.
extends: classic
use: [challenge-draw-four]
drop: [stack-draw-two, wrong-card-penalty]
set: {advice_penalty: 4, draw_ends_catch: true}

tests:
  - name: Nothing stacks, a wrong card costs nothing, and advice costs 4
    hands: {p1: [red draw2, red 1, red 2], p2: [blue draw2, blue 1], p3: [green 5, green 6]}
    top: red 3
    steps:
      - p1 play red draw2
      - p2 cannot play blue draw2
      - p2 cannot misplay blue 1
      - p2 draw
      - p1 report p3
      - expect: {turn: p3, sizes: {p2: 4, p3: 6}}

  - name: A Wild Draw Four can be challenged
    hands: {p1: [wild4, red 1, red 2], p2: [blue 1, blue 2]}
    top: red 3
    steps:
      - p1 play wild4
      - p1 choose blue
      - p2 challenge
      - expect: {turn: p2, sizes: {p1: 6, p2: 2}}

  - name: A draw ends the chance to catch
    hands: {p1: [red 1, red 2], p2: [blue 5, blue 6], p3: [green 5, green 6]}
    top: red 3
    draw: [yellow 9]
    steps:
      - p1 play red 1
      - p2 draw
      - p3 cannot catch p1

  - name: So does taking a debt
    hands: {p1: [red draw2, red 2], p2: [blue 5, blue 6], p3: [green 5, green 6]}
    top: red 3
    steps:
      - p1 play red draw2
      - p2 draw
      - p3 cannot catch p1
