about: >
  Losers count their own hands, and leave the match at the target. The last one left wins. Partners
  leave together.
slot: scoring
settings:
  target: {default: 500, min: 1, about: The total that puts a player out of the match.}
variables:
  knocked_out: {type: truth, per: seat, about: Whether a player left in an earlier round.}
rules:
  knockout-counts-hands:
    about: Those who did not go out add the cards left in their own hand.
    after: end_round
    do: |
      for loser in seats where not it.knocked_out and not it sides with round_winner
        loser scores team_points(loser)
        if loser.score >= target then announce "{loser} is out of the match"
  knocked-out:
    about: A player who has reached the target is dealt no more cards.
    after: set_up
    do: for other in seats where it.score >= target do other.out = true; other.knocked_out = true
  last-one-left:
    about: The last player left wins. If the last ones all go together, the lowest total wins.
    after: end_round
    stage: verdict
    do: |
      let left = seats where it.score < target
      if not any(left where not it sides with first(left))
        let finalists = seats where not it.knocked_out
        (finalists where it.score == min(finalists.score)) win the match

tests:
  - name: A player who reaches the target leaves, and the match goes on
    hands: {p1: [red 1], p2: [blue 9], p3: [yellow 2]}
    top: red 5
    scores: {p2: 491}
    steps:
      - p1 play red 1
      - expect: {scores: {p1: 0, p2: 500, p3: 2}, winners: [], told: {p1: p2 is out of the match}}

  - name: A player who has left gets no turn, and the last one left wins
    hands: {p1: [red 1, red 2], p2: [], p3: [red 3, yellow 9]}
    top: red 5
    scores: {p1: 499, p2: 500, p3: 495}
    steps:
      - p1 play red 1
      - expect: {turn: p3, out: [p2]}
      - p3 play red 3
      - p1 play red 2
      - expect: {scores: {p2: 500, p3: 504}, winners: [p1]}

  - name: If the last two go together, the lower of those two wins
    hands: {p1: [green 8], p2: [], p3: [yellow 9]}
    top: red 5
    scores: {p1: 499, p2: 500, p3: 499}
    rest: none
    steps:
      - p1 draw
      - p3 draw
      - expect: {blocked: true, winners: [p1]}
