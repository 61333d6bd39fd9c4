about: Adds a wild that exchanges hands. As a start card it is a plain wild.
cards:
  swap_hands:
    title: Swap Hands
    about: Name the colour, then exchange hands with a chosen opponent. As a last card it just wins.
    icon: ⇆
    wilds: 1
    points: 40
    effect: if count(player.hand) > 0 and not opening then player trades hands

tests:
  - name: With one opponent only the colour is asked
    hands: {p1: [swap_hands, red 1], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play swap_hands
      - p1 choose blue
      - expect: {turn: p2, hands: {p1: [blue 1, blue 2], p2: [red 1]}}
      - p1 catch p2

  - name: As a last card it just wins
    hands: {p1: [swap_hands], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play swap_hands
      - expect: {round_winner: p1, scores: {p1: 3}}

  - name: As a start card it is a plain wild, and it scores 40
    use: [double-deck]
    hands: {p1: [red 1], p2: [blue 1, blue 2]}
    draw: [swap_hands, swap_hands, yellow 2]
    steps:
      - p1 choose red
      - p1 report p2
      - p1 play red 1
      - expect: {scores: {p1: 45}}
