extends: classic
rules:
  purple:
    about: Red and blue count as the same colour.
    allow: match
    when: the card is red and the top card is blue, or the card is blue and the top card is red
tests:
  - name: Blue on red
    hands: {p1: [blue 4, blue 1, blue 2], p2: [green 8, yellow 9, green 7], p3: [yellow 7, green 3, yellow 3]}
    top: red 6
    steps:
      - p1 play blue 4
      - expect: {sizes: {p1: 2, p2: 3, p3: 3}, turn: p2, direction: clockwise}
  - name: Red on blue
    hands: {p1: [red 4, blue 1, blue 2], p2: [green 8, yellow 9, green 7], p3: [yellow 7, green 3, yellow 3]}
    top: blue 6
    steps:
      - p1 play red 4
      - expect: {sizes: {p1: 2, p2: 3, p3: 3}, turn: p2, direction: clockwise}
  - name: Not green on red
    hands: {p1: [green 4, blue 1, blue 2], p2: [green 8, yellow 9, green 7], p3: [yellow 7, green 3, yellow 3]}
    top: red 6
    steps:
      - p1 cannot play green 4
  - name: Not blue on green
    hands: {p1: [blue 4, blue 1, blue 2], p2: [green 8, yellow 9, green 7], p3: [yellow 7, green 3, yellow 3]}
    top: green 6
    steps:
      - p1 cannot play blue 4
  - name: Blue on a wild that was named red
    hands: {p1: [blue 4, blue 1, blue 2], p2: [green 8, yellow 9, green 7], p3: [yellow 7, green 3, yellow 3]}
    top: wild
    color: red
    steps:
      - p1 play blue 4
      - expect: {sizes: {p1: 2, p2: 3, p3: 3}, turn: p2, direction: clockwise}
