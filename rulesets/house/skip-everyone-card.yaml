about: Adds a card in each colour that gives another turn.
cards:
  skip_all:
    title: Skip Everyone
    about: Its player moves again. As a start card, it lets the dealer begin.
    icon: ⊘⊘
    per_color: 1
    points: 30
    effect: player goes next
