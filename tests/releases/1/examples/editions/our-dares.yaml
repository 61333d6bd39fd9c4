name: Our dares
about: Dare, with the family's own list. A list of fewer than 16 goes round again.
extends: dare
set:
  dare_list: own
  own_dares:
    - Do your best impression of the dog.
    - Name everyone who came to your last birthday.
    - Sing the first line of the car song.
    - Say good night in three languages.

tests:
  - name: Dare 6 is the second of our four
    hands: {p1: [green dare 6, red 1, red 2], p2: [blue 1, blue 2]}
    top: green 3
    steps:
      - p1 play green dare 6
      - expect: {told: {p2: your last birthday}}
