about: Anyone may cancel a swap, a rotation or a naming of the colour with a Skip or a Reverse.
requires: [skip, reverse]
rules:
  counter-anything:
    about: A Skip or Reverse, put under the pile, cancels a swap, a rotation, a colour's naming or another such card.
    instead: [trade_hands, trade_with, pass_hands, choose_color]
    when: not opening
    do: |
      let stands = true; let latest = turn
      while true
        let counter = around(latest) except latest may respond with it.hand where it is skip or it is reverse asking "Counter {latest}?"
        if counter is none then stop
        latest = holder(counter); stands = not stands
        announce "{latest} counters"; latest discards counter
      if stands then go ahead else say "It is cancelled"

tests:
  - name: A countered wild leaves the colour as it was
    hands: {p1: [wild, red 1, red 2], p2: [blue skip, blue 1, blue 2], p3: [green 1, green 2]}
    top: red 5
    steps:
      - p1 play wild
      - p2 choose blue skip
      - expect: {top: wild, color: red, turn: p2, sizes: {p2: 2}}

  - name: Whoever is first counters, and that can be countered in turn
    use: seven-swap
    hands: {p1: [red 7, red reverse, red 2], p2: [blue skip, blue 1, blue 2], p3: [green skip, green 1, green 2]}
    top: red 5
    steps:
      - p1 play red 7
      - p1 cannot choose red reverse
      - p3 choose green skip
      - p2 choose none
      - p1 choose red reverse
      - p2 choose none
      - p1 choose p3
      - expect: {hands: {p1: [green 1, green 2], p2: [blue skip, blue 1, blue 2], p3: [red 2]}}

  - name: A rotation goes ahead once all have declined, in any order
    use: zero-rotate
    hands: {p1: [red 0, red 2], p2: [blue skip], p3: [green reverse]}
    top: red 5
    steps:
      - p1 play red 0
      - p3 choose none
      - expect: {hands: {p1: [red 2]}}
      - p2 choose none
      - expect: {hands: {p1: [green reverse], p2: [red 2], p3: [blue skip]}}

  - name: A counter with a last card wins the round
    hands: {p1: [wild, red 1, red 2], p2: [blue skip]}
    top: red 5
    steps: [p1 play wild, p2 choose blue skip, expect: {round_winner: p2}]
