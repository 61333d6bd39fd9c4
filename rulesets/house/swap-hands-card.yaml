about: Adds a wild that exchanges hands.
cards:
  swap_hands:
    title: Swap Hands
    about: Name the colour, then exchange hands with a chosen opponent. As a last card it just wins.
    icon: ⇆
    wilds: 1
    points: 40
    effect: |
      if count(player.hand) > 0 and not opening
        let other = player chooses from opponents asking "Swap hands with whom?"
        swap player.hand with other.hand
