about: >
  Holding the green 0 makes any debt that you take one card smaller: a challenge's too, but not a
  penalty. It counts once, as the drawing begins.
requires: 0
rules:
  lucky-charm:
    about: Holding the green 0 makes any debt that you take one card smaller.
    adjust: pay
    when: green 0 in player.hand and not (player == turn and phase is after_draw)
    add: -1
    at_least: 0

tests:
  - name: The debt is smaller only for the holder who takes it
    hands:
      p1: [red draw2, red 1, red 2]
      p2: [green 0, blue draw2, blue 1]
      p3: [yellow 1, yellow 2]
    top: red 5
    steps:
      - p1 play red draw2
      - p2 play blue draw2
      - p3 draw
      - expect: {sizes: {p3: 6}}

  - name: The round's last debt is smaller, and a penalty is not
    hands: {p1: [red draw2], p2: [green 0]}
    top: red 5
    steps:
      - p1 report p2
      - p1 play red draw2
      - expect: {sizes: {p2: 4}}

  - name: A lost challenge is smaller
    use: [challenge-draw-four]
    hands: {p1: [wild4, blue 1, blue 2], p2: [green 0, green 4]}
    top: red 5
    steps:
      - p1 play wild4
      - p1 choose blue
      - p2 challenge
      - expect: {sizes: {p2: 7}}
