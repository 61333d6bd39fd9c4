about: Each card stacked on a debt doubles it, up to 12.
rules:
  doubling-debt:
    adjust: owe
    when: answering
    add: debt.amount - amount
    at_most: 12 - debt.amount

tests:
  - name: Two, four, eight, twelve
    hands:
      p1: [red draw2, yellow draw2, red 1, red 2]
      p2: [blue draw2, blue 1, blue 2]
      p3: [green draw2, green 1, green 2]
    top: red 5
    steps:
      - p1 play red draw2
      - p2 play blue draw2
      - p3 play green draw2
      - expect: {owed: 8}
      - p1 play yellow draw2
      - expect: {owed: 12}
