about: A number card may be followed by its twin. With two decks it is still a pair, never three.
variables:
  doubled: {type: truth, lasts: turn}
rules:
  doubles:
    about: A number card may be followed by the identical card.
    allow: follow_up
    when: card.numbered and card is top and not doubled
  note-double:
    about: A twin has no twin of its own.
    before: lay
    do: doubled = phase is following_up and card is top

tests:
  - name: Only the twin may follow, and it need not
    hands: {p1: [red 3, red 3, blue 3, green 1], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red 3
      - p1 cannot play blue 3
      - p1 cannot draw
      - p1 pass
      - expect: {turn: p2}

  - name: A pair may be the last two cards
    hands: {p1: [red 3, red 3], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red 3
      - p1 play red 3
      - expect: {round_winner: p1}

  - name: Action cards do not pair
    hands: {p1: [red skip, red skip, green 1], p2: [blue 1, blue 2], p3: [yellow 1, yellow 2]}
    top: red 5
    steps:
      - p1 play red skip
      - expect: {turn: p3}

  - name: With two decks a third copy stays in the hand
    use: [double-deck]
    hands: {p1: [red 3, red 3, red 3, green 1], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red 3
      - p1 play red 3
      - expect: {turn: p2}
