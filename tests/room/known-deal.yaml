name: Known deal
about: Classic, in which p1 begins with the same cards on the same top card, whatever the seed.
extends: classic
rules:
  last-seat-deals:
    about: The last seat deals.
    instead: choose_dealer
    do: dealer = last(seats)
  known-cards:
    about: The first hand, the start card and the first card to draw are fixed.
    instead: deal
    do: |
      turn = dealer
      shuffle draw_pile
      let me = first(seats)
      move first(draw_pile where it is red 5) from draw_pile to me.hand
      move first(draw_pile where it is red draw2) from draw_pile to me.hand
      move first(draw_pile where it is green 2) from draw_pile to me.hand
      move first(draw_pile where it is blue 8) from draw_pile to me.hand
      move first(draw_pile where it is wild) from draw_pile to me.hand
      let next_drawn = first(draw_pile where it is red 1)
      let start = first(draw_pile where it is red 7)
      move next_drawn from draw_pile to discard
      move start from draw_pile to discard
      for other in seats where it != me do deal hand_size from draw_pile to other.hand
      move next_drawn from discard to draw_pile
      move start from discard to draw_pile
