about: >
  A round goes on until one player is left holding cards. The first one out is its winner. While it
  goes on, a last wild names a colour and a last draw card may be answered.
rules:
  play-to-last:
    about: A player with no cards leaves the round, which goes on. The first one out wins it.
    instead: go_out
    do: |
      announce "{player} has no cards left"
      if round_winner is none then round_winner = player
      player drops out
  last-wild-names-color:
    about: A last wild names a colour if the round goes on.
    allow: ask_color
    when: count(players) > 2

tests:
  - name: The first one out scores the last hand
    hands: {p1: [red 1], p2: [red 2, red 4], p3: [red 3, blue 9]}
    top: red 5
    steps:
      - p1 play red 1
      - expect: {turn: p2, out: [p1], scores: {p1: 0}}
      - p2 play red 2
      - p3 play red 3
      - p2 play red 4
      - expect: {round_winner: p1, scores: {p1: 9, p2: 0}}

  - name: A last wild names a colour only if the round goes on
    hands: {p1: [wild], p2: [wild], p3: [blue 3, blue 9]}
    top: red 5
    steps:
      - p1 play wild
      - p1 choose blue
      - p2 play wild
      - expect: {round_winner: p1, scores: {p1: 12}}

  - name: A last Draw Two may be answered while the round goes on
    hands: {p1: [red draw2], p2: [blue draw2, blue 1, blue 2], p3: [yellow 1, yellow 2]}
    top: red 5
    steps:
      - p1 play red draw2
      - p2 play blue draw2
      - expect: {turn: p3, owed: 4}

  - name: A last Reverse turns play round, and skips nobody
    hands: {p1: [red reverse], p2: [blue 1, blue 2], p3: [yellow 1, yellow 2]}
    top: red 5
    steps:
      - p1 play red reverse
      - expect: {turn: p3}

  - name: A last 7 swaps nothing
    use: [seven-swap]
    hands: {p1: [red 7], p2: [blue 1, blue 2], p3: [yellow 1, yellow 2]}
    top: red 5
    steps:
      - p1 play red 7
      - expect: {turn: p2, out: [p1]}
