about: A matching Skip passes a debt on, unchanged.
requires: skip
rules:
  skip-answers-debt:
    about: A Skip that matches may answer a debt. The next player owes it, unchanged.
    allow: answer
    when: card is skip and card matches
  answer-skips-nobody:
    about: A Skip that answers a debt skips nobody.
    instead: effect
    when: card is skip and answering
