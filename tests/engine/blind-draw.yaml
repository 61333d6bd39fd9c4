name: Blind draw
extends: classic
zones:
  hand: {change: true, seen_by: nobody}
rules:
  blind-draw:
    about: Players see the cards that they were dealt, but not those that they draw.
    before: open_round
    do: for other in players do reveal other.hand to other
