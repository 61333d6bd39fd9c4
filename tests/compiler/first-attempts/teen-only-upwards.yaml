extends: classic
rules:
  teen-only-upwards:
    about: On the same colour you cannot play a lower number.
    forbid: play
    when: card.color == top_card.color and card.value < top_card.value
tests:
  - name: Lower
    hands:
      p1: [red 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 cannot play red 3
  - name: Higher
    hands:
      p1: [red 7, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 7
      - expect: {top: red 7}
