about: A player with too many cards is out of the round. Their cards are not scored.
settings:
  mercy_limit: {default: 25, min: 2, about: The size of hand that puts a player out.}
rules:
  mercy:
    about: A player who holds mercy_limit cards or more is out. The last one left wins the round.
    after: settle
    do: |
      for other in players where count(it.hand) >= mercy_limit
        announce "{other} holds {count(other.hand)} cards, and is out of the round"
        other drops out
