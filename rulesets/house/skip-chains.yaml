about: A player about to be skipped may play a Skip at once, and pass that on.
requires: skip
rules:
  skip-chains:
    about: A player about to be skipped, who owes nothing, may play a Skip that fits, as their turn.
    before: move_on
    when: next is about to be skipped and not next owes cards
    do: |
      let skips = next.hand where it is skip and next could play it
      let chosen = next may choose from skips asking "Play a Skip, and pass it on?"
      if chosen is not none
        next is spared the skip
        next plays chosen at once

tests:
  - name: The skip is passed on, and on again
    hands: {p1: [red skip, red 1, red 2], p2: [blue skip, blue 1, blue 2], p3: [green skip, green 1, green 2], p4: [yellow 1]}
    top: red 5
    steps:
      - p1 play red skip
      - p2 choose blue skip
      - p3 choose green skip
      - expect: {top: green skip, color: green, turn: p1, sizes: {p2: 2, p3: 2}}

  - name: A player may take the skip instead
    hands: {p1: [red skip, red 1, red 2], p2: [blue skip, blue 1], p3: [green 1, green 2]}
    top: red 5
    steps: [p1 play red skip, p2 choose none, expect: {top: red skip, turn: p3}]

  - name: The card is played with all its rules, so a last one wins
    hands: {p1: [red skip, red 1, red 2], p2: [blue skip], p3: [green 1, green 2]}
    top: red 5
    steps: [p1 play red skip, p2 choose blue skip, expect: {round_winner: p2}]

  - name: A Skip that a rule forbids is not offered
    use: no-action-finish
    hands: {p1: [red skip, red 1, red 2], p2: [blue skip], p3: [green 1, green 2]}
    top: red 5
    steps: [p1 play red skip, expect: {turn: p3}]
