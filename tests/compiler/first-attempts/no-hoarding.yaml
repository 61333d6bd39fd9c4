extends: classic
rules:
  no-hoarding:
    about: If you start your turn holding two wilds, take a card.
    after: start of turn
    when: the player has two or more wilds
    do: the player picks up a card
tests:
  - name: Two wilds
    hands:
      p1: [red 3, blue 1, blue 2]
      p2: [wild, wild, green 8]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 3
      - expect: {turn: p2, sizes: {p2: 4}}
  - name: One wild
    hands:
      p1: [red 3, blue 1, blue 2]
      p2: [wild, green 2, green 8]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 3
      - expect: {turn: p2, sizes: {p2: 3}}
