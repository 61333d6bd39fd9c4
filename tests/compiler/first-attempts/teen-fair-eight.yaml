extends: classic
rules:
  teen-fair-eight:
    about: On an 8, whoever of you and the next player has fewer cards draws; you on a tie.
    after: play
    when: card is 8
    do: if length of next hand < length of player hand then next takes 1 else player takes 1
tests:
  - name: Next has fewer
    hands:
      p1: [red 8, blue 1, blue 2, blue 3, blue 4]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 8
      - expect: {sizes: {p1: 4, p2: 4}}
  - name: Not on a 7
    hands:
      p1: [red 7, blue 1, blue 2, blue 3, blue 4]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red 7
      - expect: {sizes: {p1: 4, p2: 3}}
