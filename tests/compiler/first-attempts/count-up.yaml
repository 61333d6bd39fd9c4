extends: classic
rules:
  count-up:
    about: You may play the next number up in any colour.
    allow: match
    when: the card is one higher than the top card
tests:
  - name: 6 on 5
    hands:
      p1: [blue 6, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play blue 6
      - expect: {top: blue 6}
  - name: 4 on 5
    hands:
      p1: [blue 4, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 cannot play blue 4
