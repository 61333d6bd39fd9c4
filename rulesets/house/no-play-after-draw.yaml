about: Drawing ends the turn.
rules:
  no-play-after-draw:
    about: Drawing ends the turn.
    forbid: play_drawn
