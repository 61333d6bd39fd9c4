about: Each Skip puts a card in the kitty, and whoever plays a 0 hands the kitty to the next player.
zones:
  kitty: {label: Kitty}
rules:
  feed-kitty:
    after: play
    when: card is skip
    do: deal 1 from draw_pile to kitty
  give-kitty:
    after: play
    when: card is 0
    do: move kitty from kitty to next.hand

tests:
  - name: The kitty fills and is given away
    hands: {p1: [red skip, red 0, green 1, green 2], p2: [blue 1, blue 2]}
    top: red 5
    draw: [yellow 9]
    steps:
      - p1 play red skip
      - expect: {zones: {kitty: [yellow 9]}, sees: {p1: {kitty: []}}}
      - p1 play red 0
      - expect: {zones: {kitty: []}, hands: {p2: [blue 1, blue 2, yellow 9]}}
