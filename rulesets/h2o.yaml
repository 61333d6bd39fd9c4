name: H2O
about: >
  The waterproof deck, with its Downpour cards. The first to win three rounds wins. How many there are
  of each card, and their points, are this project's own choice.
extends: classic
use: [rounds-won]
cards:
  wild: {change: true, wilds: 2}
  wild4: {change: true, wilds: 2}
  downpour1:
    title: Downpour One
    about: Its player names any colour, and every other player draws 1. Nobody loses a turn.
    icon: ☂1
    aliases: [dp1, wild downpour 1]
    wilds: 2
    points: 20
    effect: for other in opponents do other takes 1
  downpour2:
    title: Downpour Two
    about: Its player names any colour, and every other player draws 2. Nobody loses a turn.
    icon: ☂2
    aliases: [dp2, wild downpour 2]
    wilds: 2
    points: 20
    effect: for other in opponents do other takes 2
