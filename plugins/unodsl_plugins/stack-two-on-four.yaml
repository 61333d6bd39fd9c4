about: A Wild Draw Four may be answered with a Draw Two of the colour in force.
requires: [draw2, wild4]
rules:
  stack-two-on-four:
    about: A Wild Draw Four may be answered with a Draw Two of the colour in force.
    allow: answer
    when: card is draw2 and card.color == color and debt.card is wild4
