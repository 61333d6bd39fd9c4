about: >
  Catching a player who cannot be caught costs the accuser 2 cards, at most once between two moves.
requires: uno-call
variables:
  accused_wrongly: {type: truth, per: seat}
actions:
  false_catch:
    about: Catching a player who cannot be caught costs 2 cards, at most once between two moves.
    word: catch
    kind: judged
    takes: seat
    when: target != player and not target.uno_due and not player.accused_wrongly and not player.out
    do: |
      player.accused_wrongly = true
      say "{player} accuses {target} wrongly"
      player takes 2 for penalty
rules:
  false-catch-renews:
    about: After each move, a wrong accusation costs again.
    before: [play, draw, pay, end_turn]
    do: seats.accused_wrongly = false

tests:
  - name: A wrong accusation costs two, once between two moves
    hands: {p1: [red 1, green 1, green 2], p2: [blue 1, blue 2], p3: [yellow 1, yellow 2]}
    top: red 5
    steps:
      - p2 catch p1
      - p2 cannot catch p3
      - expect: {turn: p1, sizes: {p1: 3, p2: 4}}
      - p1 play red 1
      - p2 catch p1
      - expect: {sizes: {p1: 2, p2: 6}}

  - name: A true catch is free, and one after the call is not
    hands: {p1: [red 1, green 1], p2: [red 2, blue 2], p3: [yellow 1, yellow 2]}
    top: red 5
    steps:
      - p1 play red 1
      - p3 catch p1
      - p2 play red 2
      - p2 uno
      - p3 catch p2
      - expect: {sizes: {p1: 3, p2: 1, p3: 4}}
