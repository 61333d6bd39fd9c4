about: Whoever holds the red 0 cannot be skipped, and whoever is left with a wild counts double.
rules:
  shield:
    instead: skip
    when: red 0 in target.hand
  hot-wild:
    adjust: hand_points
    when: any(player.hand where it.wild)
    multiply: 2

tests:
  - name: The red 0 stops a Skip
    hands: {p1: [red skip, red 1, red 2], p2: [red 0, blue 1], p3: [green 1, green 2]}
    top: red 5
    steps:
      - p1 play red skip
      - expect: {turn: p2}

  - name: A wild doubles the hand
    hands: {p1: [red 1], p2: [wild, blue 1], p3: [green 2]}
    top: red 5
    steps:
      - p1 play red 1
      - expect: {scores: {p1: 104}}
