extends: classic
cards:
  nuke:
    title: Nuke
    about: Everyone but you draws three and you go again.
    per_color: 1
    points: 30
    effect: others.draw(3); player goes again
tests:
  - name: Nuke
    hands:
      p1: [red nuke, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    draw: [yellow 4, green 4, yellow 6, green 6, yellow 7, green 9]
    steps:
      - p1 play red nuke
      - expect: {turn: p1, sizes: {p1: 2, p2: 6, p3: 6}}
  - name: Wrong colour
    hands:
      p1: [blue nuke, blue 1, blue 2]
      p2: [green 8, yellow 9, green 2]
      p3: [yellow 1, yellow 2, green 7]
    top: red 5
    steps:
      - p1 cannot play blue nuke
