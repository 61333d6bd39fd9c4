extends: classic
rules:
  wild-finish:
    about: Going out on a wild is worth 50 bonus points.
    after: win
    when: the last card was a wild
    do: the winner gets 50 bonus points
tests:
  - name: A wild earns the bonus
    hands: {p1: [wild], p2: [green 8]}
    top: red 6
    steps: [p1 play wild, expect: {scores: {p1: 58}}]
  - name: A number does not
    hands: {p1: [red 1], p2: [green 8]}
    top: red 6
    steps: [p1 play red 1, expect: {scores: {p1: 8}}]
