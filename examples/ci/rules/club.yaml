name: Club night
extends: classic
use: [jump-in]
set: {target: 300}
tests:
  - name: The same card may jump in
    hands: {p1: [red 5, red 1], p2: [blue 1, blue 2], p3: [red 5, green 1, green 2]}
    top: red 3
    steps:
      - p1 play red 5
      - p3 play red 5
      - expect: {turn: p1}
