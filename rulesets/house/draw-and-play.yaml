about: Taking a debt does not cost the turn.
rules:
  draw-and-play:
    about: Taking a debt does not cost the turn.
    forbid: lose_turn
