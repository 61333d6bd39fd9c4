about: A draw card may be answered with one that is worth as much or more.
requires: [draw2, wild4]
rules:
  rising-stack:
    about: A draw card may be answered with one that is worth as much or more.
    allow: answer
    when: (card is draw2 or card is wild4) and card.points >= debt.card.points
