about: One draw goes on until a card fits.
rules:
  draw-until-playable:
    about: A draw goes on until a card fits or none is left.
    after: draw
    do: |
      while drawn in player.hand and not player can play drawn and not nothing_to_draw
        player takes 1 for turn
