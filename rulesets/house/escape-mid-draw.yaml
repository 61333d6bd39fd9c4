about: >
  A debt is drawn card by card. At a Draw Two the drawing stops: play it to pass on the rest plus
  2, or draw on.
requires: draw2
rules:
  escape-mid-draw:
    about: A debt is drawn card by card, and stops at a Draw Two that could be played.
    instead: pay
    when: player == turn and debt_due and round_winner is none and debt.paid_in is cards
    do: |
      debt.amount = amount; drawn = none; phase = after_draw
      while debt.amount > 0 and drawn is none and not nothing_to_draw
        debt.amount -= 1
        let held = count(player.hand)
        player takes 1 for debt
        if count(player.hand) > held and last(player.hand) is draw2 then drawn = last(player.hand)
      if drawn is none then phase = fresh; clear the debt
  drawn-draw-two-answers:
    about: A Draw Two that was drawn for a debt may answer what is left of it.
    allow: answer
    when: player == turn and phase is after_draw and card is draw2
