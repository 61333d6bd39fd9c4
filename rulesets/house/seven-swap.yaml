about: Play a 7 and trade hands with anyone.
requires: 7
rules:
  seven-swap:
    about: The player of a 7 exchanges hands with a chosen opponent. A last 7 just wins.
    after: play
    when: card is 7 and count(player.hand) > 0
    do: |
      let other = player chooses from opponents asking "Swap hands with whom?"
      swap player.hand with other.hand
