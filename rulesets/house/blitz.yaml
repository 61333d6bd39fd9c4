about: When the round's time is up, the smallest hand wins it.
settings:
  round_seconds: {default: 180, min: 1, about: The seconds that people have for a round.}
actions:
  round_time_up:
    about: >
      After round_seconds seconds the smallest hand wins the round. Of equal ones, that with the fewest points
      wins, and then the first in turn. An open debt is taken first.
    kind: clock
    seconds: round_seconds
    lasts: round
    label: Round
    do: |
      announce "Time is up"; if debt.seat is not none then collect the last debt
      lowest(around(previous) where not it.out, 10000 * count(it.hand) + hand_points(it)) goes out

tests:
  - name: The time runs on from turn to turn
    hands: {p1: [red 1, red 2, red 3], p2: [blue 1, blue 2, blue 3], p3: [green 1, green 2, green 3]}
    top: red 5
    steps:
      - wait 100
      - p1 play red 1
      - wait 79
      - expect: {turn: p2}
      - wait 1
      - expect: {round_winner: p1, scores: {p1: 12}}

  - name: Points break a tie
    hands: {p1: [red 9, red 2], p2: [blue 1, blue 2], p3: [green 1, green 2, green 3]}
    top: red 5
    steps: [wait 180, expect: {round_winner: p2}]

  - name: A debt counts
    hands: {p1: [red draw2, red 2, red 3], p2: [blue 1]}
    top: red 5
    steps: [p1 play red draw2, wait 180, expect: {round_winner: p1, sizes: {p2: 3}}]

  - name: An open question is answered first
    hands: {p1: [wild, red 2, red 3], p2: [blue 1, blue 2, blue 3]}
    top: green 5
    steps: [p1 play wild, wait 180, expect: {round_winner: p1, color: red}]
