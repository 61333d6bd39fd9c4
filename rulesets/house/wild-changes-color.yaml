about: A wild must change the colour.
rules:
  wild-changes-color:
    about: A wild may not name the colour in force.
    forbid: name_color
    when: choice == color
