about: Draw cards work backwards. Their target gets rid of that many cards, and still loses the turn.
conflicts: escape-mid-draw
rules:
  negative-draws:
    about: >
      Whoever owes cards puts that many of their choice under the draw pile, and wins if none is left.
      A debt that is open when the round ends is forgiven.
    instead: pay
    when: debt.paid_in is cards
    do: |
      if not ending
        let going = player chooses amount of player.hand asking "Put which cards under the draw pile?"
        say "{player} puts {going} under the draw pile"
        move going from player.hand under draw_pile
      clear the debt

tests:
  - name: Nothing moves until all the cards are named
    hands: {p1: [red draw2, red 1, red 2], p2: [blue 1, blue 2, blue 3, blue 4], p3: [green 1]}
    top: red 5
    steps:
      - p1 play red draw2
      - p2 draw
      - p2 choose blue 4
      - expect: {sizes: {p2: 4}}
      - p2 cannot choose blue 4
      - p2 choose blue 1
      - expect: {hands: {p2: [blue 2, blue 3]}, turn: p3, owed: 0, not_told: {p1: [blue 1, blue 4]}}

  - name: They can be named on one line, twins too
    hands: {p1: [red draw2, red 1, red 2], p2: [blue 1, blue 1, blue 3, blue 4]}
    top: red 5
    steps: [p1 play red draw2, p2 draw, "p2 choose blue 1, blue 1", expect: {hands: {p2: [blue 3, blue 4]}}]

  - name: A hand that is no larger than the debt goes whole, and wins
    hands: {p1: [red draw2, red 1, red 2], p2: [blue 1, blue 2]}
    top: red 5
    steps: [p1 play red draw2, p2 draw, expect: {round_winner: p2}]

  - name: A last draw card does its target no favour
    hands: {p1: [red draw2], p2: [blue 1, blue 2, blue 3]}
    top: red 5
    steps: [p1 play red draw2, expect: {scores: {p1: 6}}]
