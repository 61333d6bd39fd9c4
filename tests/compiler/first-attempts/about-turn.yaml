extends: classic
rules:
  about-turn:
    about: A 2 changes the direction of play.
    after: play
    when: somebody plays a two
    do: play changes direction
tests:
  - name: A 2 that is played turns play round, and one that is held does not
    hands: {p1: [red 1, blue 1, blue 3], p2: [red 2, green 9, green 8], p3: [yellow 2]}
    top: red 6
    steps: [p1 play red 1, expect: {turn: p2}, p2 play red 2, expect: {turn: p1}]
