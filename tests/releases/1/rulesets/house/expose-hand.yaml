about: Play a 1, and an opponent's cards stay face up, even if that hand changes owner.
requires: 1
rules:
  expose-hand:
    about: The player of a 1 chooses an opponent, whose present cards stay face up.
    after: play
    when: card is 1 and count(player.hand) > 0
    do: |
      let other = player chooses from opponents asking "Whose cards go face up?"
      reveal other.hand to seats
      say "{other} lays {other.hand} face up"

tests:
  - name: The present cards stay face up, and later ones are private
    hands: {p1: [red 1, green 1, green 2], p2: [blue 2, blue 3], p3: [yellow 2, yellow 3]}
    top: red 5
    draw: [yellow 9]
    steps:
      - p1 play red 1
      - p1 cannot choose p1
      - p1 choose p2
      - p2 draw
      - expect: {sees: {p3: {p2.hand: [blue 2, blue 3], p1.hand: []}}}

  - name: They stay face up in another hand
    use: [seven-swap]
    hands: {p1: [red 1, green 1, green 2], p2: [red 7, blue 3, blue 4]}
    top: red 5
    steps:
      - p1 play red 1
      - p2 play red 7
      - expect: {sees: {p2: {p1.hand: [blue 3, blue 4]}, p1: {p2.hand: []}}}

  - name: A last 1 just wins
    hands: {p1: [red 1], p2: [blue 2, blue 3], p3: [yellow 2, yellow 3]}
    top: red 5
    steps:
      - p1 play red 1
      - expect: {round_winner: p1}
