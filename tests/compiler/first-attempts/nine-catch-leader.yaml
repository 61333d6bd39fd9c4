extends: classic
rules:
  nine-catch-leader:
    about: A 9 makes whoever has the fewest cards draw two.
    after: play
    when: the card is a 9
    do: whoever has the least cards draws 2
tests:
  - name: The leader draws
    hands:
      p1: [red 9, blue 1, blue 2, blue 3]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 9
      - expect: {sizes: {p1: 3, p2: 3, p3: 4}}
  - name: Not on an 8
    hands:
      p1: [red 8, blue 1, blue 2, blue 3]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 8
      - expect: {sizes: {p1: 3, p2: 3, p3: 2}}
