extends: classic
rules:
  no-skipping-uno:
    about: You cannot skip someone who is on their last card.
    forbid: play
    when: the card is a skip and the next player is on their last card
tests:
  - name: One card
    hands:
      p1: [red skip, blue 1, blue 2]
      p2: [green 8]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 cannot play red skip
  - name: Three cards
    hands:
      p1: [red skip, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red skip
      - expect: {turn: p3}
