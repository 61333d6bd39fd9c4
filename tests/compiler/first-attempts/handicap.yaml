extends: classic
rules:
  handicap:
    about: The points leader starts each round with two extra cards.
    after: deal
    do: the player with the most points takes 2 extra cards
tests:
  - name: The leader has nine
    deal: {players: 3, before: {round: 1, dealer: p3, p1.score: 5, p2.score: 40, p3.score: 5}}
    steps: [expect: {sizes: {p1: 7, p2: 9, p3: 7}}]
  - name: Nobody leads in the first round
    deal: {players: 3}
    steps: [expect: {sizes: {p1: 7, p2: 7, p3: 7}}]
