about: >
  A debt is drawn card by card. At a Draw Two the drawing stops: play it to pass on the rest plus
  2, or go on with `draw` or `pass`. Only a debt taken with `draw` can be escaped, so not a lost
  challenge or the round's last debt.
requires: draw2
variables:
  may_escape: {type: truth, lasts: turn}
actions:
  draw_on:
    about: Keep the Draw Two that you drew, and take the rest of the debt.
    word: pass
    when: debt_due and phase is after_draw
    do: |
      may_escape = true
      player pays debt.amount
      if player loses the turn then end the turn
rules:
  escape-chance:
    about: A player who takes a debt has the chance to escape it.
    before: take_debt
    do: may_escape = debt.paid_in is cards
  escape-mid-draw:
    about: A debt is drawn card by card, and the drawing stops at a Draw Two.
    instead: pay
    when: may_escape and debt.paid_in is cards
    do: |
      may_escape = false; debt.amount = amount; drawn = none; phase = after_draw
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

tests:
  - name: A drawn Draw Two passes on the remainder plus 2
    hands: {p1: [wild4, red 1, red 2], p2: [green draw2, green 4], p3: [yellow 1, yellow 2]}
    top: red 5
    draw: [yellow 7, blue draw2]
    steps:
      - p1 play wild4
      - p1 choose green
      - p2 draw
      - expect: {turn: p2, owed: 2, sizes: {p2: 4}}
      - p2 cannot play green draw2
      - p2 play blue draw2
      - expect: {turn: p3, owed: 4, sizes: {p2: 3}}

  - name: Both draw and pass go on with the rest
    hands: {p1: [wild4, red 1, red 2], p2: [green 3, green 4], p3: [yellow 1, yellow 2]}
    top: red 5
    draw: [blue draw2, yellow draw2, yellow 7, yellow 8]
    steps:
      - p1 play wild4
      - p1 choose green
      - p2 cannot pass
      - p2 draw
      - p2 pass
      - expect: {turn: p2, owed: 2}
      - p2 draw
      - expect: {turn: p3, owed: 0, sizes: {p2: 6}}

  - name: The debt's last card may be the Draw Two
    drop: [stack-draw-two]
    hands: {p1: [red draw2, red 1, red 2], p2: [green 3, green 4], p3: [yellow 1, yellow 2]}
    top: red 5
    draw: [yellow 7, blue draw2]
    steps:
      - p1 play red draw2
      - p2 draw
      - p2 play blue draw2
      - expect: {turn: p3, owed: 2}

  - name: Forced-play does not force the escape
    use: [forced-play]
    hands: {p1: [red draw2, red 1, red 2], p2: [green 3, green 4], p3: [yellow 1, yellow 2]}
    top: red 5
    draw: [yellow 7, blue draw2]
    steps:
      - p1 play red draw2
      - p2 draw
      - p2 pass
      - expect: {turn: p3, owed: 0, sizes: {p2: 4}}

  - name: The green 0 counts once, and draw-and-play keeps the turn
    use: [lucky-charm, draw-and-play]
    hands: {p1: [wild4, red 1, red 2], p2: [green 0, green 4], p3: [yellow 1, yellow 2]}
    top: red 5
    draw: [blue draw2, yellow 7, yellow 8]
    steps:
      - p1 play wild4
      - p1 choose green
      - p2 draw
      - p2 pass
      - expect: {turn: p2, owed: 0, sizes: {p2: 5}}
      - p2 play green 4

  - name: A lost challenge is paid in full
    use: [challenge-draw-four]
    hands: {p1: [wild4, blue 1, blue 2], p2: [green 3, green 4], p3: [yellow 1, yellow 2]}
    top: red 5
    draw: [blue draw2]
    steps:
      - p1 play wild4
      - p1 choose green
      - p2 challenge
      - expect: {turn: p3, owed: 0, sizes: {p2: 8}}

  - name: It is too late to challenge once the drawing has begun
    use: [challenge-draw-four]
    hands: {p1: [wild4, red 1, blue 2], p2: [green 3, green 4], p3: [yellow 1, yellow 2]}
    top: red 5
    draw: [blue draw2]
    steps:
      - p1 play wild4
      - p1 choose green
      - p2 draw
      - p2 cannot challenge

  - name: The round's last debt is paid in full
    hands: {p1: [red draw2], p2: [green 3]}
    top: red 5
    draw: [blue draw2, yellow 7]
    steps:
      - p1 play red draw2
      - expect: {round_winner: p1, scores: {p1: 30}}

  - name: There is still an escape after the first player is out
    use: [play-to-last]
    hands: {p1: [red draw2], p2: [green 3, green 4], p3: [yellow 1, yellow 2]}
    top: red 5
    draw: [blue draw2]
    steps:
      - p1 play red draw2
      - p2 draw
      - p2 play blue draw2
      - expect: {turn: p3, owed: 3}
