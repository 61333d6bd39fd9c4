about: Losers count their own hands, and the lowest total wins once anyone reaches the target.
slot: scoring
settings:
  target: {default: 100, min: 1, about: The total that ends the match.}
rules:
  losers-count-hands:
    about: Those who did not go out add the cards left in their own hand.
    after: end_round
    do: for loser in seats where not it sides with round_winner do loser scores team_points(loser)
  lowest-wins:
    about: When anyone reaches the target, the lowest total wins and the highest loses.
    after: end_round
    stage: verdict
    when: max(seats.score) >= target
    do: |
      (seats where it.score == min(seats.score)) win the match
      (seats where it.score == max(seats.score) and not it.won).lost = true
