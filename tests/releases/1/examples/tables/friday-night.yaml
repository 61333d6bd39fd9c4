name: Friday night
about: Fast and loud. Jump in, swap hands, and keep your total low.
extends: classic
use: [jump-in, seven-zero, slap-six, lowest-total]
set: {hand_size: 5, target: 200}

tests:
  - name: A 7 that jumps in still swaps
    hands: {p1: [red 7, green 1, green 2], p2: [blue 1, blue 2], p3: [red 7, yellow 1, yellow 2]}
    top: red 5
    steps:
      - p1 play red 7
      - p1 choose p2
      - p3 play red 7
      - p3 choose p1
      - expect: {turn: p1, hands: {p1: [yellow 1, yellow 2], p3: [blue 1, blue 2]}}

  - name: At 200 the lowest total wins
    hands: {p1: [red 1], p2: [wild], p3: [yellow 2]}
    top: red 5
    scores: {p1: 90, p2: 150, p3: 40}
    steps:
      - p1 play red 1
      - expect: {winners: [p3], losers: [p2]}
