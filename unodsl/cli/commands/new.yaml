# Your own rules for UNO. Lines that start with # are notes, which the game ignores.
#
#   uno validate FILE       looks for mistakes; with --fix, it corrects those that it can
#   uno test FILE           runs the tests at the bottom
#   uno explain FILE        prints the rulebook
#   uno play --rules FILE   plays a match against bots

name: TITLE
extends: classic

# Ready-made variants to turn on, such as [jump-in, seven-zero]. `uno list` shows them all.
use: []

# Variants, rules or cards of classic to take away, such as [stack-draw-two].
drop: []

# Settings. `uno explain` shows them all.
set:
  hand_size: 7

rules:
  # A rule has a name, then says what it is about, when it applies and what it does.
  # Change this one, or add more below it. Line them up with spaces, never tabs.
  generous-five:
    about: Play a 5, and the next player takes a card.
    after: play
    when: the card is a 5
    do: the next player takes 1 card

  # More to write after `when:`              More to write after `do:`
  #   the card is red                          skip the next player
  #   the card is 2 or 4                       everyone else takes 1 card
  #   the card is played on a 9                the player goes again
  #   the next player has more than 5 cards    the player gains 10 points

tests:
  # A test lays out a table, makes some moves, and says what must then be so. p1 moves first.
  - name: A 5 gives the next player a card
    hands:
      p1: [red 5, blue 1, blue 2]
      p2: [green 8, yellow 9]
    top: red 3
    steps:
      - p1 play red 5
      - expect: {turn: p2, sizes: {p1: 2, p2: 3}}
