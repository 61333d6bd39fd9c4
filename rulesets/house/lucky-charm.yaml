about: Holding the green 0 makes any debt that you take one card smaller.
requires: 0
rules:
  lucky-charm:
    about: Holding the green 0 makes any debt that you take one card smaller.
    adjust: pay
    when: green 0 in player.hand and not (player == turn and phase is after_draw)
    add: -1
    at_least: 0
