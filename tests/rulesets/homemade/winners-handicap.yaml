about: The winner of a round is dealt one more card for each round that they have won in a row.
variables:
  streak: {per: seat, lasts: match}
rules:
  count-streak:
    after: end_round
    do: for other in seats do other.streak = if other == round_winner then other.streak + 1 else 0
  handicap:
    after: deal
    do: for other in players where it.streak > 0 do other takes other.streak

tests:
  - name: A win is remembered
    hands: {p1: [red 1], p2: [blue 1]}
    top: red 5
    steps:
      - p1 play red 1
      - expect: {variables: {p1.streak: 1, p2.streak: 0}}

  - name: Two wins in a row cost two cards
    deal: {players: 2, generator: 1, before: {round: 2, dealer: p1, p1.streak: 2}}
    steps:
      - expect: {sizes: {p1: 9, p2: 7}}
