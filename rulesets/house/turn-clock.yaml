about: A player who takes too long draws and loses the turn. An open question gets a default answer.
settings:
  turn_seconds: {default: 20, min: 1, about: The seconds for a turn or an answer.}
actions:
  time_up:
    about: After turn_seconds seconds, a player takes what they owe, or else a card unless they have drawn.
    kind: clock
    seconds: turn_seconds
    label: Turn
    do: |
      announce "{player} runs out of time"
      if debt_due then player pays debt.amount
      else if phase is fresh then player takes 1 for turn
      end the turn

tests:
  - name: A slow player draws and loses the turn, and the next has the full time
    hands: {p1: [red 1, red 2], p2: [blue 1, blue 2], p3: [green 1, green 2]}
    top: red 5
    draw: [red 9]
    steps:
      - wait 19
      - expect: {turn: p1, sizes: {p1: 2}}
      - wait 1
      - expect: {turn: p2, hands: {p1: [red 1, red 2, red 9]}, told: {p2: [runs out of time]}}
      - wait 19
      - expect: {turn: p2}
      - wait 21
      - expect: {turn: p1, sizes: {p2: 3, p3: 3}}

  - name: A player who goes again has the full time again
    hands: {p1: [red skip, red 2, red 3], p2: [blue 1, blue 2]}
    top: red 5
    steps: [wait 15, p1 play red skip, wait 15, expect: {turn: p1, sizes: {p1: 2}}]

  - name: A debt is taken, and no card besides
    hands: {p1: [red draw2, red 2, red 3], p2: [blue 1, blue 2], p3: [green 1, green 2]}
    top: red 5
    steps: [p1 play red draw2, wait 20, expect: {turn: p3, owed: 0, sizes: {p2: 4}}]

  - name: A player who has drawn draws no more
    hands: {p1: [blue 3, blue 4], p2: [blue 1, blue 2]}
    top: red 5
    draw: [red 9]
    steps: [wait 10, p1 draw, wait 10, expect: {turn: p2, sizes: {p1: 3}}]

  - name: An open question gets its first answer, and costs no card
    hands: {p1: [wild, blue 3, blue 4], p2: [blue 1, blue 2]}
    top: green 5
    steps:
      - wait 15
      - p1 play wild
      - wait 19
      - expect: {turn: p1}
      - wait 1
      - expect: {turn: p2, color: red, sizes: {p1: 2, p2: 2}}
