about: Adds a card in each colour that takes the rest of that colour with it.
cards:
  discard_all:
    title: Discard All
    about: The hand's other cards of this colour go beneath it, without effect.
    icon: ALL
    per_color: 1
    points: 30
    effect: if not opening then player discards player.hand where it.color == card.color
