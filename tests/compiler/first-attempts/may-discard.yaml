extends: classic
rules:
  spring-clean:
    about: After a 9 you may throw away one more card.
    after: play
    when: the card is a nine
    do: the player may discard another card
tests:
  - name: The player agrees
    hands: {p1: [red 9, blue 1, blue 2, blue 3], p2: [green 8]}
    top: red 6
    steps: [p1 play red 9, p1 choose yes, p1 choose blue 2, expect: {hands: {p1: [blue 1, blue 3]}}]
  - name: The player declines
    hands: {p1: [red 9, blue 1, blue 2, blue 3], p2: [green 8]}
    top: red 6
    steps: [p1 play red 9, p1 choose no, expect: {sizes: {p1: 3}, turn: p2}]
