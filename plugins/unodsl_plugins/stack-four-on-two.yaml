about: A Draw Two may be answered with a Wild Draw Four.
requires: [draw2, wild4]
rules:
  stack-four-on-two:
    about: A Draw Two may be answered with a Wild Draw Four, and the total passes on.
    allow: answer
    when: card is wild4 and debt.card is draw2
