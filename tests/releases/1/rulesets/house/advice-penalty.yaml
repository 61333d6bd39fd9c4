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

tests:
  - name: Advice costs the adviser two cards, and leaves the turn and the debt alone
    hands: {p1: [red draw2, green 1, green 2], p2: [blue 1, blue 2], p3: [yellow 1, yellow 2]}
    top: red 5
    steps:
      - p1 play red draw2
      - p1 cannot report p1
      - p2 report p3
      - expect: {turn: p2, owed: 2, sizes: {p2: 2, p3: 4}}
