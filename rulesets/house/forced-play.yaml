about: A drawn card that fits must be played.
conflicts: no-play-after-draw
rules:
  forced-play:
    about: A drawn card that fits must be played, not kept.
    forbid: pass
    when: phase is after_draw and player has a play
