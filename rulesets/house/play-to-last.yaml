about: A round goes on until one player is left holding cards. The first one out is its winner.
rules:
  play-to-last:
    about: A player with no cards leaves the round, which goes on. The first one out wins it.
    instead: go_out
    do: |
      announce "{player} has no cards left"
      if round_winner is none then round_winner = player
      player drops out
  last-wild-names-color:
    about: A last wild names a colour if the round goes on.
    allow: ask_color
    when: count(players) > 2
