extends: classic
rules:
  must-play:
    about: You may not draw if you can play.
    forbid: draw
    when: the player has a card they can play
tests:
  - name: Can play
    hands:
      p1: [red 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 cannot draw
  - name: Cannot play
    hands:
      p1: [blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 draw
      - expect: {sizes: {p1: 3}}
