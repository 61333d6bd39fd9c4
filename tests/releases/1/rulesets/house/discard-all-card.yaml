about: >
  Adds a card in each colour that takes the rest of that colour with it. Going out this way is
  allowed under no-action-finish.
cards:
  discard_all:
    title: Discard All
    about: The hand's other cards of this colour go beneath it, without effect.
    icon: ALL
    per_color: 1
    points: 30
    effect: if not opening then player discards player.hand where it.color == card.color

tests:
  - name: It may take the last cards with it
    hands: {p1: [red discard_all, red draw2, red 1], p2: [green 3, green 4]}
    top: red 5
    steps:
      - p1 play red discard_all
      - expect: {round_winner: p1, top: red discard_all, scores: {p1: 7}}

  - name: One card left over must be called
    hands: {p1: [red discard_all, red 1, red 2, wild], p2: [green 3, green discard_all]}
    top: red 5
    steps:
      - p1 play red discard_all
      - expect: {hands: {p1: [wild]}}
      - p2 catch p1

  - name: As a start card it discards nothing
    hands: {p1: [red 1, red 2], p2: [red 3, red 4]}
    draw: [red discard_all]
    steps:
      - expect: {turn: p1, sizes: {p1: 2, p2: 2}}

  - name: It scores 30
    hands: {p1: [red 1], p2: [green discard_all]}
    top: red 5
    steps:
      - p1 play red 1
      - expect: {scores: {p1: 30}}
