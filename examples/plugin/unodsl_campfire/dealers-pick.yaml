about: The dealer picks the start card from the next three number cards.
rules:
  dealers-pick:
    about: The dealer picks the start card from the next three number cards.
    before: turn_up
    do: |
      let picked = start_card_choice(dealer)
      move picked from draw_pile to draw_pile
