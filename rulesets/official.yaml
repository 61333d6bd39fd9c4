name: Official
about: >
  The rules of Mattel's 1993 sheet. Nothing stacks, a Wild Draw Four can be challenged, and advice
  costs 4 cards. Its lowest-total game runs to 500, which needs `--set target=500`.
extends: classic
use: [challenge-draw-four]
drop: [stack-draw-two, wrong-card-penalty]
set: {advice_penalty: 4}
rules:
  draw-ends-catch:
    about: A draw, like a play, ends the chance to catch a missed UNO.
    before: [draw, pay]
    do: seats.uno_due = false
