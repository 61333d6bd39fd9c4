extends: classic
rules:
  anything-on-zero:
    about: Anything goes on a 0.
    allow: match
    when: there is a 0 on top of the pile
tests:
  - name: On a 0
    hands:
      p1: [blue 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 0
    steps:
      - p1 play blue 3
      - expect: {top: blue 3}
  - name: On a 7
    hands:
      p1: [blue 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 7
    steps:
      - p1 cannot play blue 3
