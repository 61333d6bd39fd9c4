about: >
  One draw goes on until a card fits or none is left. Under no-play-after-draw that card is kept.
rules:
  draw-until-playable:
    about: A draw goes on until a card fits or none is left.
    after: draw
    do: |
      while drawn in player.hand and not player can play drawn and not nothing_to_draw
        player takes 1 for turn

tests:
  - name: The card that fits may be kept
    hands: {p1: [green 1, green 2], p2: [green 3, green 4]}
    top: red 5
    draw: [blue 1, blue 2, red 9, blue 3]
    steps:
      - p1 draw
      - p1 pass
      - expect: {turn: p2, hands: {p1: [green 1, green 2, blue 1, blue 2, red 9]}}

  - name: Debts and penalties keep their size
    hands: {p1: [red draw2, green 2], p2: [green 3, green 4]}
    top: red 5
    draw: [blue 1, blue 2, blue 3, blue 4, blue 6]
    steps:
      - p1 play red draw2
      - p2 catch p1
      - p2 draw
      - expect: {turn: p1, sizes: {p1: 3, p2: 4}}

  - name: A card that a limit forbids does not fit
    use: [no-wild-on-wild]
    hands: {p1: [green 1, green 2], p2: [green 3, green 4]}
    top: wild
    color: red
    draw: [wild4, red 9]
    steps:
      - p1 draw
      - p1 cannot play wild4
      - p1 play red 9

  - name: Under no-play-after-draw the card is kept
    use: [no-play-after-draw]
    hands: {p1: [green 1, green 2], p2: [green 3, green 4]}
    top: red 5
    draw: [blue 1, red 9]
    steps:
      - p1 draw
      - expect: {turn: p2, sizes: {p1: 4}}
