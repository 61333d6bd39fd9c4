extends: classic
rules:
  no-reverse-back:
    about: You cannot reverse a Reverse.
    forbid: play
    when: a reverse is played on top of another reverse
tests:
  - name: Reverse on Reverse
    hands:
      p1: [blue reverse, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red reverse
    steps:
      - p1 cannot play blue reverse
  - name: Reverse on a number
    hands:
      p1: [red reverse, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 play red reverse
      - expect: {turn: p3}
