name: H2O
about: >
  The waterproof deck, with its Downpour cards. The first to win three rounds wins. How many there are
  of each card, and their points, are this project's own choice.
extends: classic
use: [rounds-won]
cards:
  wild: {change: true, wilds: 2}
  wild4: {change: true, wilds: 2}
  downpour1:
    title: Downpour One
    about: Its player names any colour, and every other player draws 1. Nobody loses a turn.
    icon: ☂1
    aliases: [dp1, wild downpour 1]
    wilds: 2
    points: 20
    effect: for other in opponents do other takes 1
  downpour2:
    title: Downpour Two
    about: Its player names any colour, and every other player draws 2. Nobody loses a turn.
    icon: ☂2
    aliases: [dp2, wild downpour 2]
    wilds: 2
    points: 20
    effect: for other in opponents do other takes 2

tests:
  - name: A Downpour falls on every other player, and costs nobody a turn
    hands: {p1: [downpour1, red 1, red 2], p2: [downpour2, blue 1], p3: [green 1, green 2]}
    top: red 3
    steps:
      - p1 play downpour1
      - p1 choose blue
      - expect: {turn: p2, sizes: {p1: 2, p2: 3, p3: 3}}
      - p2 play downpour2
      - p2 choose green
      - expect: {turn: p3, sizes: {p1: 4, p2: 2, p3: 5}}

  - name: The third round won wins the match
    hands: {p1: [red 1], p2: [wild4, blue 1]}
    top: red 3
    scores: {p1: 2, p2: 2}
    steps:
      - p1 play red 1
      - expect: {scores: {p1: 3}, winners: [p1]}
