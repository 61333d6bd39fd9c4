about: The first to win enough rounds wins the match.
slot: scoring
settings:
  target: {default: 3, min: 1, about: The rounds that win the match.}
rules:
  count-rounds:
    about: Winning a round scores 1.
    after: end_round
    when: round_winner is not none
    do: for winner in team(round_winner) do winner scores 1
  first-to-rounds:
    about: The first to win the target number of rounds wins the match.
    after: end_round
    stage: verdict
    when: max(seats.score) >= target
    do: (seats where it.score == max(seats.score)) win the match

tests:
  - name: A round counts one, whatever is left in the hands
    hands: {p1: [red 1], p2: [wild]}
    top: red 5
    scores: {p1: 1}
    steps:
      - p1 play red 1
      - expect: {scores: {p1: 2, p2: 0}, winners: []}

  - name: The third round wins
    hands: {p1: [red 1], p2: [wild]}
    top: red 5
    scores: {p1: 2}
    steps:
      - p1 play red 1
      - expect: {winners: [p1]}

  - name: A blocked round counts for nobody
    hands: {p1: [green 1], p2: [blue 9]}
    top: red 5
    rest: none
    steps:
      - p1 draw
      - p2 draw
      - expect: {blocked: true, scores: {p1: 0, p2: 0}}
