about: Advising another player costs cards.
settings:
  advice_penalty: {default: 2, min: 0, about: The cards that giving advice costs.}
actions:
  report:
    about: A player who is reported for giving advice takes a penalty. The turn does not change.
    kind: judged
    takes: seat
    when: target != player and not target.out
    do: |
      say "{player} reports {target} for giving advice"
      target takes advice_penalty for penalty
