extends: classic
rules:
  finish-on-number:
    about: Your last card has to be a number.
    forbid: play
    when: it is the player's last card and it isn't a number
tests:
  - name: No Reverse finish
    hands:
      p1: [red reverse]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 cannot play red reverse
  - name: A number wins
    hands:
      p1: [red 3]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red 3
      - expect: {round_winner: p1}
