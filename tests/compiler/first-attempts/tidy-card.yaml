extends: classic
cards:
  tidy:
    title: Tidy
    about: Put away all your other cards of this colour.
    per_color: 1
    points: 30
    effect: the player gets rid of all their cards of the same colour
tests:
  - name: Reds go
    hands:
      p1: [red tidy, red 1, red 2, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red tidy
      - expect: {hands: {p1: [blue 1, blue 2]}}
  - name: No other reds
    hands:
      p1: [red tidy, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red tidy
      - expect: {hands: {p1: [blue 1, blue 2]}}
