about: A drawn card that fits must be played.
conflicts: no-play-after-draw
rules:
  forced-play:
    about: A drawn card that fits must be played, not kept.
    forbid: pass
    when: phase is after_draw and player has a play

tests:
  - name: A drawn card that fits must be played
    hands: {p1: [green 1, green 2], p2: [green 3, green 4]}
    top: red 5
    draw: [red 9, blue 1]
    steps:
      - p1 draw
      - p1 cannot pass
      - p1 play red 9
      - p2 draw
      - expect: {turn: p1, sizes: {p2: 3}}

  - name: A follow-up is never forced
    use: [same-rank-sets]
    hands: {p1: [green 9, green 2], p2: [green 3, green 4]}
    top: red 5
    draw: [red 9]
    steps:
      - p1 draw
      - p1 play red 9
      - p1 pass
      - expect: {turn: p2}
