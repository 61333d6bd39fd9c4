about: >
  A Wild Draw Four may be challenged as a bluff. On a stack, the challenge is of the last one
  played, for the whole total. A wrong challenger loses the turn, under draw-and-play too.
requires: challengeable
settings:
  challengeable: {type: kinds, default: [wild4], about: The cards that can be challenged.}
variables:
  bluffed: {type: truth, about: Whether the last such card's player held the colour in force.}
rules:
  note-bluff:
    about: A Wild Draw Four is a bluff if its player holds a card of the colour then in force.
    before: lay
    when: card in challengeable
    do: bluffed = color in player.hand
actions:
  challenge:
    about: >
      The player facing a Wild Draw Four may challenge it, and sees its player's hand. A bluffer
      takes the debt. Otherwise the challenger takes it, plus 2, and loses the turn.
    when: debt_due and top in challengeable and top == debt.card and debt.by is not none
      and debt.by != player and phase is fresh
    do: |
      say "{player} challenges {debt.by}"
      show "{debt.by} holds {debt.by.hand}" to player
      if bluffed
        announce "It was a bluff"
        debt.by pays debt.amount
      else
        announce "It was no bluff"
        player pays debt.amount + 2
        end the turn

tests:
  - name: The challenger alone sees the hand, once, and a bluffer takes the debt
    hands: {p1: [wild4, red 1, green 1], p2: [blue 3, blue 4], p3: [blue 5, blue 6]}
    top: red 5
    steps:
      - p1 play wild4
      - p1 choose blue
      - p2 challenge
      - expect: {told: {p2: green 1}, not_told: {p3: green 1}, sees: {p2: {p1.hand: []}}}
      - expect: {turn: p2, color: blue, owed: 0, sizes: {p1: 6, p2: 2}}
      - p2 cannot challenge
      - p2 play blue 3

  - name: A wrong challenge costs six and the turn, under draw-and-play too
    use: [draw-and-play]
    hands: {p1: [wild4, blue 5, green 1], p2: [blue 3, blue 4], p3: [blue 6, blue 7]}
    top: red 5
    steps:
      - p1 play wild4
      - p1 choose blue
      - p2 challenge
      - expect: {turn: p3, sizes: {p1: 2, p2: 8}}
      - p3 cannot challenge

  - name: Cards taken since do not make it a bluff
    hands: {p1: [wild4, green 1], p2: [blue 3, blue 4]}
    top: red 5
    draw: [red 1, red 2]
    steps:
      - p1 play wild4
      - p1 choose blue
      - p2 catch p1
      - p2 challenge
      - expect: {turn: p1, sizes: {p1: 3, p2: 8}}

  - name: A bluffer on a stack takes the whole total
    use: [stack-four-on-two]
    hands: {p1: [red draw2, green 1, green 2], p2: [wild4, red 1, blue 2], p3: [blue 6, blue 7]}
    top: red 5
    steps:
      - p1 play red draw2
      - p2 play wild4
      - p2 choose blue
      - p3 challenge
      - expect: {turn: p3, sizes: {p2: 8, p3: 2}}

  - name: A start card cannot be challenged
    drop: [wild-start-redraw]
    hands: {p1: [blue 1, blue 2], p2: [red 3, red 4]}
    draw: [wild4]
    steps:
      - p1 choose blue
      - p1 cannot challenge
      - expect: {owed: 4}
