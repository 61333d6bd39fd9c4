about: Whoever goes out scores the other hands, and the first to reach the target wins.
slot: scoring
settings:
  target: {default: 500, min: 1, about: The total that wins the match.}
rules:
  winner-scores:
    about: The winner of a round scores every card left in the other hands.
    after: end_round
    when: round_winner is not none
    do: |
      let rivals = seats where not it sides with round_winner
      for winner in team(round_winner) do winner scores sum(each(rivals, hand_points(it)))
  first-to-target:
    about: The first to reach the target wins the match.
    after: end_round
    stage: verdict
    when: max(seats.score) >= target
    do: (seats where it.score == max(seats.score)) win the match

tests:
  - name: The winner scores the other hands, and wins at the target
    hands: {p1: [red 1], p2: [blue 9], p3: [wild]}
    top: red 5
    scores: {p1: 441}
    steps:
      - p1 play red 1
      - expect: {scores: {p1: 500, p2: 0}, winners: [p1]}
