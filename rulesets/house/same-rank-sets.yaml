about: Several cards of one number go down in one turn.
rules:
  same-rank-sets:
    about: A number card may be followed by any card of the same number, again and again.
    allow: follow_up
    when: card.numbered and card.kind == top.kind
