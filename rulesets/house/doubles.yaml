about: A number card may be followed by its twin.
rules:
  doubles:
    about: A number card may be followed by the identical card.
    allow: follow_up
    when: card.numbered and card is top
