about: Adds a card in each colour that gives another turn.
cards:
  skip_all:
    title: Skip Everyone
    about: Its player moves again. As a start card, it lets the dealer begin.
    icon: ⊘⊘
    per_color: 1
    points: 30
    effect: player goes next

tests:
  - name: Its player moves again
    hands:
      p1: [red skip_all, red 1, green 1, green 2]
      p2: [blue 1, blue 2]
      p3: [yellow 1, yellow 2]
    top: red 5
    steps:
      - p1 play red skip_all
      - p1 play red 1
      - expect: {turn: p2}

  - name: As a start card it lets the dealer begin
    hands: {p1: [red 1, red 2], p2: [blue 1, blue 2], p3: [yellow 1, yellow 2]}
    draw: [red skip_all]
    steps:
      - expect: {turn: p3}

  - name: After a last one, play goes on with the next player
    use: [play-to-last]
    hands: {p1: [red skip_all], p2: [blue 1, blue 2], p3: [yellow 1, yellow 2]}
    top: red 5
    steps:
      - p1 play red skip_all
      - expect: {turn: p2}
