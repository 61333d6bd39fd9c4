about: You cannot go out on a wild, even to answer a debt. Its holder draws instead.
rules:
  no-wild-finish:
    about: You cannot go out on a wild.
    forbid: play
    when: card is a wild and card is their last card

tests:
  - name: The holder of a last wild draws, and an action card may go out
    hands: {p1: [wild], p2: [red skip]}
    top: red 5
    draw: [blue 1]
    steps:
      - p1 cannot play wild
      - p1 draw
      - p2 play red skip
      - expect: {round_winner: p2}

  - name: With nothing to draw, last wilds block the round
    hands: {p1: [wild], p2: [wild4]}
    top: red 5
    rest: none
    steps:
      - p1 draw
      - p2 draw
      - expect: {blocked: true}
