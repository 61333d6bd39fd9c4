name: Base
about: The turn itself, with no cards. Every ruleset builds on this one.
extends: none

slots:
  scoring: How a round is scored, and who wins the match.

settings:
  hand_size: {default: 7, min: 1, about: The cards dealt to each player.}
  decks: {default: 1, min: 1, max: 20, about: The copies of the deck that are shuffled together.}
  min_players: {default: 2, about: The fewest players.}
  max_players: {default: 10, about: The most players.}
  show_symbols: {default: false, about: Whether screens mark each colour with its shape.}

words:
  phase: [fresh, after_draw, following_up]
  cause: [turn, debt, penalty, effect]
  payment: [cards]
  way: [next, left, right]

zones:
  hand: {per: seat, seen_by: owner, about: "A player's cards, the oldest first."}
  draw_pile: {about: The cards to draw from.}
  discard: {seen_by: everyone, about: The cards that have been played.}

variables:
  turn: {type: seat, about: Whose turn it is.}
  dealer: {type: seat, lasts: match, about: Who dealt this round.}
  clockwise: {type: truth, start: true, about: The direction of play.}
  color: {type: color, about: The colour in force.}
  round: {lasts: match, about: "The round, from 1."}
  score: {per: seat, lasts: match, about: A player's total.}
  out: {type: truth, per: seat, about: Whether a player has left this round.}
  won: {type: truth, per: seat, lasts: match, about: Whether a player has won the match.}
  lost: {type: truth, per: seat, lasts: match, about: Whether a player is named the loser.}
  round_winner: {type: seat, about: Who won this round; none if it is blocked.}
  opening: {type: truth, start: true, about: Whether the first turn has yet to begin.}
  ending: {type: truth, about: Whether the round has ended and is being scored.}
  phase: {type: phase, lasts: turn, start: fresh, seen_by: everyone, about: How far the turn has come.}
  drawn: {type: card, lasts: turn, about: "The card last drawn for this turn, if any."}
  answering: {type: truth, lasts: turn, about: Whether the card being played answers a debt.}
  debt.seat: {type: seat, about: Who owes the open debt; none if there is none.}
  debt.amount: {about: How much is owed.}
  debt.by: {type: seat, seen_by: everyone, about: Who last added to the debt; none for a start card.}
  debt.card: {type: card, seen_by: everyone, about: The last draw card played into the debt.}
  debt.paid_in: {type: payment, start: cards, seen_by: everyone, about: How the debt is paid.}
  drew_on:
    about: The colour in force when a player last drew for their turn.
    type: color
    per: seat
    seen_by: everyone
  # Names that start with _ are this file's own workings.
  _upcoming: {type: seat, lasts: turn}
  _skips: {per: seat}
  _emptied: {type: truth}
  _stuck: {type: truth, per: seat}

functions:
  top:
    about: The top card of the discard pile.
    value: last(discard)
  players:
    about: The seats that are still in the round, from p1.
    value: seats where not it.out
  opponents:
    about: The other players, in the direction of play.
    context: player
    value: around(player) where it != player and not it.out
  next:
    about: Who moves after this turn, unless they are skipped.
    value: if _upcoming is none or _upcoming.out then after(turn) else _upcoming
  previous:
    about: The player before this turn's, in the direction of play.
    value: before(turn)
  debt_due:
    about: Whether the player whose turn it is faces a debt.
    value: debt.seat == turn
  cards_dealt:
    about: How many cards a player is dealt.
    phrase: cards_dealt(player)
    value: hand_size
  nothing_to_draw:
    about: Whether the draw pile is empty and cannot be refilled.
    value: count(draw_pile) == 0 and count(discard) <= 1
  playable:
    about: The cards that a player could play now.
    phrase: playable(player)
    value: player.hand where player can play it
  can_move:
    about: Whether a player has a card that they could play now.
    phrase: (player) has a play
    value: any(player.hand where player can play it)
  spare:
    about: How many cards a player may shed.
    phrase: spare(player)
    value: count(player.hand)
  team:
    about: The seats that win and score with a player, the player included.
    phrase: team(player)
    value: seats where it sides with player
  hand_points:
    about: What the cards left in a player's hand are worth.
    phrase: hand_points(player)
    value: sum(player.hand.points)
  team_points:
    about: What the cards left in a team's hands are worth.
    phrase: team_points(player)
    value: sum(each(team(player), hand_points(it)))

gates:
  match:
    about: Whether a card goes on the top card.
    phrase: (card) matches
    context: player
  answer:
    about: Whether a card may be played on an open debt, which then passes on.
    phrase: (card) answers
    context: player
  follow_up:
    about: Whether a card may follow the one just played, in the same turn.
    phrase: (card) follows
    context: player
  out_of_turn:
    about: Whether a player may play a card when it is not their turn.
    phrase: (player) may cut ahead with (card)
  play_drawn:
    about: Whether a card that was just drawn may be played, if it fits.
    phrase: (player) may go on with (card)
    when: true
  receive:
    about: Whether a player who is taking cards takes one more.
    phrase: (player) may receive for (cause)
    when: true
  stop_taking:
    about: Whether a card stops a player who is drawing until a colour appears.
    phrase: (card) counts as (color wanted)
    when: card.color == wanted
  lose_turn:
    about: Whether taking a debt ends the debtor's turn.
    phrase: (player) loses the turn
    when: not debt_due
  ask_color:
    about: Whether the player of a wild names a colour.
    phrase: (card) needs a color
    context: player
    when: count(player.hand) > 0
  name_color:
    about: Whether a colour may be named.
    phrase: (player) may name (color choice)
    when: true
  start_card:
    about: Whether a card may start the discard pile. If not, it goes to the bottom.
    phrase: (card) may start
    when: true
  teammate:
    about: Whether two seats are on one side.
    phrase: (player) sides with (seat other)
    when: player == other
  seating:
    about: Whether this many players can play.
    when: true

actions:
  play:
    about: Play a card.
    takes: card
    out_of_turn: player may cut ahead with card
    stages: [laid, color, effect, settled, went_out, turn_end]
    usual_stage: effect
    do: |
      if player != turn
        say "{player} plays out of turn"
        if debt_due then debt.seat = player
        player begins a turn
      answering = debt_due
      player lays card
  take_debt:
    about: Take the cards that you owe.
    word: draw
    when: debt_due
    stages: [taken, turn_end]
    do: player pays debt.amount
  draw:
    about: Draw a card, once in a turn.
    when: not debt_due and phase is fresh
    stages: [taken, turn_end]
    do: player takes 1 for turn
  pass:
    about: End your turn after drawing a card that fits, or in place of a follow-up.
    when: phase is not fresh and not debt_due
    do: |
      say "{player} passes"
      end the turn

verbs:
  # Cards
  lay:
    about: A card goes from a hand to the top of the discard pile, with no effect yet.
    phrase: (player) lays (card) [for (cause = turn)]
    do: |
      move card from player.hand to discard
      if not card.wild then color = card.color
      seats._stuck = false
      if cause is turn then say "{player} plays {card}"
      else say "{player} discards {card}"
  bury:
    about: Cards go from a hand to the bottom of the discard pile, with no effect.
    phrase: (player) discards (cards)
    do: |
      move cards from player.hand under discard
      if any(cards) then say "{player} discards {cards}"
  effect:
    about: A card's own effect, as if that player had played it.
    phrase: (card) takes effect for (player)
    do: apply card for player
  shed:
    about: A player discards that many of those cards, one by one. The last one takes effect.
    phrase: (player) sheds (amount) of (cards)
    do: |
      repeat min(amount, spare(player)) times
        let rest = cards where it in player.hand
        let chosen = player chooses from rest asking "Discard which card? Your last goes on top"
        if chosen is none then stop
        player lays chosen for effect
      if top in cards then the top card counts for player
  shed_some:
    about: A player discards any of those cards, one by one. The last one takes effect.
    phrase: (player) may shed (cards)
    do: |
      repeat spare(player) times
        let rest = cards where it in player.hand
        let chosen = player may choose from rest asking "Discard which card? Your last goes on top"
        if chosen is none then stop
        player lays chosen for effect
      if top in cards then the top card counts for player
  shed_all:
    about: A player discards all of those cards, and picks the top one, which takes effect.
    phrase: (player) sheds all (cards)
    do: |
      let going = last(cards, spare(player))
      let chosen = player chooses from going asking "Which card goes on top?"
      if chosen is not none
        player discards going where it != chosen
        player lays chosen for effect
        the top card counts for player
  top_counts:
    about: A card that was shed names its colour and takes effect, unless the round is over.
    phrase: the top card counts for (player)
    do: |
      if not ending
        if top.wild and top needs a color then player names a color
        top takes effect for player
  choose_color:
    about: A player names the colour in force.
    phrase: (player) names a color
    do: |
      let choice = player chooses from colors where player may name it
      if choice is not none
        color = choice
        say "{player} names {color}"
  take:
    about: A player takes cards from the draw pile. What cannot be had is forgiven.
    phrase: (player) takes (amount) [for (cause = effect)]
    do: |
      let held = count(player.hand)
      if cause is turn then drawn = none
      repeat amount times
        if count(draw_pile) == 0 then refill the draw pile
        if count(draw_pile) == 0 or player.out or not player may receive for cause then stop
        deal 1 from draw_pile to player.hand
        if cause is turn then drawn = last(player.hand)
      say "{player} draws {last(player.hand, count(player.hand) - held)}"
  take_until:
    about: A player takes cards until one of that colour appears, or none is left.
    phrase: (player) takes until (color wanted) [for (cause = effect)]
    do: |
      let held = count(player.hand)
      while not nothing_to_draw and not player.out and player may receive for cause
        if count(draw_pile) == 0 then refill the draw pile
        deal 1 from draw_pile to player.hand
        if last(player.hand) counts as wanted then stop
      say "{player} draws {last(player.hand, count(player.hand) - held)}"
  refill:
    about: The discards, all but the top one, are shuffled into the draw pile.
    phrase: refill the draw pile
    do: |
      if count(discard) > 1
        let kept = top
        deal count(discard) from discard to draw_pile
        move kept from draw_pile to discard
        shuffle draw_pile
        say "The discards are shuffled into a new draw pile"
  give:
    about: A card goes from one hand to another.
    phrase: (player) gives (card) to (target)
    do: |
      move card from player.hand to target.hand
      say "{target} gets {card} from {player}"
  trade_hands:
    about: A player exchanges hands with an opponent of their choice.
    phrase: (player) trades hands
    do: |
      let other = player chooses from opponents asking "Swap hands with whom?"
      if other is not none then swap player.hand with other.hand
  pass_hands:
    about: Every hand moves on by one player, in the direction of play unless a way is named.
    phrase: hands move [to the (way = next)]
    do: |
      let origin = first(players)
      let other = origin
      repeat count(players) - 1 times
        if way is next then other = after(other)
        else other = if way is left then left(other) else right(other)
        quietly swap origin.hand with other.hand
      say "Every hand moves on by one seat"
  hand_changed:
    about: Cards have come to or left a player's hand, by any rule.
    phrase: (player) has other cards
    do: if count(player.hand) == 0 then _emptied = true

  # Debts
  owe:
    about: Adds to the debt, and makes that player the one who owes it.
    phrase: (target) owes (amount) [as (payment = cards)]
    context: [player, card]
    do: |
      if debt.seat is not none and debt.seat != target and not answering
        debt.seat pays debt.amount
      debt.seat = target
      debt.amount += amount
      debt.by = if opening then none else player
      debt.card = card
      debt.paid_in = payment
      state the debt
  pass_debt:
    about: The open debt moves to another player, unchanged. They pay it when their turn comes.
    phrase: the debt passes to (target)
    do: |
      if debt.seat is not none
        debt.seat = target
        state the debt
  state_debt:
    about: The table is told who owes what.
    phrase: state the debt
    do: say "{debt.seat} owes {debt.amount}"
  pay:
    about: A player takes that much for the debt, which is then gone.
    phrase: (player) pays (amount)
    do: |
      player takes amount for debt
      clear the debt
  clear_debt:
    about: The debt is gone.
    phrase: clear the debt
    do: |
      debt.seat = none; debt.amount = 0; debt.by = none; debt.card = none
      debt.paid_in = cards

  # The order of play
  skip:
    about: A player loses their next turn.
    phrase: skip (target)
    do: target._skips += 1
  reverse:
    about: Play changes direction.
    do: |
      clockwise = not clockwise
      say "Play changes direction"
  go_next:
    about: That player moves after this turn, and play goes on from them.
    phrase: (target) goes next
    do: _upcoming = target
  begin_turn:
    about: A turn begins.
    phrase: (player) begins a turn
    do: |
      forget the turn
      turn = player
  end_turn:
    about: The turn ends. A rule `before` this still sees the turn that is ending.
    phrase: end the turn
    context: player
    do: play moves on
  move_on:
    about: The turn goes to the next player who is not skipped. One who is pays any debt at once.
    phrase: play moves on
    do: |
      let mover = next
      while mover._skips > 0
        mover._skips -= 1
        say "{mover} is skipped"
        if debt.seat == mover then mover pays debt.amount
        mover = after(mover)
      mover begins a turn
  settle:
    about: The hands have settled after an action, and whoever has no cards goes out.
    do: |
      if _emptied
        _emptied = false
        for other in around(previous) where not it.out and count(it.hand) == 0
          other goes out
  after_action:
    about: The last step of every action.
    do: |
      settle
      if turn.out then play moves on

  # Rounds
  go_out:
    about: A player has no cards left, and wins the round.
    phrase: (player) goes out
    do: |
      round_winner = player
      end the round
  drop_out:
    about: A player leaves the round, which ends if only one is left.
    phrase: (player) drops out
    do: |
      player.out = true
      move player.hand under discard
      if debt.seat == player then clear the debt
      if count(players) <= 1 and not ending
        if round_winner is none then round_winner = first(players)
        end the round
  end_round:
    about: The round ends, and is scored for `round_winner`. Nothing runs after this.
    phrase: end the round
    stages: [last_debt, result, points, bonus, verdict, close]
    usual_stage: points
    do: ending = true
  collect_last_debt:
    about: The debt that is open as the round ends is paid.
    phrase: collect the last debt
    do: debt.seat pays debt.amount
  score_points:
    about: Adds to a player's total.
    phrase: (player) scores (amount)
    do: |
      player.score += amount
      say "{player} scores {amount}, for a total of {player.score}"
  win_match:
    about: These seats win the match when the round closes.
    phrase: (seats winners) win the match
    do: winners.won = true
  start_match:
    about: Before the first round.
  set_up:
    about: Before each deal, with every card in its pile.
  choose_dealer:
    about: Everyone draws a card, and the highest number deals. Those who tie draw again.
    do: |
      let tied = players
      # A deck with no numbers, or with just one, would tie for ever.
      repeat 20 times
        if count(tied) == 1 or not any(draw_pile where it.numbered) then stop
        let drawers = tied
        for other in drawers do other draws for the deal
        let best = max(drawers.hand.number)
        tied = drawers where last(it.hand).number == best
        for other in drawers do move other.hand to draw_pile
      dealer = pick(tied)
  draw_for_deal:
    about: A player gets one card in the draw for dealer, and shows it.
    phrase: (player) draws for the deal
    do: |
      move pick(draw_pile) from draw_pile to player.hand
      show "{player} draws {player.hand} for the deal" to seats
  pass_deal:
    about: In later rounds the deal passes to the left.
    do: dealer = left(dealer)
  deal:
    about: The dealer shuffles, and deals everyone a hand.
    phrase: deal the hands
    do: |
      turn = dealer
      say "Round {round}: {dealer} deals"
      shuffle draw_pile
      for other in around(dealer) where not it.out
        deal cards_dealt(other) from draw_pile to other.hand
  turn_up:
    about: The start card is turned up, and takes effect as if the dealer had played it.
    do: |
      repeat count(draw_pile) times
        let refused = last(draw_pile)
        if refused may start then stop
        show "{refused} cannot start, and goes to the bottom" to seats
        move refused from draw_pile under draw_pile
      deal 1 from draw_pile to discard
      color = top.color
      say "The start card is {top}"
      if top.wild then next names a color
      top takes effect for dealer
  open_round:
    about: The first turn begins.
    do: |
      opening = false
      play moves on

rules:
  match-color:
    about: A card of the colour in force matches.
    allow: match
    when: card.color == color
  match-kind:
    about: A card with the top card's number or symbol matches.
    allow: match
    when: card.kind == top.kind
  match-wild:
    about: A wild matches anything.
    allow: match
    when: card.wild
  must-match:
    about: A card must match the colour in force, or the top card's number or symbol.
    forbid: play
    when: not debt_due and not (player == turn and phase is following_up) and not card matches
  must-answer:
    about: On an open debt, only a card that answers it may be played.
    forbid: play
    when: debt_due and not card answers
  must-follow:
    about: Only a follow-up may be played after the turn's first card.
    forbid: play
    when: player == turn and phase is following_up and not card follows
  drawn-card-only:
    about: After drawing, only the drawn card may be played.
    forbid: play
    when: player == turn and phase is after_draw and card is not drawn
  wild-names-color:
    about: The player of a wild names the colour, unless it was their last card.
    after: play
    stage: color
    when: card.wild and card needs a color
    do: player names a color
  card-takes-effect:
    about: A card that is played has its effect.
    after: play
    do: card takes effect for player
  answer-passes-debt:
    about: A debt that has been answered passes to the next player.
    after: play
    stage: settled
    when: answering and debt.seat == player and debt.card != card
    do: the debt passes to next
  last-card-wins:
    about: A player who has no cards left goes out.
    after: play
    stage: went_out
    do: settle
  play-ends-turn:
    about: Playing a card ends the turn, unless its player holds a follow-up.
    after: play
    stage: turn_end
    do: |
      phase = following_up
      if debt_due or not (any(player.hand where it follows) and player has a play)
        end the turn
  play-drawn-card:
    about: A drawn card that fits may be played at once, or kept. Otherwise the turn ends.
    after: draw
    stage: turn_end
    do: |
      player.drew_on = color
      phase = after_draw
      if not (drawn in player.hand and player may go on with drawn and player can play drawn)
        end the turn
  debt-costs-turn:
    about: Taking a debt ends the turn.
    after: take_debt
    stage: turn_end
    when: player loses the turn
    do: end the turn
  empty-piles-force-play:
    about: With nothing at all to draw, a player who can play must.
    forbid: draw
    when: nothing_to_draw and player has a play
  blocked-round:
    about: When every player in a row has had nothing to draw, the round ends with no winner.
    before: [draw, take_debt]
    do: |
      if nothing_to_draw
        player._stuck = true
        if not any(players where not it._stuck) then end the round
      else
        seats._stuck = false
  start-reverse:
    about: If the start card turns play round, the dealer begins.
    after: reverse
    when: opening
    do: dealer goes next
  last-debt-counts:
    about: A debt that is open when the round ends is taken at once, and those cards are scored.
    after: end_round
    stage: last_debt
    when: debt.seat is not none and debt.seat != round_winner
    do: collect the last debt
  round-result:
    about: The hands are shown when the round ends.
    after: end_round
    stage: result
    do: |
      if round_winner is none
        announce "The round is blocked, and nobody wins it"
      else
        announce "{round_winner} wins round {round}"
      for other in seats where count(it.hand) > 0
        show "{other} is left with {other.hand}" to seats
  round-closes:
    about: Once a round is scored, the next is dealt, unless somebody has won the match.
    after: end_round
    stage: close
    do: close the round
