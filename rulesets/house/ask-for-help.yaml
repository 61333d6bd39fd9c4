about: A player who cannot play may ask the others for a card. A debt cannot be met this way.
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
      if helper is not none
        move helper.offered from helper.hand to player.hand
        say "{player} takes {helper.offered} from {helper}"
