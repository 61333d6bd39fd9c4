about: A round starts on a number.
rules:
  number-start:
    about: A start card that is not a number goes to the bottom, and the next is turned.
    forbid: start_card
    when: not card.numbered
