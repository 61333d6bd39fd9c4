extends: classic
rules:
  all-one-colour:
    about: If all your cards are blue after you play, the next player takes one.
    after: play
    when: all the cards in the player's hand are blue
    do: next takes 1
tests:
  - name: All blue
    hands:
      p1: [red 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 3
      - expect: {sizes: {p2: 4}}
  - name: Mixed
    hands:
      p1: [red 3, blue 1, green 1]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 3
      - expect: {sizes: {p2: 3}}
