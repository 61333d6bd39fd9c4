extends: classic
rules:
  teen-even-points:
    about: An even yellow card scores two points.
    after: play
    when: card.color == yellow and card.number % 2 == 0
    do: player.score += 2
tests:
  - name: Even
    hands:
      p1: [yellow 8, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: yellow 5
    steps:
      - p1 play yellow 8
      - expect: {scores: {p1: 2}}
  - name: Odd
    hands:
      p1: [yellow 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: yellow 5
    steps:
      - p1 play yellow 3
      - expect: {scores: {p1: 0}}
