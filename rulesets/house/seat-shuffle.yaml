about: The seating order is shuffled before each round. Partners stay partners, wherever they sit.
rules:
  seat-shuffle:
    about: Before each round the players change places at random. Hands that move follow the new order.
    after: set_up
    do: the players sit in the order shuffled(seats)

tests:
  - name: Play follows the new order
    hands: {p1: [red 1, red 2], p2: [red 3, red 4], p3: [red reverse, red 6], p4: [red 7, red 8]}
    top: red 5
    rolls: {pick: [p4, p1, p3, p2]}
    steps:
      - expect: {variables: {seating_order: [p4, p1, p3, p2]}}
      - p1 play red 1
      - p3 play red reverse
      - p1 draw

  - name: Hands that move follow it too
    use: zero-rotate
    hands: {p1: [red 0, red 1], p2: [blue 2], p3: [green 3]}
    top: red 5
    rolls: {pick: [p3, p1, p2]}
    given: {seating_order: [p1, p3, p2], turn: p1}
    steps:
      - p1 play red 0
      - expect: {turn: p3, hands: {p3: [red 1], p2: [green 3], p1: [blue 2]}}
