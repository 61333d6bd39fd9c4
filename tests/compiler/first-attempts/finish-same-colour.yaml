extends: classic
rules:
  finish-same-colour:
    about: Your last card must match by colour.
    forbid: play
    when: the player has only one card left and the card is a different colour from the top card
tests:
  - name: Number only
    hands:
      p1: [blue 5]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 cannot play blue 5
  - name: Same colour
    hands:
      p1: [red 3]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {round_winner: p1}
