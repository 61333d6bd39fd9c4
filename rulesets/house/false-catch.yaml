about: A wrong accusation costs the accuser 2 cards.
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
    before: [play, draw, take_debt, end_turn]
    do: seats.accused_wrongly = false
