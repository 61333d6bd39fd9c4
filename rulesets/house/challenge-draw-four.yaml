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
