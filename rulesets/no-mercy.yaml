name: No Mercy
about: >
  A deck of 168 in which draw cards stack upwards, you draw until you can play, 7s and 0s move hands,
  and 25 cards put you out of the round. The counts come from a fan's list.
extends: classic
use: [number-start, draw-until-playable, forced-play, seven-zero, mercy,
      discard-all-card, skip-everyone-card]
drop: [wild, wild4, stack-draw-two, wild-start-redraw]
requires: mercy
set: {target: 1000}

settings:
  max_players:
    {change: true, default: 6, about: The most players. Six is this project's own choice.}
  any_color_stacks:
    about: Whether a draw card of any colour may answer a debt. That it may is this project's own choice.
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
  knocked_out: {type: truth, per: seat, about: Whether a player left the round with too many cards.}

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
      next searches for color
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
    when: any(player.hand)
    do: player.knocked_out = true
  knockout-bonus:
    about: A player who was knocked out counts as a hand of knockout_bonus points.
    adjust: hand_points
    when: player.knocked_out
    add: knockout_bonus
