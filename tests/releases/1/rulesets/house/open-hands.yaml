about: All hands are face up.
zones:
  hand: {change: true, seen_by: everyone}

tests:
  - name: Everyone sees every hand, but not the draw pile
    hands: {p1: [green 1, green 2], p2: [blue 3, blue 4]}
    top: red 5
    draw: [yellow 9]
    steps:
      - p1 draw
      - expect: {sees: {p2: {p1.hand: [green 1, green 2, yellow 9], draw_pile: []}}}
