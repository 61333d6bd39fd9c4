about: The last card must be a number.
rules:
  no-action-finish:
    about: The last card must be a number.
    forbid: play
    when: card is not a number card and card is their last card

tests:
  - name: Only a number goes out
    hands: {p1: [red skip], p2: [wild], p3: [red 1]}
    top: red 5
    draw: [blue 1, blue 2]
    steps:
      - p1 cannot play red skip
      - p1 draw
      - p2 cannot play wild
      - p2 draw
      - p3 play red 1
      - expect: {round_winner: p3}

  - name: A last Draw Two cannot answer a debt
    hands: {p1: [red draw2, red 1], p2: [blue draw2]}
    top: red 5
    steps:
      - p1 play red draw2
      - p2 cannot play blue draw2
      - p2 draw
      - expect: {sizes: {p2: 3}}

  - name: Discard All may take the last cards with it
    use: [discard-all-card]
    hands: {p1: [red discard_all, red skip], p2: [blue 1]}
    top: red 5
    steps:
      - p1 play red discard_all
      - expect: {round_winner: p1}
