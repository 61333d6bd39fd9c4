about: >
  Two teams, seated alternately. Partners share each score, in every scoring mode. Where a card lets
  you choose an opponent, you may choose your partner.
rules:
  partners:
    about: Every second seat is on one team. One player going out wins the round for the team.
    allow: teammate
    when: other is not none and player.number % 2 == other.number % 2
  even-teams:
    about: Partners need an even table of four or more.
    forbid: seating
    when: count(seats) < 4 or count(seats) % 2 == 1
  last-team-wins:
    about: A team wins the round if all its opponents have been put out.
    after: after_action
    when: round_winner is none and not any(players where not it sides with first(players))
    do: |
      round_winner = first(players)
      end the round

tests:
  - name: The team scores the opponents' cards only
    hands: {p1: [red 1], p2: [blue 9], p3: [wild], p4: [green skip]}
    top: red 5
    steps:
      - p1 play red 1
      - expect: {round_winner: p1, scores: {p1: 29, p2: 0, p3: 29, p4: 0}}

  - name: Two cannot play
    hands: {p1: [red 1], p2: [blue 9]}
    refused: even table of four or more

  - name: Five cannot play
    hands: {p1: [red 1], p2: [blue 9], p3: [blue 8], p4: [blue 7], p5: [blue 6]}
    refused: even table of four or more

  - name: Under lowest-total the losing team counts both its hands
    use: [lowest-total]
    hands: {p1: [red 1], p2: [blue 9], p3: [wild], p4: [green skip]}
    top: red 5
    scores: {p2: 71, p4: 71}
    steps:
      - p1 play red 1
      - expect: {scores: {p1: 0, p2: 100, p3: 0, p4: 100}, winners: [p1, p3], losers: [p2, p4]}

  - name: Under knockout a team leaves together
    use: [knockout]
    hands: {p1: [red 1], p2: [blue 9], p3: [wild], p4: [green skip]}
    top: red 5
    scores: {p2: 471, p4: 471}
    steps:
      - p1 play red 1
      - expect: {winners: [p1, p3]}

  - name: Under rounds-won the round counts for both
    use: [rounds-won]
    hands: {p1: [red 1], p2: [blue 9], p3: [wild], p4: [green skip]}
    top: red 5
    scores: {p1: 2, p3: 2}
    steps:
      - p1 play red 1
      - expect: {winners: [p1, p3]}

  - name: Under mercy the last team left wins
    use: [mercy]
    set: {mercy_limit: 5}
    hands:
      p1: [red draw2, green 1, green 2]
      p2: [blue 1, blue 2, blue 3]
      p3: [red draw2, yellow 1, yellow 2]
      p4: [blue 4, blue 5, blue 6]
    top: red 5
    steps:
      - p1 play red draw2
      - p2 draw
      - p3 play red draw2
      - expect: {round_winner: none}
      - p4 draw
      - expect: {round_winner: p1}

  - name: Under play-to-last the first one out wins for the team
    use: [play-to-last]
    hands: {p1: [red 1], p2: [red 2], p3: [red 3], p4: [blue 9]}
    top: red 5
    steps:
      - p1 play red 1
      - p2 play red 2
      - p3 play red 3
      - expect: {round_winner: p1, scores: {p1: 9, p2: 0, p3: 9}}
