about: A round starts on a number.
rules:
  number-start:
    about: A start card that is not a number goes to the bottom, and the next is turned.
    forbid: start_card
    when: not card.numbered

tests:
  - name: Every other card goes to the bottom
    hands: {p1: [blue 1, blue 2], p2: [green 1, green 2]}
    draw: [red reverse, wild, red skip, red 4]
    rest: none
    steps:
      - expect:
          turn: p1
          top: red 4
          direction: clockwise
          zones: {draw_pile: [red reverse, wild, red skip]}
