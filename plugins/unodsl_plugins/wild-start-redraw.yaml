about: Some cards cannot start a round.
settings:
  start_redraw: {type: kinds, default: [wild4], about: The cards that cannot be the start card.}
rules:
  wild-start-redraw:
    about: A start card listed in start_redraw goes to the bottom, and the next is turned.
    forbid: start_card
    when: card in start_redraw
