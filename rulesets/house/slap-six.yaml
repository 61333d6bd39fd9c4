about: After a 6, everyone races to slap the pile.
requires: 6
rules:
  slap-six:
    about: After a 6 that is not a last card, everyone races to slap. The last one left draws 2.
    after: play
    when: card is 6 and count(player.hand) > 0
    do: |
      let slow = players
      while count(slow) > 1
        let quick = slow race to slap asking "Slap the pile!"
        say "{quick} slaps"
        slow = slow where it != quick
      first(slow) takes 2 for penalty
