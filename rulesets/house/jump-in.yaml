about: Anyone with the very card just played may play it out of turn.
variables:
  just_played: {type: truth, about: Whether the top card was played since the last draw.}
rules:
  jump-in:
    about: >
      Until somebody next plays or draws, anyone with a card identical to the one just played may
      play it out of turn, unless it is a wild. Play goes on from them.
    allow: out_of_turn
    when: just_played and card is top and not card.wild
  jump-in-opens:
    about: Playing a card gives the chance to jump in.
    after: lay
    do: just_played = true
  jump-in-closes:
    about: A draw ends the chance to jump in.
    before: [draw, take_debt]
    do: just_played = false
