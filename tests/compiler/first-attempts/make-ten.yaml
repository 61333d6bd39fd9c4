extends: classic
rules:
  make-ten:
    about: Two numbers that add up to ten match.
    allow: match
    when: the card and the top card add up to 10
tests:
  - name: 3 on 7
    hands:
      p1: [blue 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 7
    steps:
      - p1 play blue 3
      - expect: {top: blue 3}
  - name: 4 on 7
    hands:
      p1: [blue 4, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 7
    steps:
      - p1 cannot play blue 4
