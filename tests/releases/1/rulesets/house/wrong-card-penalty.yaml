about: Putting down a card that may not be played costs cards.
settings:
  wrong_card_penalty: {default: 2, min: 0, about: The cards that a wrong card costs.}
actions:
  misplay:
    about: A wrong card returns to the hand and costs a penalty. It is still that player's turn.
    kind: judged
    takes: card
    when: player == turn and not player can play card
    do: |
      show "{player} puts down {card}, which may not be played" to seats
      player takes wrong_card_penalty for penalty

tests:
  - name: A wrong card leaves the turn and the debt as they were
    hands: {p1: [red draw2, green 1, green 2], p2: [red 1, blue 2]}
    top: red 5
    steps:
      - p2 cannot misplay blue 2
      - p1 play red draw2
      - p2 misplay red 1
      - expect: {turn: p2, owed: 2, sizes: {p2: 4}}
