about: A Wild Draw Four may be answered with another, and the total passes on.
requires: wild4
rules:
  stack-draw-four:
    about: A Wild Draw Four may be answered with another, and the total passes on.
    allow: answer
    when: card is wild4 and debt.card is wild4
