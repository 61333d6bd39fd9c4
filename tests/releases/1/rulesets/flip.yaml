name: Flip
about: >
  Every card has a light side and a harsher dark side, and a Flip turns the whole game over. You see
  one side of your own cards, and the other side of everyone else's.
extends: classic
use: [challenge-draw-four]
drop: [0, draw2, wild4, stack-draw-two]
conflicts:
  - discard-all-card  # its coloured cards have no second side
  - skip-everyone-card  # the dark side has its own
colors: [red, yellow, green, blue, pink, teal, orange, purple]
symbols: {pink: ♥, teal: ◆, orange: ▼, purple: ✚}
set: {start_redraw: [wild2], challengeable: [wild2, wild_color]}

settings:
  draw_pile_turns_whole:
    about: >
      Whether a Flip turns the draw pile over as a block, and not card by card. That it does is this
      project's own choice.
    default: true
  wrong_challenger_loses_turn:
    about: Whether a wrong challenger loses the turn. That they do is this project's own choice.
    default: true
  last_flip_flips:
    about: Whether a last Flip flips before the scoring. That it does is this project's own choice.
    default: true
  last_wild_color_asks:
    about: >
      Whether a last Wild Draw Colour still names its colour; if not, the colour in force is drawn to.
      That it does is this project's own choice.
    default: true
  color_draw_reshuffles:
    about: >
      Whether drawing to a colour goes on until both piles are empty, and not just the draw pile. That
      it does is this project's own choice.
    default: true

words:
  payment: [until_color]
  side: [light, dark]

zones:
  hand:
    {change: true, backs_seen_by: others,
     about: You see the side in play of your own cards. Everyone else sees their other side.}
  draw_pile:
    {change: true, backs_seen_by: top, about: Everyone sees the other side of its top card.}

