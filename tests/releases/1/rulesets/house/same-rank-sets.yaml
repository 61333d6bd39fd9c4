about: >
  Several cards of one number go down in one turn. Each has its own effect, and a card just drawn
  may begin a set.
rules:
  same-rank-sets:
    about: A number card may be followed by any card of the same number, again and again.
    allow: follow_up
    when: card.numbered and card.kind == top.kind

tests:
  - name: A set goes on again and again, and its last card sets the colour
    hands: {p1: [red 3, blue 3, green 3, green 1], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red 3
      - p2 cannot play blue 1
      - p1 play blue 3
      - p1 play green 3
      - expect: {turn: p2, color: green}
      - p2 catch p1

  - name: Action cards make no set
    hands: {p1: [red skip, blue skip, green 1], p2: [blue 1, blue 2], p3: [yellow 1, yellow 2]}
    top: red 5
    steps:
      - p1 play red skip
      - expect: {turn: p3}

  - name: A 7 swaps at once, so the set goes on from the new hand
    use: [seven-swap]
    hands: {p1: [red 7, blue 7, green 1], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red 7
      - expect: {turn: p2, hands: {p2: [blue 7, green 1]}}
