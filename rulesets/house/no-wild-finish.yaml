about: You cannot go out on a wild.
rules:
  no-wild-finish:
    about: You cannot go out on a wild.
    forbid: play
    when: card.wild and count(player.hand) == 1
