extends: classic
rules:
  leader-handicap:
    about: At the start of a round anyone with over 100 points takes two more cards.
    after: deal
    do: anyone with more than 100 points takes 2 extra cards
tests:
  - name: The leader has nine
    deal: {players: 3, before: {round: 1, dealer: p3, p3.score: 150}}
    steps:
      - expect: {sizes: {p3: 9}}
  - name: Nobody is that far ahead
    deal: {players: 3, before: {round: 1, dealer: p3, p3.score: 50}}
    steps:
      - expect: {sizes: {p3: 7}}
