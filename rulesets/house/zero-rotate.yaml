about: On a 0, all hands move one seat in the direction of play.
requires: 0
rules:
  zero-rotate:
    about: On a 0, all hands move one seat in the direction of play. A last 0 just wins.
    after: play
    when: card is 0 and count(player.hand) > 0
    do: hands move clockwise
