extends: classic
rules:
  meanie-pays:
    about: Whoever plays a Draw Two or a Draw Four takes a card too.
    after: play
    when: the card is a draw two or a draw four
    do: the player also takes a card
tests:
  - name: Draw Two costs one
    hands:
      p1: [red draw2, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red draw2
      - p2 draw
      - expect: {sizes: {p1: 3, p2: 5}}
  - name: Skip is free
    hands:
      p1: [red skip, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red skip
      - expect: {sizes: {p1: 2}}
