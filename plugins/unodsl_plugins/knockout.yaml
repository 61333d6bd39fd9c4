about: Losers count their own hands, and leave the match at the target. The last one left wins.
slot: scoring
settings:
  target: {default: 500, min: 1, about: The total that puts a player out of the match.}
rules:
  knockout-counts-hands:
    about: Those who did not go out add the cards left in their own hand.
    after: end_round
    do: |
      for loser in seats where it.score < target and not it sides with round_winner
        loser scores team_points(loser)
        if loser.score >= target then announce "{loser} is out of the match"
  knocked-out:
    about: A player who has reached the target is dealt no more cards.
    after: set_up
    do: (seats where it.score >= target).out = true
  last-one-left:
    about: The last player left wins. If the last ones all go together, the lowest total wins.
    after: end_round
    stage: verdict
    do: |
      let left = seats where it.score < target
      if not any(left where not it sides with first(left))
        (seats where it.score == min(seats.score)) win the match
