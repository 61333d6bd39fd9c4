# What each recipe of docs/recipes.md must do. test_recipes.py puts the recipes beside this file.
tests:
  - name: Each answer doubles the debt
    use: double-up.yaml
    hands: {p1: [red draw2, red 1], p2: [blue draw2, red 2], p3: [green draw2, red 4]}
    top: red 3
    steps:
      - p1 play red draw2
      - p2 play blue draw2
      - p3 play green draw2
      - expect: {owed: 8, turn: p1}
  - name: The chosen player owes the four
    use: aimed-four.yaml
    hands: {p1: [wild4, red 1], p2: [red 2], p3: [red 4]}
    top: red 3
    steps:
      - p1 play wild4
      - p1 choose red
      - p1 choose p3
      - p3 draw
      - expect: {sizes: {p2: 1, p3: 5}, turn: p1}
  - name: A 0 takes what the Skips put aside
    use: kitty.yaml
    hands: {p1: [red skip, red 1], p2: [red 2], p3: [red 0, red 4]}
    top: red 3
    draw: [blue 9]
    steps:
      - p1 play red skip
      - expect: {zones: {kitty: [blue 9]}}
      - p3 play red 0
      - expect: {hands: {p3: [red 4, blue 9]}}
  - name: The kitty is fed though the draw pile has run out
    use: kitty.yaml
    hands: {p1: [red skip, red 1], p2: [red 2]}
    top: red 3
    rest: none
    steps: [p1 play red skip, expect: {zones: {kitty: [red 3]}}]
  - name: A red Draw Two doubles all that is owed
    use: red-doubles.yaml
    hands: {p1: [green draw2, red 1], p2: [red draw2, red 2], p3: [red 4]}
    top: green 3
    steps: [p1 play green draw2, expect: {owed: 2}, p2 play red draw2, expect: {owed: 8}]
  - name: Only the holder of a yellow 8 is not skipped
    use: immune.yaml
    hands: {p1: [red skip, red 1], p2: [yellow 8, blue skip], p3: [red 4]}
    top: red 3
    steps: [p1 play red skip, expect: {turn: p2}, p2 play blue skip, expect: {turn: p1}]
  - name: A blue 9 sends the debt back
    use: send-back.yaml
    hands: {p1: [red draw2, red 1], p2: [blue 9, red 2], p3: [red 4]}
    top: red 3
    steps:
      - p1 play red draw2
      - p2 play blue 9
      - p1 draw
      - expect: {sizes: {p1: 3, p2: 1, p3: 1}}
  - name: The dealer is dealt two fewer
    use: head-start.yaml
    deal: {players: 3, before: {round: 1, dealer: p1}}
    steps: [expect: {sizes: {p1: 7, p2: 5, p3: 7}}]
  - name: Three 7s win
    use: three-sevens.yaml
    hands: {p1: [blue 7, green 7], p2: [red 9]}
    top: red 3
    draw: [yellow 7]
    steps: [p1 draw, expect: {round_winner: p1, scores: {p1: 9}}]
  - name: The red 0 counts 100
    use: hot-potato.yaml
    hands: {p1: [red 1], p2: [red 0, blue 5]}
    top: red 3
    steps: [p1 play red 1, expect: {scores: {p1: 105}}]
  - name: A peek shows a hand to one player, once
    use: peek.yaml
    hands: {p1: [red 1], p2: [red 2, blue 5], p3: [red 4, red 6]}
    top: red 3
    steps:
      - p1 peek p2
      - expect: {turn: p2, told: {p1: [blue 5]}, not_told: {p3: [blue 5]}}
      - p2 play red 2
      - p3 play red 4
      - p1 cannot peek p3
  - name: A parcel moves only when all of it is picked
    use: parcel.yaml
    hands: {p1: [red 0, blue 1, blue 2, blue 3, green 4, green 5], p2: [red 2]}
    top: red 3
    steps:
      - p1 play red 0
      - p1 choose blue 1
      - p1 choose blue 3
      - expect: {sizes: {p1: 5, p2: 1}}
      - p1 choose green 5
      - expect: {hands: {p1: [blue 2, green 4], p2: [red 2, blue 1, blue 3, green 5]}}
