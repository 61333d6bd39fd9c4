name: Small children
about: Open hands, no penalties and no sums. The first to win two rounds wins.
extends: classic
use: [open-hands, number-start, rounds-won]
drop: [wild4, stack-draw-two, uno-call, wrong-card-penalty, advice-penalty]
set: {hand_size: 5, target: 2}

tests:
  - name: Nobody is caught for forgetting to call
    hands: {p1: [red 1, green 1], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red 1
      - p2 cannot catch p1
      - expect: {sees: {p2: {p1.hand: [green 1]}}}

  - name: The second round won ends the match
    hands: {p1: [red 1], p2: [blue 1, blue 2]}
    top: red 5
    scores: {p1: 1}
    steps:
      - p1 play red 1
      - expect: {winners: [p1]}
