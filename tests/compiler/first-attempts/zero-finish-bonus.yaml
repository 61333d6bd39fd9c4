extends: classic
rules:
  zero-finish-bonus:
    about: Going out on a 0 earns 50 extra points.
    after: win
    when: the last card played was a 0
    do: the winner gets 50 bonus points
tests:
  - name: Out on a 0
    hands:
      p1: [red 0]
      p2: [green 8, yellow 9]
    top: red 5
    steps:
      - p1 play red 0
      - expect: {scores: {p1: 67}}
  - name: Out on a 3
    hands:
      p1: [red 3]
      p2: [green 8, yellow 9]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 17}}
