name: Couples
about: Two teams, sets of one number, and nobody goes out on an action card.
extends: classic
use: [partners, same-rank-sets, no-action-finish]
set: {target: 300}

tests:
  - name: A set goes out for the team
    hands: {p1: [red 3, blue 3], p2: [blue 9], p3: [wild], p4: [green skip]}
    top: red 5
    steps:
      - p1 play red 3
      - p1 play blue 3
      - expect: {scores: {p1: 29, p3: 29}}

  - name: Three cannot play
    hands: {p1: [red 1], p2: [red 2], p3: [red 3]}
    refused: even table