variables:
  side: {type: side, start: light, seen_by: everyone, label: Side, about: The side in play.}
  sought:
    {type: color, seen_by: everyone, label: Draw until, about: The colour that ends the open debt.}
  flipping: {type: truth, lasts: turn, about: Whether a Flip was played in this turn.}
  challenge_lost: {type: truth, lasts: turn, about: Whether this turn's player challenged wrongly.}

cards:
  1..9: {change: true, per_color: 0}
  skip: {change: true, per_color: 0, about: Light side. The next player loses their turn.}
  reverse: {change: true, per_color: 0}
  wild: {change: true, wilds: 0, points: 40}
  draw1:
    {title: Draw One, icon: +1, points: 10, effect: next owes 1, aliases: [+1, d1],
     about: Light side. The next player owes 1 card.}
  draw5:
    {title: Draw Five, icon: +5, points: 20, effect: next owes 5, aliases: [+5, d5],
     about: Dark side. The next player owes 5 cards.}
  skip_all:
    {title: Skip Everyone, icon: ⊘⊘, points: 30, effect: player goes next, aliases: sa,
     about: Dark side. Its player moves again.}
  flip:
    title: Flip
    about: >
      Every hand turns over, and so does each pile as a block. The back of the old bottom discard is then
      on top, and has no effect.
    icon: ⇅
    aliases: f
    points: 20
    effect: |
      if opening then next flips the table
      else flipping = true
  wild2:
    title: Wild Draw Two
    about: Light side. Its player names a colour. The next player owes 2 cards, or may challenge it.
    icon: +2
    aliases: [+2, w2, wild +2, w+2, wild draw 2]
    wilds: 0
    points: 50
    effect: next owes 2
  wild_color:
    title: Wild Draw Colour
    about: >
      Dark side. Its player names a colour. The next player draws until it appears (wilds do not
      count) and loses the turn, or may challenge it.
    icon: +?
    aliases: [wc, wild colour, wild draw color]
    wilds: 0
    points: 60
    effect: sought = color; next owes 1 as until_color

verbs:
  flip_table:
    about: Everything turns over. If a wild is then on top, that player names the colour.
    phrase: (player) flips the table
    do: |
      side = if side is light then dark else light
      invert discard
      if draw_pile_turns_whole then invert draw_pile
      turn discard + draw_pile + seats.hand over
      color = top.color
      announce "Flip! The {side} side is up, with {top} on top"
      if top.wild and top needs a color then player names a color

rules:
  flip-turns-table:
    about: A Flip turns the table over once it has been played, as a last card too.
    after: play
    stage: settled
    when: flipping and (last_flip_flips or count(player.hand) > 0)
    do: player flips the table
  flip-ends-turn:
    about: No card follows a Flip in the same turn.
    forbid: follow_up
    when: flipping
  colors-of-the-side:
    about: Only a colour of the side in play may be named.
    forbid: name_color
    when: (side is light) != (choice in [red, yellow, green, blue])
  last-wild-color-asks:
    about: A Wild Draw Colour names its colour as a last card too.
    allow: ask_color
    when: last_wild_color_asks and card is wild_color and side is dark and not flipping
  draw-to-color:
    about: >
      A debt to a colour is drawn until that colour appears. A wrong challenger then takes 2 more.
    instead: pay
    when: debt.paid_in is until_color
    do: |
      player takes until sought for debt
      if amount > 1 then player takes amount - 1 for debt
      clear the debt
  draw-to-color-stops:
    about: If color_draw_reshuffles is turned off, drawing to a colour stops with the draw pile.
    forbid: receive
    when: not color_draw_reshuffles and debt.paid_in is until_color and count(draw_pile) == 0
  color-is-owed:
    about: A debt to a colour is announced by its colour.
    instead: state_debt
    when: debt.paid_in is until_color
    do: say "{debt.seat} must draw until {sought} appears"
  color-is-paid:
    about: No colour is sought once the debt is gone.
    after: clear_debt
    do: sought = none
  note-wrong-challenge:
    about: Only a wrong challenger takes more than the debt.
    before: pay
    when: not wrong_challenger_loses_turn and amount > debt.amount
    do: challenge_lost = true
  wrong-challenger-plays-on:
    about: If wrong_challenger_loses_turn is turned off, a wrong challenger still has their turn.
    instead: end_turn
    when: challenge_lost
    do: challenge_lost = false

# Which back each card has comes from one player's record of one deck.
deck:
  - red 1 / pink 3
  - red 1 / purple 2
  - red 2 / orange reverse
  - red 2 / purple draw5
  - red 3 / pink 7
  - red 3 / wild_color
  - red 4 / orange flip
  - red 4 / purple draw5
  - red 5 / pink 2
  - red 5 / teal 5
  - red 6 / orange 9
  - red 6 / pink skip_all
  - red 7 / orange 1
  - red 7 / purple 5
  - red 8 / purple reverse
  - red 8 / teal 7
  - red 9 / purple 5
  - red 9 / teal reverse
  - red draw1 / pink 3
  - red draw1 / pink 4
  - red skip / orange draw5
  - red skip / wild
  - red reverse / purple 3
  - red reverse / teal 7
  - red flip / pink 8
  - red flip / purple 3
  - yellow 1 / pink skip_all
  - yellow 1 / wild
  - yellow 2 / teal 1
  - yellow 2 / teal 8
  - yellow 3 / pink draw5
  - yellow 3 / purple 1
  - yellow 4 / pink draw5
  - yellow 4 / purple flip
  - yellow 5 / purple 9
  - yellow 5 / teal 8
  - yellow 6 / orange skip_all
  - yellow 6 / wild_color
  - yellow 7 / orange 2
  - yellow 7 / purple 6
  - yellow 8 / orange 2
  - yellow 8 / pink 1
  - yellow 9 / purple 4
  - yellow 9 / teal 5
  - yellow draw1 / pink 1
  - yellow draw1 / purple 8
  - yellow skip / orange 3
  - yellow skip / teal flip
  - yellow reverse / teal flip
  - yellow reverse / wild
  - yellow flip / orange 8
  - yellow flip / pink 4
  - green 1 / orange 5
  - green 1 / orange flip
  - green 2 / teal draw5
  - green 2 / teal skip_all
  - green 3 / pink flip
  - green 3 / purple 2
  - green 4 / pink 8
  - green 4 / teal 9
  - green 5 / orange 7
  - green 5 / teal 4
  - green 6 / pink 5
  - green 6 / wild_color
  - green 7 / orange 6
  - green 7 / teal 2
  - green 8 / pink reverse
  - green 8 / teal 9
  - green 9 / orange draw5
  - green 9 / pink reverse
  - green draw1 / orange 6
  - green draw1 / teal 6
  - green skip / orange 9
  - green skip / purple 4
  - green reverse / orange 1
  - green reverse / pink 7
  - green flip / teal 3
  - green flip / wild_color
  - blue 1 / purple skip_all
  - blue 1 / purple skip_all
  - blue 2 / orange 8
  - blue 2 / pink 6
  - blue 3 / purple 8
  - blue 3 / teal 2
  - blue 4 / purple 1
  - blue 4 / teal draw5
  - blue 5 / orange reverse
  - blue 5 / pink 9
  - blue 6 / purple reverse
  - blue 6 / teal skip_all
  - blue 7 / orange 3
  - blue 7 / orange skip_all
  - blue 8 / teal 4
  - blue 8 / teal reverse
  - blue 9 / orange 5
  - blue 9 / purple flip
  - blue draw1 / pink 6
  - blue draw1 / teal 6
  - blue skip / pink 9
  - blue skip / teal 1
  - blue reverse / orange 4
  - blue reverse / wild
  - blue flip / purple 6
  - blue flip / purple 7
  - wild / pink 5
  - wild / pink flip
  - wild / purple 7
  - wild / teal 3
  - wild2 / orange 4
  - wild2 / orange 7
  - wild2 / pink 2
  - wild2 / purple 9

tests:
  - name: You see your own light faces, and the dark ones of the others and of the draw pile's top
    hands: {p1: [red 1 / pink 3, red 2 / orange reverse], p2: [blue 2 / orange 8, blue 3 / teal 2]}
    top: red 5
    draw: [green 5 / teal 4]
    steps:
      - expect:
          sees: {p1: {p1.hand: [red 1, red 2], p2.hand: [], draw_pile: []}}
          sees_backs: {p1: {p1.hand: [], p2.hand: [orange 8, teal 2], draw_pile: [teal 4]}}

  - name: A Flip turns over the hands and both piles, and the exposed card has no effect
    hands: &flipper
      p1: [red flip / pink 8, red 1 / pink 3, red 7 / orange 1]
      p2: [blue 2 / orange 8, blue 3 / teal 2]
    top: red 5 / teal 5
    discard: [red 2 / purple draw5]
    draw: [green 5 / teal 4, green 7 / orange 6]
    rest: none
    steps:
      - p1 play red flip
      - expect: {top: purple draw5, color: purple, owed: 0, turn: p2, variables: {side: dark}}
      - expect: {hands: {p1: [pink 3, orange 1]}, sees_backs: {p2: {p1.hand: [red 1, red 7]}}}
      - p2 draw
      - expect: {hands: {p2: [orange 8, teal 2, orange 6]}}

  - name: Without draw_pile_turns_whole its top card stays on top
    set: {draw_pile_turns_whole: false}
    hands: *flipper
    top: red 2 / purple draw5
    draw: [green 5 / teal 4]
    steps:
      - p1 play red flip
      - p2 draw
      - expect: {hands: {p2: [orange 8, teal 2, teal 4]}}

  - name: The player of a Flip names a dark colour for an exposed wild
    hands: *flipper
    top: red 3 / wild_color
    steps:
      - p1 play red flip
      - p1 cannot choose red
      - p1 choose teal
      - expect: {color: teal, owed: 0, turn: p2}

  - name: The back of a Flip and the card that it exposes set off no variant
    use: [seven-swap, same-rank-sets, jump-in]
    hands:
      p1: [blue flip / purple 7, red 1 / purple 2, red 7 / orange 1]
      p2: [green 7 / teal 2, blue 2 / orange 8]
      p3: [green 7 / orange 6, green 3 / purple 2]
    top: blue 3 / teal 2
    steps:
      - p1 play blue flip
      - expect: {turn: p2, top: teal 2, hands: {p1: [purple 2, orange 1]}}
      - p2 play teal 2

  - name: A dark Flip brings the light side back
    rules: &dark
      start-dark: {after: set_up, do: first(seats) flips the table}
    hands: {p1: [pink flip / green 3, pink 3 / red 1], p2: [orange 8 / blue 2, teal 2 / blue 3]}
    top: pink 2 / red 5
    steps:
      - p1 play pink flip
      - expect: {top: red 5, color: red, hands: {p1: [red 1]}, variables: {side: light}}

  - name: Draw One and Wild Draw Two are owed, and only a light colour is named
    hands: {p1: [red draw1, red 1, red 2], p2: [blue 2, blue 3], p3: [wild2, green 1, green 2]}
    top: red 5
    steps:
      - p1 play red draw1
      - p2 draw
      - p3 play wild2
      - p3 cannot choose pink
      - p3 choose green
      - p1 draw
      - expect: {turn: p2, sizes: {p1: 4, p2: 3}}

  - name: Skip Everyone gives another turn, and Draw Five is owed
    rules: *dark
    hands: {p1: [pink skip_all, pink draw5, pink 1, pink 3], p2: [teal 1, teal 2], p3: [teal 3, teal 4]}
    top: pink 2
    steps:
      - p1 play pink skip_all
      - p1 play pink draw5
      - p2 draw
      - expect: {turn: p3, sizes: {p2: 7}}

  - name: Wild Draw Colour draws to its colour, past a wild
    rules: *dark
    hands: &honest {p1: [wild_color, teal 5, teal 6], p2: [teal 1, teal 2], p3: [teal 3, teal 4]}
    top: pink 2
    draw: &to_orange [pink 1, wild, orange 1, pink 3, pink 4, orange 2]
    steps:
      - p1 play wild_color
      - p1 choose orange
      - expect: {told: {p2: until orange}, variables: {sought: orange}}
      - p2 draw
      - expect: {turn: p3, sizes: {p2: 5}, variables: {sought: none}}

  - name: A wrong challenger draws to the colour, takes 2 more and loses the turn
    rules: *dark
    hands: *honest
    top: pink 2
    draw: *to_orange
    steps:
      - p1 play wild_color
      - p1 choose orange
      - p2 challenge
      - expect: {turn: p3, sizes: {p1: 2, p2: 7}}

  - name: A bluffer draws to the colour instead
    rules: *dark
    hands: *honest
    top: teal 7
    draw: *to_orange
    steps:
      - p1 play wild_color
      - p1 choose orange
      - p2 challenge
      - expect: {turn: p2, sizes: {p1: 5, p2: 2}}

  - name: Without wrong_challenger_loses_turn the challenger of a Wild Draw Two takes 4 and plays on
    set: {wrong_challenger_loses_turn: false}
    hands: {p1: [wild2, green 1, green 2], p2: [blue 2, blue 3], p3: [blue 4, blue 5]}
    top: red 5
    steps:
      - p1 play wild2
      - p1 choose blue
      - p2 challenge
      - expect: {turn: p2, sizes: {p2: 6}}
      - p2 play blue 2
      - expect: {turn: p3}

  - name: Drawing to a colour stops when both piles are empty
    rules: *dark
    hands: *honest
    top: pink 2
    draw: [pink 1]
    rest: none
    steps:
      - p1 play wild_color
      - p1 choose orange
      - p2 draw
      - expect: {turn: p3, sizes: {p2: 4}}

  - name: Without color_draw_reshuffles it stops with the draw pile
    set: {color_draw_reshuffles: false}
    rules: *dark
    hands: *honest
    top: pink 2
    draw: [pink 1]
    rest: none
    steps:
      - p1 play wild_color
      - p1 choose orange
      - p2 draw
      - expect: {turn: p3, sizes: {p2: 3}}

  - name: A last Wild Draw Colour names its colour, and what is drawn is scored
    rules: *dark
    hands: {p1: [wild_color], p2: [teal 1, teal 2]}
    top: pink 2
    draw: *to_orange
    steps:
      - p1 play wild_color
      - p1 choose orange
      - expect: {round_winner: p1, scores: {p1: 45}}

  - name: A last Flip flips before the scoring
    hands: &last_flip {p1: [red flip], p2: [blue 2 / orange 8, blue 1 / purple skip_all]}
    top: red 3 / wild_color
    steps:
      - p1 play red flip
      - expect: {round_winner: p1, scores: {p1: 38}}

  - name: Without last_flip_flips the light side is scored
    set: {last_flip_flips: false}
    hands: *last_flip
    top: red 3
    steps:
      - p1 play red flip
      - expect: {scores: {p1: 3}}

  - name: A Wild Draw Two cannot start, and a Flip flips at once
    hands: {p1: [red 1 / pink 3, red 7 / orange 1], p2: [blue 2, blue 3]}
    draw: [wild2, green flip / wild_color]
    steps:
      - p1 choose pink
      - expect: {top: wild_color, turn: p1, owed: 0, hands: {p1: [pink 3, orange 1]}}
