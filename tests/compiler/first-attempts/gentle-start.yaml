extends: classic
rules:
  gentle-start:
    about: No action cards on the first turn of the round.
    forbid: play
    when: it is the first turn and the card is an action card
tests:
  - name: Only the first turn is held back
    hands: {p1: [red skip, red 1, red 2], p2: [red skip, green 8, green 9], p3: [blue 1]}
    top: red 6
    steps: [p1 cannot play red skip, p1 play red 1, p2 play red skip]
