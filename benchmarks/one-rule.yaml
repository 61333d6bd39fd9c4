extends: classic
rules:
  share-out:
    about: A wild scores more from a hand with more wilds in it.
    after: play
    when: card is wild
    do: player scores 12 / (4 - count(player.hand where it is wild))
