about: A Draw Two may be answered with a Wild Draw Four.
requires: [draw2, wild4]
rules:
  stack-four-on-two:
    about: A Draw Two may be answered with a Wild Draw Four, and the total passes on.
    allow: answer
    when: card is wild4 and debt.card is draw2

tests:
  - name: A Wild Draw Four answers a Draw Two, and is then the debt's card
    hands: {p1: [red draw2, red 1, red 2], p2: [wild4, green 1, green 2], p3: [green draw2, wild4]}
    top: red 5
    steps:
      - p1 play red draw2
      - p2 play wild4
      - p2 choose green
      - p3 cannot play green draw2
      - p3 cannot play wild4
      - expect: {turn: p3, owed: 6}
