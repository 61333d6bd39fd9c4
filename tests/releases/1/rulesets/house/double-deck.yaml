about: A second copy of the deck, added cards included, and seats for up to 20.
set: {decks: 2, max_players: 20}

tests:
  - name: There are twice the cards
    hands: {p1: [red 0, red 0, red 1], p2: [green 3, green 4]}
    top: red 5
    steps:
      - expect: {draw_size: 210}

  - name: Eleven can play
    hands:
      p1: [red 1, red 2]
      p2: [green 1]
      p3: [green 2]
      p4: [green 3]
      p5: [green 4]
      p6: [green 5]
      p7: [green 6]
      p8: [green 7]
      p9: [green 8]
      p10: [green 9]
      p11: [blue 1]
    top: red 5
    steps:
      - p1 play red 1
      - expect: {turn: p2}
