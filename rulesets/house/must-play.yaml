about: A player with a playable card may not draw.
rules:
  must-play:
    about: A player with a playable card may not draw.
    forbid: draw
    when: player has a play
