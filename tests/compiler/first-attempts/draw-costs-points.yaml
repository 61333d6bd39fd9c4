extends: classic
rules:
  draw-costs-points:
    about: Drawing while you hold more than three cards costs five points.
    after: draw
    when: the player now has more than 4 cards
    do: take 5 points off the player's score
tests:
  - name: Big hand
    hands:
      p1: [blue 1, blue 2, blue 3, blue 4]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    scores: {p1: 20, p2: 0, p3: 0}
    steps:
      - p1 draw
      - expect: {scores: {p1: 15}}
  - name: Small hand
    hands:
      p1: [blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    scores: {p1: 20, p2: 0, p3: 0}
    steps:
      - p1 draw
      - expect: {scores: {p1: 20}}
