about: A matching Reverse sends a debt back.
requires: reverse
rules:
  reverse-returns-debt:
    about: A Reverse that matches may answer a debt. The player who is now next owes it.
    allow: answer
    when: card is reverse and card matches
