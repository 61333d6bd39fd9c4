extends: classic
rules:
  teen-neighbours:
    about: A number one up or one down matches.
    allow: match
    when: abs(card.number - top.number) == 1
tests:
  - name: One down
    hands:
      p1: [blue 4, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play blue 4
      - expect: {top: blue 4}
  - name: Two down
    hands:
      p1: [blue 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 cannot play blue 3
