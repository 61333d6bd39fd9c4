about: Adds a wild that deals all hands out again.
zones:
  pool: {about: The hands while they are shuffled together.}
cards:
  shuffle_hands:
    title: Shuffle Hands
    about: Name the colour. All hands are shuffled together and dealt out, from the next player.
    icon: ↻
    wilds: 1
    points: 40
    effect: |
      if not opening
        for other in players do deal count(other.hand) from other.hand to pool
        shuffle pool
        while any(pool)
          for other in opponents + player do deal 1 from pool to other.hand
        say "All hands are shuffled together and dealt out again"
rules:
  last-shuffle-names-color:
    about: Shuffle Hands names a colour as a last card too, since the round may go on.
    allow: ask_color
    when: card is shuffle_hands
