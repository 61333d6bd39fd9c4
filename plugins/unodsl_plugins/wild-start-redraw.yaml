about: Some cards cannot start a round.
settings:
  start_redraw: {type: kinds, default: [wild4], about: The cards that cannot be the start card.}
rules:
  wild-start-redraw:
    about: A card that may not start (start_redraw) goes to the bottom, and the next is turned.
    forbid: start_card
    when: card in start_redraw

tests:
  - name: A Wild Draw Four goes to the bottom
    hands: {p1: [blue 1, blue 2], p2: [green 1, green 2]}
    draw: [wild4, red 4, yellow 9]
    steps:
      - p1 draw
      - expect: {top: red 4, hands: {p1: [blue 1, blue 2, yellow 9]}}
