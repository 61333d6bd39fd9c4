about: The player of a Draw Two chooses who owes it, and play goes on from there.
cards:
  draw2:
    change: true
    effect: |
      let victim = player chooses from opponents
      victim owes 2
      victim goes next

tests:
  - name: The chosen player may stack, and choose in turn
    hands:
      p1: [red draw2, red 1, red 2]
      p2: [blue 1, blue 2]
      p3: [green draw2, green 1, green 2]
    top: red 5
    steps:
      - p1 play red draw2
      - p1 choose p3
      - p3 play green draw2
      - p3 choose p2
      - expect: {turn: p2, owed: 4}
      - p2 draw
      - expect: {turn: p3, sizes: {p2: 6}}
