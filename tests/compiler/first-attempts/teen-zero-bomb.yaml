extends: classic
rules:
  teen-zero-bomb:
    about: A 0 makes all the others draw two.
    after: play
    when: card == 0
    do: for p in players if p != player then p draws 2
tests:
  - name: Boom
    hands:
      p1: [red 0, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 0
      - expect: {sizes: {p1: 2, p2: 5, p3: 5}}
  - name: No boom
    hands:
      p1: [red 1, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 1
      - expect: {sizes: {p1: 2, p2: 3, p3: 3}}
