extends: classic
rules:
  catch-the-leader:
    about: On a 2 whoever has the fewest cards draws two.
    after: play
    when: a 2 is played
    do: whoever has the fewest cards draws 2
tests:
  - name: The one with fewest draws
    hands: {p1: [red 2, blue 1, blue 2], p2: [green 8, yellow 9, green 7], p3: [yellow 7]}
    top: red 6
    steps:
      - p1 play red 2
      - expect: {sizes: {p1: 2, p2: 3, p3: 3}}
  - name: That may be the player
    hands: {p1: [red 2, blue 1, blue 2], p2: [green 8, yellow 9, green 7], p3: [yellow 7, green 3, yellow 3]}
    top: red 6
    steps:
      - p1 play red 2
      - expect: {sizes: {p1: 4, p2: 3, p3: 3}}
  - name: Another card costs nothing
    hands: {p1: [red 3, blue 1, blue 2], p2: [green 8, yellow 9, green 7], p3: [yellow 7, green 3, yellow 3]}
    top: red 6
    steps:
      - p1 play red 3
      - expect: {sizes: {p1: 2, p2: 3, p3: 3}, turn: p2, direction: clockwise}
  - name: All who tie draw
    hands: {p1: [red 2, blue 1, blue 2], p2: [green 8, yellow 9, green 7], p3: [yellow 7, yellow 3]}
    top: red 6
    steps:
      - p1 play red 2
      - expect: {sizes: {p1: 4, p2: 3, p3: 4}}
