about: A Draw Two may be answered with another, and the total passes on.
requires: draw2
rules:
  stack-draw-two:
    about: A Draw Two may be answered with another, and the total passes on.
    allow: answer
    when: card is draw2 and debt.card is draw2

tests:
  - name: A Draw Two of any colour passes the total on
    hands: {p1: [red draw2, red 1, red 2], p2: [blue draw2, wild4, blue 1]}
    top: red 5
    steps:
      - p1 play red draw2
      - p2 cannot play wild4
      - p2 play blue draw2
      - expect: {turn: p1, owed: 4}
