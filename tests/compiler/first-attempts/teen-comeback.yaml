extends: classic
rules:
  teen-comeback:
    about: Win a round from behind and get 30 extra points.
    after: win
    when: winner.score < next.score
    do: change score of winner by 30
tests:
  - name: From behind
    hands:
      p1: [red 3]
      p2: [green 8, yellow 9]
    top: red 5
    scores: {p1: 0, p2: 200}
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 47}}
  - name: From ahead
    hands:
      p1: [red 3]
      p2: [green 8, yellow 9]
    top: red 5
    scores: {p1: 200, p2: 0}
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 217}}
