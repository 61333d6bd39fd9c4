name: Classic
about: The traditional game, as it is played at home. These are not Mattel's rules.
extends: base
colors: [red, yellow, green, blue]
symbols: {red: ▲, yellow: ★, green: ■, blue: ●}
use: [stack-draw-two, wild-start-redraw, winner-takes-all, reverse-skips-for-two,
      uno-call, wrong-card-penalty, advice-penalty]
cards:
  0: {per_color: 1}
  1..9: {per_color: 2}
  skip: {per_color: 2, points: 20, effect: skip next,
         title: Skip, icon: ⊘, aliases: s, about: The next player loses their turn.}
  reverse: {per_color: 2, points: 20, effect: reverse,
            title: Reverse, icon: ⇄, aliases: [r, rev], about: Play changes direction.}
  draw2: {per_color: 2, points: 20, effect: next owes 2,
          title: Draw Two, icon: +2, aliases: [+2, d2], about: The next player owes 2 cards.}
  wild: {wilds: 4, points: 50,
         title: Wild, icon: W, aliases: w, about: Its player names any colour.}
  wild4: {wilds: 4, points: 50, effect: next owes 4,
          title: Wild Draw Four, icon: +4,
          aliases: [+4, w4, wild +4, w+4, draw4, draw four, wild draw 4],
          about: "Its player names any colour, and the next player owes 4 cards."}
