about: Play a 1, and an opponent's cards stay face up, even if that hand changes owner.
requires: 1
rules:
  expose-hand:
    about: The player of a 1 chooses an opponent, whose present cards stay face up.
    after: play
    when: card is 1 and count(player.hand) > 0
    do: |
      let other = player chooses from opponents asking "Whose cards go face up?"
      reveal other.hand to seats
      say "{other} lays {other.hand} face up"
