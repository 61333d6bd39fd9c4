extends: classic
rules:
  seven-doubles:
    about: Going out on a 7 doubles your points for the round.
    after: win
    when: the winning card is a 7
    do: the winner scores double
tests:
  - name: Out on a 7
    hands:
      p1: [red 7]
      p2: [green 8, yellow 9]
    top: red 5
    steps:
      - p1 play red 7
      - expect: {scores: {p1: 34}}
  - name: Out on a 3
    hands:
      p1: [red 3]
      p2: [green 8, yellow 9]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 17}}
