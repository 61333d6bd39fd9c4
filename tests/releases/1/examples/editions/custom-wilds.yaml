name: Our custom wilds
about: The modern deck, with a rule written on its three blank wilds. It works on super-mario too.
extends: modern
cards:
  custom:
    change: true
    title: Spring Clean
    about: Name a colour. Your 1s and 2s go under the discard pile.
    effect: if not opening then player discards player.hand where it in [1, 2]

tests:
  - name: Spring Clean takes the low cards with it
    hands: {p1: [custom, red 1, green 2, red 8, red 9], p2: [blue 1, blue 9]}
    top: red 3
    steps:
      - p1 play custom
      - p1 choose blue
      - expect: {turn: p2, hands: {p1: [red 8, red 9]}}
