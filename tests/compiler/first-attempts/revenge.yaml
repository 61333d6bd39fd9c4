extends: classic
rules:
  revenge:
    about: After a Reverse the person who played before you takes a card.
    after: play
    when: the card is a reverse
    do: the previous player has to take a card
tests:
  - name: Whoever played before takes one
    hands: {p1: [red 3, blue 1, blue 2], p2: [red reverse, green 1, green 2], p3: [yellow 7, green 3, yellow 3]}
    top: red 6
    steps:
      - p1 play red 3
      - p2 play red reverse
      - expect: {sizes: {p1: 3, p2: 2, p3: 3}}
  - name: Another card costs nothing
    hands: {p1: [red 3, blue 1, blue 2], p2: [green 8, yellow 9, green 7], p3: [yellow 7, green 3, yellow 3]}
    top: red 6
    steps:
      - p1 play red 3
      - expect: {sizes: {p1: 2, p2: 3, p3: 3}, turn: p2, direction: clockwise}
