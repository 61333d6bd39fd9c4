extends: classic
rules:
  blue-five-rain:
    about: A blue 5 rains a card on everybody, you too.
    after: play
    when: the card is a blue 5
    do: everybody draws one card
tests:
  - name: Blue 5 rains
    hands:
      p1: [blue 5, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play blue 5
      - expect: {sizes: {p1: 3, p2: 4, p3: 4}}
  - name: Green 5 does not
    hands:
      p1: [green 5, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play green 5
      - expect: {sizes: {p1: 2, p2: 3, p3: 3}}
