about: Play a 7 and trade hands with anyone.
requires: 7
rules:
  seven-swap:
    about: The player of a 7 exchanges hands with a chosen opponent. A last 7 just wins.
    after: play
    when: card is a 7 and card is not their last card
    do: player trades hands

tests:
  - name: Both players may be left with a card to call
    hands: {p1: [red 7, green 1], p2: [blue 1, blue 2], p3: [yellow 1]}
    top: red 5
    steps:
      - p1 play red 7
      - p1 choose p3
      - expect: {hands: {p1: [yellow 1], p3: [green 1]}}
      - p3 uno
      - p2 catch p1

  - name: A last 7 just wins
    hands: {p1: [red 7], p2: [blue 1, blue 2], p3: [yellow 1]}
    top: red 5
    steps:
      - p1 play red 7
      - expect: {round_winner: p1, scores: {p1: 4}}

  - name: A 7 as the start card swaps nothing
    hands: {p1: [green 1, green 2], p2: [blue 1, blue 2]}
    draw: [red 7]
    steps:
      - expect: {turn: p1, hands: {p1: [green 1, green 2]}}
