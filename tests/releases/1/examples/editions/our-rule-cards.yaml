name: Our rule cards
about: Wild Jackpot, with one rule card taken out of the machine and one of our own put in.
extends: wild-jackpot
drop: [open_book]
cards:
  tax_day:
    about: Everyone else draws a card.  # This is read out when the card comes up.
    pile: machine
    copies: 1
    effect: for other in opponents do other takes 1

tests:
  - name: Tax Day costs the others a card
    hands: {p1: [red jackpot, red 1, red 2], p2: [blue 1, blue 2], p3: [green 1, green 2]}
    top: red 3
    piles: {machine: [tax_day]}
    rolls: {lever: [left_player]}
    steps:
      - p1 play red jackpot
      - expect: {sizes: {p1: 3, p2: 2, p3: 3}, told: {p3: Everyone else draws a card}}
