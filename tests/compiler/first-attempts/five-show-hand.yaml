extends: classic
rules:
  five-show-hand:
    about: A 5 makes the next player show you their cards.
    after: play
    when: the card is a 5
    do: the next player shows their hand to the player
tests:
  - name: Shown
    hands:
      p1: [red 5, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 6
    steps:
      - p1 play red 5
      - expect: {told: {p1: [green 8]}}
  - name: Not shown
    hands:
      p1: [red 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 6
    steps:
      - p1 play red 3
      - expect: {not_told: {p1: [green 8]}}
