extends: classic
rules:
  action-on-action:
    about: Any action card goes on any other action card.
    allow: match
    when: both cards are action cards
tests:
  - name: Skip on Reverse
    hands:
      p1: [blue skip, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red reverse
    steps:
      - p1 play blue skip
      - expect: {top: blue skip}
  - name: Skip on a number
    hands:
      p1: [blue skip, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 7
    steps:
      - p1 cannot play blue skip
