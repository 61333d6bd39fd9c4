extends: classic
rules:
  teen-refill:
    about: A 4 makes the next player draw up to five cards.
    after: play
    when: card = 4
    do: repeat until next has 5 cards, next takes 1
tests:
  - name: Refilled
    hands:
      p1: [red 4, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 4
      - expect: {sizes: {p2: 5}}
  - name: Not on a 3
    hands:
      p1: [red 3, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 3
      - expect: {sizes: {p2: 3}}
