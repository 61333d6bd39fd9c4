about: A Draw Two may be answered with another, and the total passes on.
requires: draw2
rules:
  stack-draw-two:
    about: A Draw Two may be answered with another, and the total passes on.
    allow: answer
    when: card is draw2 and debt.card is draw2
