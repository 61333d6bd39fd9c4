extends: classic
rules:
  caught-with-wild:
    about: Anyone left with a wild at the end loses 20 points.
    after: win
    do: anyone who still has a wild loses 20 points
tests:
  - name: Left with a wild
    hands:
      p1: [red 3]
      p2: [wild, green 8]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    scores: {p1: 0, p2: 50, p3: 50}
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 68, p2: 30, p3: 50}}
  - name: No wild left
    hands:
      p1: [red 3]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    scores: {p1: 0, p2: 50, p3: 50}
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 29, p2: 50, p3: 50}}
