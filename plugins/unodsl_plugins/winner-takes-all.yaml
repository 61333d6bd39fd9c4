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
