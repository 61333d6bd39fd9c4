extends: classic
rules:
  six-nine-twins:
    about: A 6 and a 9 can go on each other.
    allow: match
    when: the card is a 6 and the top card is a 9, or the card is a 9 and the top card is a 6
tests:
  - name: 6 on 9
    hands:
      p1: [blue 6, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 9
    steps:
      - p1 play blue 6
      - expect: {top: blue 6}
  - name: 6 on 8
    hands:
      p1: [blue 6, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 8
    steps:
      - p1 cannot play blue 6
