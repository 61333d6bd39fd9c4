extends: classic
rules:
  red-hot-two:
    about: A red Draw Two is worth three cards.
    after: play
    when: the card is a red draw two
    do: the next player owes 1 more
tests:
  - name: Red costs three
    hands:
      p1: [red draw2, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red draw2
      - p2 draw
      - expect: {sizes: {p2: 6}}
  - name: Blue costs two
    hands:
      p1: [blue draw2, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: blue 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play blue draw2
      - p2 draw
      - expect: {sizes: {p2: 5}}
