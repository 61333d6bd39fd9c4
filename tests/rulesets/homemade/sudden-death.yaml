about: When the draw pile runs out, the cheapest hand wins the round.
rules:
  sudden-death:
    after: after_action
    when: count(draw_pile) == 0
    do: |
      round_winner = highest(players, -hand_points(it))
      end the round

tests:
  - name: The last card drawn ends the round
    hands: {p1: [green 9, green 8], p2: [blue 1, blue 2, blue 3]}
    top: red 5
    draw: [yellow 1]
    rest: none
    steps:
      - p1 draw
      - expect: {round_winner: p2, scores: {p2: 18}}
