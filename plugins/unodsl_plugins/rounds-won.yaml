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
