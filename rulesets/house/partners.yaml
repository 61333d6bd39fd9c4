about: Two teams, seated alternately. Partners share each score, in every scoring mode.
rules:
  partners:
    about: Every second seat is on one team. One player going out wins the round for the team.
    allow: teammate
    when: other is not none and player.number % 2 == other.number % 2
  even-teams:
    about: Partners need an even table of four or more.
    forbid: seating
    when: count(seats) < 4 or count(seats) % 2 == 1
