about: The last card must be a number.
rules:
  no-action-finish:
    about: The last card must be a number.
    forbid: play
    when: not card.numbered and count(player.hand) == 1
