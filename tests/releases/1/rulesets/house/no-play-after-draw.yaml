about: Drawing ends the turn.
rules:
  no-play-after-draw:
    about: Drawing ends the turn.
    forbid: play_drawn

tests:
  - name: A drawn card waits for the next turn
    hands: {p1: [green 1, green 2], p2: [green 3, green 4]}
    top: red 5
    draw: [red 9, blue 1]
    steps:
      - p1 draw
      - p1 cannot play red 9
      - p2 draw
      - p1 play red 9
