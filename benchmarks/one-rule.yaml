extends: classic
rules:
  share-out:
    about: A wild scores more from a hand with more wilds in it.
    after: play
    when: card is a wild
    do: player scores 12 / (8 - count(player.hand where it is a wild))
