about: After a 6, everyone races to slap the pile.
requires: 6
rules:
  slap-six:
    about: After a 6 that is not a last card, everyone races to slap. The last one left draws 2.
    after: play
    when: card is a 6 and card is not their last card
    do: |
      let slow = players
      while count(slow) > 1
        let quick = slow race to slap asking "Slap the pile!"
        say "{quick} slaps"
        slow = slow where it != quick
      first(slow) takes 2 for penalty

tests:
  - name: With two players the first slap settles it, and the call comes after
    hands: {p1: [red 6, green 1], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red 6
      - p2 cannot catch p1
      - p1 slap
      - expect: {turn: p2, sizes: {p1: 1, p2: 4}}
      - p1 uno

  - name: A last 6 just wins
    hands: {p1: [red 6], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red 6
      - expect: {round_winner: p1, scores: {p1: 3}}

  - name: A player who is out does not race
    use: [play-to-last]
    hands: {p1: [red 1], p2: [red 6, blue 1, blue 2], p3: [yellow 1, yellow 2]}
    top: red 5
    steps:
      - p1 play red 1
      - p2 play red 6
      - p1 cannot slap
      - p3 slap
      - expect: {turn: p3, sizes: {p2: 4}}
