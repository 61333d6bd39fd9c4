extends: classic
rules:
  teen-draw-the-number:
    about: A green 1, 2 or 3 makes the next player draw that many.
    after: play
    when: card.color == "green" and card.number in [1, 2, 3]
    do: next.draw(card.number)
tests:
  - name: Green 3
    hands:
      p1: [green 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: green 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play green 3
      - expect: {sizes: {p2: 6}}
  - name: Red 3
    hands:
      p1: [red 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 3
      - expect: {sizes: {p2: 3}}
