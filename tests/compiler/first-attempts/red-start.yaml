extends: classic
rules:
  red-start:
    about: If the first card turned up is red, the dealer takes a card.
    after: deal
    when: the starting card is red
    do: the dealer takes a card
tests:
  - name: A red start
    hands: {p1: [blue 1, blue 2], p2: [green 8, yellow 9, green 2], p3: [yellow 1, yellow 2, green 7]}
    draw: [red 5, yellow 4]
    steps:
      - expect: {top: red 5, sizes: {p3: 4}}
  - name: A blue start
    hands: {p1: [blue 1, blue 2], p2: [green 8, yellow 9, green 2], p3: [yellow 1, yellow 2, green 7]}
    draw: [blue 5, yellow 4]
    steps:
      - expect: {top: blue 5, sizes: {p3: 3}}
