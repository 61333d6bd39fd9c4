extends: classic
rules:
  seven-swap-anyone:
    about: A 7 lets you swap hands with anyone you like.
    after: play
    when: the card is a 7
    do: the player swaps hands with a player of their choice
tests:
  - name: Swap with p3
    hands:
      p1: [red 7, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 7
      - p1 choose p3
      - expect: {hands: {p1: [yellow 1, yellow 2, green 7], p3: [blue 1, blue 2]}}
  - name: No swap on a 6
    hands:
      p1: [red 6, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 6
      - expect: {turn: p2, hands: {p1: [blue 1, blue 2]}}
