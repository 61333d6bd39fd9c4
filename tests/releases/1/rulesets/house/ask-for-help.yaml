about: >
  A player who cannot play may ask the others for a card, and then plays or draws as usual. A debt
  cannot be met this way.
variables:
  offered: {type: card, per: seat, lasts: turn, about: The card that a player offers.}
  asked_for_help: {type: truth, lasts: turn}
actions:
  ask:
    about: >
      Once a turn, a player who cannot play may ask for help. Each opponent with two or more cards
      may offer one face down, and the asker takes one unseen, or none.
    when: phase is fresh and not debt_due and not asked_for_help and not player has a play
    do: |
      asked_for_help = true
      say "{player} asks for help"
      for other in opponents where count(it.hand) >= 2
        other.offered = other may choose from other.hand asking "Offer {player} a card?"
        if other.offered is not none then say "{other} offers a card"
      let helpers = opponents where it.offered is not none
      let helper = player may choose from helpers asking "Whose card do you take?"
      if helper is not none then helper gives helper.offered to player

tests:
  - name: The asker takes one offered card unseen, and may play it
    hands: {p1: [green 1, green 2], p2: [red 3, blue 4], p3: [yellow 1, yellow 2], p4: [red 9]}
    top: red 5
    steps:
      - p1 ask
      - p2 choose red 3
      - expect: {not_told: {p1: red 3}}
      - p3 choose yellow 1
      - p1 cannot choose p4
      - p1 choose p2
      - expect: {hands: {p2: [blue 4], p3: [yellow 1, yellow 2]}, not_told: {p3: red 3}}
      - p2 uno
      - p1 play red 3

  - name: Help is asked once a turn, and may be declined
    hands: {p1: [green 1, green 2], p2: [red 3, blue 4]}
    top: red 5
    steps:
      - p1 ask
      - p2 choose blue 4
      - p1 choose none
      - p1 cannot ask
      - expect: {turn: p1, sizes: {p1: 2, p2: 2}}
      - p1 draw

  - name: Nobody has to offer
    hands: {p1: [green 1, green 2], p2: [red 3, blue 4]}
    top: red 5
    steps:
      - p1 ask
      - p2 choose none
      - expect: {turn: p1, sizes: {p1: 2}}

  - name: There is no help for one who can play, or who owes
    hands: {p1: [red draw2, green 1, green 2], p2: [blue 3, blue 4]}
    top: red 5
    steps:
      - p1 cannot ask
      - p1 play red draw2
      - p2 cannot ask
