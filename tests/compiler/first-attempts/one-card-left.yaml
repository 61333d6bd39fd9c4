extends: classic
rules:
  pass-left:
    about: On a 4 everybody passes one card to the left.
    after: play
    when: the card is a 4
    do: everyone passes a card to the left
tests:
  - name: Each gives one, unseen until all have picked
    hands: {p1: [red 4, blue 1, blue 2], p2: [green 8, green 9], p3: [yellow 7, yellow 3]}
    top: red 6
    steps:
      - p1 play red 4
      - p2 choose green 9
      - p1 choose blue 2
      - p3 choose yellow 7
      - expect: {hands: {p1: [blue 1, yellow 7], p2: [green 8, blue 2], p3: [yellow 3, green 9]}}
