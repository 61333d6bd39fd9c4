about: No wild may be played on a wild, even to answer a debt.
rules:
  no-wild-on-wild:
    about: No wild may be played on a wild.
    forbid: play
    when: card.wild and top.wild
