about: A run of numbers in one colour goes down in one turn.
rules:
  runs:
    about: A number card may be followed by the next number up or down in its colour, again and again.
    allow: follow_up
    when: card.numbered and top.numbered and card.color == top.color
      and (card.number == top.number + 1 or card.number == top.number - 1)
