extends: classic
rules:
  number-finish:
    about: You have to finish on a number card.
    forbid: play
    when: it's the player's last card and it isn't a number card
tests:
  - name: A Skip cannot be the last card
    hands: {p1: [red skip], p2: [green 8]}
    top: red 6
    steps: [p1 cannot play red skip]
  - name: A number can
    hands: {p1: [red 1], p2: [green 8]}
    top: red 6
    steps: [p1 play red 1, expect: {round_winner: p1}]
