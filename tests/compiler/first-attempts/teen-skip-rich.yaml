extends: classic
rules:
  teen-skip-rich:
    about: A Reverse also costs you a card if you hold a Skip.
    after: play
    when: card.type == "reverse" and "skip" in player.hand
    do: draw(player, 1)
tests:
  - name: Holds a Skip
    hands:
      p1: [red reverse, blue skip, blue 1]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red reverse
      - expect: {sizes: {p1: 3}}
  - name: No Skip
    hands:
      p1: [red reverse, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red reverse
      - expect: {sizes: {p1: 2}}
