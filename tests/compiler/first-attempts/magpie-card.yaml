extends: classic
cards:
  magpie:
    title: Magpie
    about: Name the colour, then steal a card from the next player without looking.
    wilds: 2
    points: 30
    effect: the player steals a random card from the next player
tests:
  - name: A card is stolen
    hands:
      p1: [magpie, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play magpie
      - p1 choose blue
      - expect: {sizes: {p1: 3, p2: 2}}
  - name: A plain wild steals nothing
    hands:
      p1: [wild, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play wild
      - p1 choose blue
      - expect: {sizes: {p1: 2, p2: 3}}
