name: Grandma's
about: A table with a card and a rule of its own.
extends: classic
use: [draw-and-play]
cards:
  cake:
    title: Cake
    about: Everyone else takes a slice, which is one card.
    wilds: 2
    points: 40
    effect: for guest in opponents do guest takes 1
rules:
  be-kind:
    about: No draw card may be played on somebody who holds ten cards or more.
    forbid: play
    when: card in [draw2, wild4] and count(next.hand) >= 10

tests:
  - name: Cake gives everyone else a card
    hands: {p1: [cake, red 1, red 2], p2: [blue 1, blue 2], p3: [green 1, green 2]}
    top: red 5
    steps:
      - p1 play cake
      - p1 choose red
      - expect: {turn: p2, sizes: {p1: 2, p2: 3, p3: 3}}

  - name: Ten cards are enough
    hands:
      p1: [red draw2, red 1, red 2]
      p2: [blue 0, blue 1, blue 2, blue 3, blue 4, blue 5, blue 6, blue 7, blue 8, blue 9]
    top: red 5
    steps:
      - p1 cannot play red draw2
      - p1 play red 1
