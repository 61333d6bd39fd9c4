extends: classic
rules:
  teen-late-wilds:
    about: No wilds until you have three cards or fewer.
    forbid: play
    when: card is wild and len(player.hand) > 3
tests:
  - name: Four cards
    hands:
      p1: [wild, blue 1, blue 2, blue 3]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 cannot play wild
  - name: Three cards
    hands:
      p1: [wild, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play wild
      - p1 choose blue
      - expect: {turn: p2}
