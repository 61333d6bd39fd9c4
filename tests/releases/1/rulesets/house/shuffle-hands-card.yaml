about: Adds a wild that deals all hands out again. As a start card it is a plain wild.
zones:
  pool: {about: The hands while they are shuffled together.}
cards:
  shuffle_hands:
    title: Shuffle Hands
    about: Name the colour. All hands are shuffled together and dealt out, from the next player.
    icon: ↻
    wilds: 1
    points: 40
    effect: |
      if not opening
        for other in players do deal count(other.hand) from other.hand to pool
        shuffle pool
        while any(pool)
          for other in opponents + player do deal 1 from pool to other.hand
        say "All hands are shuffled together and dealt out again"
rules:
  last-shuffle-names-color:
    about: Shuffle Hands names a colour as a last card too, since the round may go on.
    allow: ask_color
    when: card is shuffle_hands

tests:
  - name: The deal starts with the next player
    hands:
      p1: [shuffle_hands, red 1]
      p2: [blue 1]
      p3: [yellow 1, yellow 2, yellow 3, yellow 4, yellow 5]
    top: red 5
    steps:
      - p1 play shuffle_hands
      - p1 choose green
      - expect: {turn: p2, color: green, sizes: {p1: 2, p2: 3, p3: 2}}

  - name: As a last card it does not win
    hands: {p1: [shuffle_hands], p2: [blue 1, blue 2, blue 3]}
    top: red 5
    steps:
      - p1 play shuffle_hands
      - p1 choose green
      - expect: {round_winner: none, sizes: {p1: 1, p2: 2}}
      - p2 catch p1

  - name: It wins if the deal leaves its player with none
    hands: {p1: [shuffle_hands], p2: [blue 1], p3: [yellow 2]}
    top: red 5
    steps:
      - p1 play shuffle_hands
      - p1 choose green
      - expect: {round_winner: p1, scores: {p1: 3}}

  - name: As a start card it is a plain wild
    hands: {p1: [red 1], p2: [blue 1, blue 2, blue 3]}
    draw: [shuffle_hands]
    steps:
      - p1 choose red
      - expect: {turn: p1, hands: {p1: [red 1]}}
