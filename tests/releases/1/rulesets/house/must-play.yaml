about: A player with a playable card may not draw. A debt may always be taken.
rules:
  must-play:
    about: A player with a playable card may not draw.
    forbid: draw
    when: player has a play

tests:
  - name: Only a player with no card to play may draw
    hands: {p1: [red 1, green 1, green 2], p2: [blue 3, blue 4]}
    top: red 5
    steps:
      - p1 cannot draw
      - p1 play red 1
      - p2 draw

  - name: A drawn card may still be kept
    hands: {p1: [green 1, green 2], p2: [blue 3, blue 4]}
    top: red 5
    draw: [red 9]
    steps:
      - p1 draw
      - p1 pass
      - expect: {turn: p2}
