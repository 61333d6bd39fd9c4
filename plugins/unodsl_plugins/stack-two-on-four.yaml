about: A Wild Draw Four may be answered with a Draw Two of the colour in force.
requires: [draw2, wild4]
rules:
  stack-two-on-four:
    about: A Wild Draw Four may be answered with a Draw Two of the colour in force.
    allow: answer
    when: card is draw2 and card.color == color and debt.card is wild4

tests:
  - name: The Draw Two must be of the colour named
    hands:
      p1: [wild4, red 1, red 2]
      p2: [green draw2, red draw2, green 2]
      p3: [blue draw2, blue 1, blue 2]
    top: red 5
    steps:
      - p1 play wild4
      - p1 choose green
      - p2 cannot play red draw2
      - p2 play green draw2
      - p3 play blue draw2
      - expect: {turn: p1, owed: 8}
