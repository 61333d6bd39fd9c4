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
