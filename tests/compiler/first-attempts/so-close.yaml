extends: classic
rules:
  so-close:
    about: Anyone left with just one card gets ten points.
    after: the round ends
    do: each player with exactly 1 card gets 10 points
tests:
  - name: One card left
    hands:
      p1: [red 3]
      p2: [green 8]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 18, p2: 10, p3: 0}}
  - name: Nobody close
    hands:
      p1: [red 3]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 29, p2: 0, p3: 0}}
