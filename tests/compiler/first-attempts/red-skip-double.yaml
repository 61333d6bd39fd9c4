extends: classic
rules:
  red-skip-double:
    about: A red Skip skips two people.
    after: play
    when: the card is a red skip
    do: skip one more player
tests:
  - name: Two skipped
    hands:
      p1: [red skip, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
      p4: [blue 7, blue 8]
    top: red 5
    steps:
      - p1 play red skip
      - expect: {turn: p4}
  - name: Blue skips one
    hands:
      p1: [blue skip, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
      p4: [blue 7, blue 8]
    top: blue 5
    steps:
      - p1 play blue skip
      - expect: {turn: p3}
