extends: classic
rules:
  dont-pile-on:
    about: No Draw Two on someone with five or more cards.
    forbid: play
    when: the card is a +2 and the next player has 5 or more cards
tests:
  - name: Five cards
    hands:
      p1: [red draw2, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2, blue 7, blue 8]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 cannot play red draw2
  - name: Three cards
    hands:
      p1: [red draw2, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red draw2
      - p2 draw
      - expect: {sizes: {p2: 5}}
