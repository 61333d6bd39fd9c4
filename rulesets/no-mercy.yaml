name: No Mercy
about: >
  A deck of 168 in which draw cards stack upwards, you draw until you can play, 7s and 0s move hands,
  and 25 cards put you out of the round. The counts come from a fan's list.
extends: classic
use: [number-start, draw-until-playable, forced-play, seven-zero, mercy,
      discard-all-card, skip-everyone-card]
drop: [wild, wild4, stack-draw-two, wild-start-redraw]
requires: mercy
set: {draw_ends_catch: true, target: 1000}

settings:
  max_players:
    {change: true, default: 6, about: The most players. Six is this project's own choice.}
  any_color_stacks:
    about: >
      Whether a draw card of any colour may answer a debt. That it may is this project's own choice.
    default: true
  draw_by_choice:
    about: Whether a player who can play may draw. That they may not is this project's own choice.
    default: false
  draws_stop_at_limit:
    about: >
      Whether a debt, or any other draw, stops at the card that puts its taker out. That it does is
      this project's own choice.
    default: true
  knockout_bonus: {default: 250, min: 0, about: What each player who was knocked out is worth.}

attributes:
  draws: {default: 0, about: How many cards it adds to a debt.}

variables:
  overloaded: {type: truth, per: seat, about: Whether a player left the round with too many cards.}

cards:
  0: {change: true, per_color: 2}
  skip: {change: true, per_color: 3}
  reverse: {change: true, per_color: 3}
  draw2: {change: true, per_color: 3, attributes: {draws: 2}}
  discard_all: {change: true, per_color: 3, points: 20}
  skip_all: {change: true, per_color: 2, points: 20}
  draw4:
    {title: Draw Four, icon: +4, per_color: 2, points: 20, effect: next owes 4, aliases: [+4, d4],
     attributes: {draws: 4}, about: The next player owes 4 cards.}
  wild6:
    {title: Wild Draw Six, icon: +6, wilds: 4, points: 50, effect: next owes 6,
     aliases: [+6, w6, wild +6, wild draw 6], attributes: {draws: 6},
     about: "Its player names any colour, and the next player owes 6 cards."}
  wild10:
    {title: Wild Draw Ten, icon: +10, wilds: 4, points: 50, effect: next owes 10,
     aliases: [+10, w10, wild +10, wild draw 10], attributes: {draws: 10},
     about: "Its player names any colour, and the next player owes 10 cards."}
  wild_reverse4:
    title: Wild Reverse Draw Four
    about: >
      Its player names any colour, play changes direction, and the player who is now next owes 4 cards.
      With two players, that is its own player.
    icon: ⇄+4
    aliases: [wr4, wild reverse]
    wilds: 8
    points: 50
    attributes: {draws: 4}
    # With two players, the verb `reverse` would skip the opponent only when no debt is answered.
    effect: |
      if count(players) > 2
        reverse
      else
        clockwise = not clockwise
        player goes next
      next owes 4
  roulette:
    title: Wild Colour Roulette
    about: >
      The next player names the colour, draws until it appears (wilds do not count) and loses the turn.
      It does not stack.
    icon: "?"
    aliases: [wild roulette, wild color roulette]
    wilds: 8
    points: 50
    effect: |
      if not opening
        announce "Roulette! {next} names a colour, and draws until it appears"
        next names a color
      next takes until color
      skip next

rules:
  stack-upwards:
    about: A draw card may answer a debt if it draws at least as many as the debt's card.
    allow: answer
    when: card.draws > 0 and card.draws >= debt.card.draws and (any_color_stacks or card matches)
  no-draw-by-choice:
    about: A player with a playable card may not draw.
    forbid: draw
    when: not draw_by_choice and player has a play
  victim-names-roulette:
    about: The player of a Roulette does not name its colour.
    forbid: ask_color
    when: card is roulette
  draws-stop-at-limit:
    about: A player stops drawing at the card that puts them out.
    forbid: receive
    when: draws_stop_at_limit and count(player.hand) >= mercy_limit
  note-knockout:
    about: A player who leaves the round with cards in hand has been knocked out.
    before: drop_out
    when: count(player.hand) > 0
    do: player.overloaded = true
  knockout-bonus:
    about: >
      A player who was knocked out counts as a hand of knockout_bonus points, which the winner
      scores.
    adjust: hand_points
    when: player.overloaded
    add: knockout_bonus

tests:
  - name: A draw ends the chance to catch
    hands: {p1: [red 2, red 4], p2: [blue 5, blue 6], p3: [green 5, green 6]}
    top: red 3
    draw: [red 6]
    steps: [p1 play red 2, p2 draw, p3 cannot catch p1]

  - name: A last card's debt can knock a player out, for the bonus
    set: {mercy_limit: 5}
    hands: {p1: [wild10], p2: [blue 1, blue 2], p3: [green 2]}
    top: red 5
    steps:
      - p1 play wild10
      - expect: {round_winner: p1, out: [p2], scores: {p1: 252}}

  - name: Draw cards stack upwards in any colour, and Roulette does not
    hands:
      p1: [red draw2, wild10, wild_reverse4, red 1]
      p2: [blue draw4, roulette, blue 1]
      p3: [wild6, green draw2, green 1]
    top: red 3
    steps:
      - p1 play red draw2
      - p2 cannot play roulette
      - p2 play blue draw4
      - p3 cannot play green draw2
      - p3 play wild6
      - p3 choose green
      - p1 cannot play wild_reverse4
      - p1 play wild10
      - p1 choose red
      - expect: {turn: p2, owed: 22}

  - name: Without any_color_stacks an answer must match too
    set: {any_color_stacks: false}
    hands: {p1: [red draw2, red 1, red 2], p2: [blue draw4, red draw4, blue 1]}
    top: red 3
    steps:
      - p1 play red draw2
      - p2 cannot play blue draw4
      - p2 play red draw4

  - name: Nobody draws by choice, and a draw goes on to a card that must be played
    hands: &plain {p1: [red 1, blue 2, blue 4], p2: [green 5, green 6]}
    top: red 3
    draw: [yellow 2, yellow 4, red 9]
    steps:
      - p1 cannot draw
      - p1 play red 1
      - p2 draw
      - p2 cannot pass
      - p2 play red 9

  - name: With draw_by_choice they may
    set: {draw_by_choice: true}
    hands: *plain
    top: red 3
    steps:
      - p1 draw

  - name: Wild Reverse Draw Four hits the player who is now next
    hands: {p1: [wild_reverse4, red 1, red 2], p2: [blue 1, blue 2], p3: [green 1, green 2]}
    top: red 3
    steps:
      - p1 play wild_reverse4
      - p1 choose red
      - expect: {direction: counterclockwise, turn: p3, owed: 4}

  - name: With two players it hits its own player, who may stack
    hands: {p1: [wild_reverse4, wild6, red 1, red 2], p2: [wild10, blue 1, blue 2]}
    top: red 3
    steps:
      - p1 play wild_reverse4
      - p1 choose red
      - expect: {turn: p1, owed: 4}
      - p1 play wild6
      - p1 choose red
      - expect: {turn: p2, owed: 10}

  - name: As a last card of two players it just wins
    hands: {p1: [wild_reverse4], p2: [blue 1, blue 2]}
    top: red 3
    steps:
      - p1 play wild_reverse4
      - expect: {round_winner: p1, sizes: {p1: 0}, scores: {p1: 3}}

  - name: On Roulette the next player names the colour, draws to it and loses the turn
    hands: {p1: [roulette, red 1, red 2], p2: [blue 1, blue 2], p3: [green 1, green 2]}
    top: red 3
    draw: [red 4, wild6, green 4]
    steps:
      - p1 play roulette
      - p2 choose green
      - expect: {turn: p3, color: green, sizes: {p2: 5}}

  - name: Discard All and Skip Everyone are in the deck
    hands: {p1: [red skip_all, red discard_all, red 1, blue 1, blue 2], p2: [green 1], p3: [green 2]}
    top: red 3
    steps:
      - p1 play red skip_all
      - p1 play red discard_all
      - expect: {turn: p2, hands: {p1: [blue 1, blue 2]}}

  - name: A debt stops at the limit, and the winner scores 250 for the knockout
    set: {mercy_limit: 5}
    hands: &knockout {p1: [wild10, red 1], p2: [blue 1, blue 2, blue 3], p3: [red 2, green 8, green 9]}
    top: red 3
    draw: [yellow 1, yellow 2, yellow 3]
    rest: none
    steps:
      - p1 play wild10
      - p1 choose red
      - p2 draw
      - expect: {out: [p2], draw_size: 1, turn: p3}
      - p3 play red 2
      - p1 play red 1
      - expect: {scores: {p1: 267}, winners: []}

  - name: Under lowest-total the 250 go against the player who was knocked out
    use: [lowest-total]
    set: {mercy_limit: 5}
    hands: *knockout
    top: red 3
    steps:
      - p1 play wild10
      - p1 choose red
      - p2 draw
      - p3 play red 2
      - p1 play red 1
      - expect: {scores: {p1: 0, p2: 250, p3: 17}}

  - name: A round starts on a number, and 1000 wins
    hands: {p1: [red 1], p2: [blue 9]}
    draw: [roulette, red skip, red 3]
    scores: {p1: 991}
    steps:
      - p1 play red 1
      - expect: {winners: [p1]}
