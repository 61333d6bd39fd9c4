about: No wild may be played on a wild, even to answer a debt.
rules:
  no-wild-on-wild:
    about: No wild may be played on a wild.
    forbid: play
    when: card.wild and top.wild

tests:
  - name: A wild waits until a coloured card is on top
    hands: {p1: [wild4, red 1, red 2], p2: [wild, green 4]}
    top: wild
    color: red
    steps:
      - p1 cannot play wild4
      - p1 play red 1
      - p2 play wild

  - name: It holds against stacking
    use: [stack-draw-four]
    hands: {p1: [wild4, red 1, red 2], p2: [wild4, green 4]}
    top: red 5
    steps:
      - p1 play wild4
      - p1 choose red
      - p2 cannot play wild4
