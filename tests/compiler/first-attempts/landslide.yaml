extends: classic
rules:
  landslide:
    about: Win while everybody else has three or more cards for 25 extra points.
    after: win
    when: everyone else has at least 3 cards
    do: add 25 points to the winner's score
tests:
  - name: A landslide
    hands:
      p1: [red 3]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 54}}
  - name: Someone was close
    hands:
      p1: [red 3]
      p2: [green 8]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 18}}
