extends: classic
rules:
  snap:
    about: Play the very same card as the top one and the next player draws two.
    after: play
    when: the card is exactly the same as the card under it
    do: the next player draws 2 cards
tests:
  - name: Twin cards
    hands:
      p1: [red 5, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 5
      - expect: {sizes: {p2: 5}}
  - name: Only the number
    hands:
      p1: [blue 5, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play blue 5
      - expect: {sizes: {p2: 3}}
