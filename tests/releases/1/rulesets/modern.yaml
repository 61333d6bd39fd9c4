name: Modern
about: >
  The official rules with today's deck of 112, which adds Shuffle Hands and three wilds to write on.
  The 40 points of Shuffle Hands are this project's own choice.
extends: official
use: [shuffle-hands-card]
cards:
  custom:
    title: Custom Wild
    about: A plain wild, until your own file gives it an effect.
    icon: ✎
    aliases: [c, blank]
    wilds: 3
    points: 40

tests:
  - name: A custom wild is a plain wild of 40 points
    hands: {p1: [custom, blue 1], p2: [blue 2, custom, shuffle_hands]}
    top: red 3
    steps:
      - p1 play custom
      - p1 choose blue
      - p2 play blue 2
      - p1 play blue 1
      - expect: {scores: {p1: 80}}

  - name: Shuffle Hands deals every hand out again
    hands: {p1: [shuffle_hands, red 1], p2: [blue 1, blue 2, blue 3, blue 4], p3: [green 1, green 2]}
    top: red 3
    steps:
      - p1 play shuffle_hands
      - p1 choose blue
      - expect: {turn: p2, sizes: {p1: 2, p2: 3, p3: 2}}
