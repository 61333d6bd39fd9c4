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

tests:
  - name: At the target the lowest wins, a tie is shared, and the highest loses
    hands: {p1: [red 1], p2: [blue 9], p3: [yellow 2]}
    top: red 5
    scores: {p1: 12, p2: 91, p3: 10}
    steps:
      - p1 play red 1
      - expect: {winners: [p1, p3], losers: [p2]}

  - name: After a blocked round everyone adds their own hand
    hands: {p1: [green 1, green 2], p2: [blue 9]}
    top: red 5
    rest: none
    steps:
      - p1 draw
      - p2 draw
      - expect: {scores: {p1: 3, p2: 9}, winners: []}
