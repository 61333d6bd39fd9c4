about: A wild must change the colour.
rules:
  wild-changes-color:
    about: A wild may not name the colour in force.
    forbid: name_color
    when: choice == color

tests:
  - name: The colour in force cannot be named
    hands: {p1: [wild4, red 1, red 2], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play wild4
      - p1 cannot choose red
      - p1 choose blue

  - name: A wild start card may name any colour
    hands: {p1: [red 1, red 2], p2: [blue 1, blue 2]}
    draw: [wild]
    steps:
      - p1 choose red
      - p1 play red 1
