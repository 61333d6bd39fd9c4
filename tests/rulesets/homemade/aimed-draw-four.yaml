about: A Wild Draw Four hits the opponent with the fewest cards, at once.
rules:
  aimed-draw-four:
    instead: owe
    when: card is wild4
    do: highest(opponents, -count(it.hand)) takes amount for debt

tests:
  - name: The shortest hand takes four
    hands: {p1: [wild4, red 1, red 2], p2: [blue 1, blue 2, blue 3], p3: [green 1, green 2]}
    top: red 5
    steps:
      - p1 play wild4
      - p1 choose blue
      - expect: {turn: p2, owed: 0, sizes: {p2: 3, p3: 6}}
