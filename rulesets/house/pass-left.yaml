about: On a 9 everyone picks a card, and all pass them to the left at once.
requires: 9
rules:
  pass-left:
    about: On a 9 everyone picks a card in secret, and then all pass them to the left. A last 9 just wins.
    after: play
    when: card is a 9 and card is not their last card
    do: |
      let picks = players secretly choose from it.hand asking "Pass which card to the left?"
      for picked in picks where it is not none
        holder(picked) gives picked to left(holder(picked))

tests:
  - name: Seats answer in any order, and nothing moves until all have
    hands: {p1: [red 9, red 1, red 2], p2: [blue 1, blue 2], p3: [green 1, green 2]}
    top: red 5
    steps:
      - p1 play red 9
      - p3 choose green 2
      - p3 cannot choose green 1
      - p1 choose red 1
      - expect: {turn: p2, hands: {p1: [red 1, red 2], p2: [blue 1, blue 2]}}
      - p2 cannot choose red 1
      - p2 choose blue 1
      - expect:
          hands: {p1: [red 2, green 2], p2: [blue 2, red 1], p3: [green 1, blue 1]}
          turn: p2
          not_told: {p1: [blue 1]}

  - name: A player with one card passes it, and does not go out
    hands: {p1: [red 9, red 1], p2: [blue 1]}
    top: red 5
    steps: [p1 play red 9, expect: {hands: {p1: [blue 1], p2: [red 1]}, turn: p2}]

  - name: A last 9 just wins
    hands: {p1: [red 9], p2: [blue 1, blue 2]}
    top: red 5
    steps: [p1 play red 9, expect: {round_winner: p1}]
