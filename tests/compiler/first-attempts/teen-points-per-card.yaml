extends: classic
rules:
  teen-points-per-card:
    about: The winner gets five more points per card the next player holds, if that is over two.
    after: win
    when: number of cards of next > 2
    do: winner gains 5 * len(next.hand) points
tests:
  - name: Three cards
    hands:
      p1: [red 3]
      p2: [green 8, yellow 9, green 2]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 34}}
  - name: Two cards
    hands:
      p1: [red 3]
      p2: [green 8, yellow 9]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 17}}
