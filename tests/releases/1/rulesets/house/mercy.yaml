about: >
  A player with too many cards is out of the round, once they have finished drawing. Their cards go
  under the discard pile, so no scoring mode counts them.
settings:
  mercy_limit: {default: 25, min: 2, about: The size of hand that puts a player out.}
rules:
  mercy:
    about: A player who holds mercy_limit cards or more is out. The last one left wins the round.
    after: [settle, collect_last_debt]
    do: |
      for other in players where count(it.hand) >= mercy_limit
        announce "{other} holds {count(other.hand)} cards, and is out of the round"
        other drops out

tests:
  - name: The last player left wins the round
    set: {mercy_limit: 5}
    hands: {p1: [red draw2, red 1, red 2], p2: [blue 1, blue 2, blue 3]}
    top: red 5
    draw: [yellow 1, yellow 2]
    steps:
      - p1 play red draw2
      - p2 draw
      - expect: {round_winner: p1, out: [p2], top: red draw2, scores: {p1: 0}}
      - expect: {zones: {discard: [red draw2, red 5, blue 1, blue 2, blue 3, yellow 1, yellow 2]}}

  - name: A drawn card that reaches the limit cannot be played
    set: {mercy_limit: 5}
    hands:
      p1: [green 1, green 2, green 3, green 4]
      p2: [red reverse, blue 2, blue 3]
      p3: [yellow 1, yellow 2]
    top: red 5
    draw: [red 9]
    steps:
      - p1 draw
      - expect: {turn: p2, out: [p1]}
      - p2 play red reverse
      - expect: {turn: p2}

  - name: A debt leaves with its debtor
    set: {mercy_limit: 5}
    hands: {p1: [red draw2, red 1, red 2], p2: [blue 1, blue 2, blue 3], p3: [yellow 1, yellow 2]}
    top: red 5
    steps:
      - p1 play red draw2
      - p3 report p2
      - expect: {turn: p3, owed: 0, out: [p2]}

  - name: The round's last debt can put a player out too
    set: {mercy_limit: 5}
    hands: {p1: [red draw2], p2: [blue 1, blue 2, blue 3]}
    top: red 5
    draw: [yellow 1, yellow 2]
    steps:
      - p1 play red draw2
      - expect: {round_winner: p1, out: [p2], scores: {p1: 0}}

  - name: Hands move past a player who is out
    use: [zero-rotate]
    set: {mercy_limit: 5}
    hands:
      p1: [red draw2, green 1, green 2]
      p2: [blue 1, blue 2, blue 3]
      p3: [red 0, yellow 1, yellow 2]
      p4: [yellow 3, yellow 4]
    top: red 5
    steps:
      - p1 play red draw2
      - p2 draw
      - p3 play red 0
      - expect: {hands: {p1: [yellow 3, yellow 4], p2: [], p3: [green 1, green 2]}}

  - name: Under play-to-last the first one out still wins
    use: [play-to-last]
    set: {mercy_limit: 5}
    hands: {p1: [red draw2], p2: [blue 1, blue 2, blue 3], p3: [yellow 1, yellow 2]}
    top: red 5
    steps:
      - p1 play red draw2
      - p2 draw
      - expect: {round_winner: p1, scores: {p1: 3}}

  - name: Under knockout a player who is put out stays in the match
    use: [knockout]
    set: {mercy_limit: 5}
    hands: {p1: [red draw2, red 1, red 2], p2: [blue 1, blue 2, blue 3]}
    top: red 5
    scores: {p2: 499}
    steps:
      - p1 play red draw2
      - p2 draw
      - expect: {round_winner: p1, scores: {p2: 499}, winners: []}
