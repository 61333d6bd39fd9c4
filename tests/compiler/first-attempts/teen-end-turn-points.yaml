extends: classic
rules:
  teen-end-turn-points:
    about: End your turn with exactly two cards and score a point.
    after: turn_end
    when: player.cards == 2
    do: player.points = player.points + 1
tests:
  - name: Two cards
    hands:
      p1: [red 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 1}}
  - name: Three cards
    hands:
      p1: [red 3, blue 1, blue 2, blue 3]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 0}}
