about: A 7 swaps hands, and a 0 moves them all on.
use: [seven-swap, zero-rotate]

tests:
  - name: A 7 swaps and a 0 moves the hands on
    hands: {p1: [red 7, red 0, green 1, green 2], p2: [blue 1, blue 2], p3: [yellow 1, yellow 2]}
    top: red 5
    steps:
      - p1 play red 7
      - p1 choose p2
      - p2 play red 0
      - expect: {hands: {p1: [yellow 1, yellow 2], p2: [blue 1, blue 2], p3: [green 1, green 2]}}
