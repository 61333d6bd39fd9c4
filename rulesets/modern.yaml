name: Modern
about: >
  The official rules with today's deck of 112, which adds Shuffle Hands and three wilds to write on.
  The 40 points of Shuffle Hands are this project's own choice.
extends: official
use: [shuffle-hands-card]
cards:
  custom:
    title: Custom Wild
    about: A plain wild, until your own file gives it an effect.
    icon: ✎
    aliases: [c, blank]
    wilds: 3
    points: 40
