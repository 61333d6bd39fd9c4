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
  always_pass:
    about: >
      Whether a turn that could go on always waits for `pass`, so that nobody can tell whether a
      drawn card fits, or whether a follow-up is held.
    default: false
  player_names:
    about: The players' names, from p1. A table fills these in, if a rule asks who `is named` what.
    type: texts
    default: []

words:
  phase: [fresh, after_draw, following_up]
  cause: [turn, debt, penalty, effect]
  payment: [cards]
  way: [next, left, right]

zones:
  hand: {per: seat, seen_by: owner, about: "A player's cards, the oldest first.", also: [cards, hands]}
  draw_pile: {about: The cards to draw from., also: [deck, stock]}
  discard:
    {seen_by: everyone, about: The cards that have been played., also: [pile, discard pile, discards]}

variables:
  turn: {type: seat, about: Whose turn it is.}
  dealer: {type: seat, lasts: match, about: Who dealt this round.}
  clockwise: {type: truth, start: true, about: The direction of play.}
  color:
    type: color
    about: The colour in force.
    also: [current color, color in force, color in play]
  round: {lasts: match, about: "The round, from 1.", also: round number}
  score: {per: seat, lasts: match, about: A player's total., also: [points, total]}
  out: {type: truth, per: seat, about: Whether a player has left this round.}
  won: {type: truth, per: seat, lasts: match, about: Whether a player has won the match.}
  lost: {type: truth, per: seat, lasts: match, about: Whether a player is named the loser.}
  round_winner: {type: seat, about: Who won this round; none if it is blocked.}
  opening: {type: truth, start: true, about: Whether the first turn has yet to begin.}
  ending: {type: truth, about: Whether the round has ended and is being scored.}
  phase: {type: phase, lasts: turn, start: fresh, seen_by: everyone, about: How far the turn has come.}
  drawn:
    type: card
    lasts: turn
    about: The card last drawn for this turn, if any.
    also: [drawn card, card drawn, card they drew, card player drew]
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
  _skipped: {type: truth, lasts: turn}
  _skipping: {lasts: turn}
  _turns_ended: {}
  _first: {type: card}
  _covered: {type: card}
  _covered_color: {type: color}
  _chosen: {type: seat, lasts: turn}
  _over_early: {type: truth}
  _winner: {type: seat, lasts: match}
  _loser: {type: seat, lasts: match}
  _ended_by: {type: seat}
  _gained: {per: seat}
  _doubled: {type: truth, per: seat}

functions:
  top:
    about: The top card of the discard pile.
    also: ["top card [on|of pile|discard]", top of pile|discard, top of discard pile, card on pile|top, winning card]
    value: last(discard)
  players:
    about: The seats that are still in the round, from p1.
    also: [everyone|everybody, each|every player]
    value: seats where not it.out
  opponents:
    about: The other players, in the direction of play.
    also:
      - others
      - other players
      - everyone|everybody else
      - each|every other [player]
      - each|every opponent
    context: player
    value: around(player) where it != player and not it.out
  next:
    about: Who moves after this turn, unless they are skipped.
    also: next|following player|person
    value: if _upcoming is none or _upcoming.out then after(turn) else _upcoming
  previous:
    about: The player before this turn's, in the direction of play.
    also: previous|prev player|person
    value: before(turn)
  debt_due:
    about: Whether the player whose turn it is faces a debt.
    also: [there is a debt, a debt is open|due]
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
    also:
      - (player) can play [a card]
      - (player) can play anything|something
      - (player) has a card [that] they|you can play
      - (player) has a card that can be played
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

  _may_follow:
    context: player
    value: always_pass and any(player.hand) and any((seats.hand + draw_pile + discard) where it follows)

  # Players
  you:
    about: The rule's own `player`, or else the one whose turn it is.
    also: [me|i, this|current player, whoever played it]
    context: player
    value: player
  except:
    about: Those seats without some.
    phrase: (seats group) except (seats others)
    also: ["(group) but|except [for] (others)", (group) other|apart than|from (others)]
    value: group where it not in others
  left_player:
    about: The player on the left.
    also: ["player|person on|to [your] left"]
    context: player
    value: left(player)
  right_player:
    about: The player on the right.
    also: ["player|person on|to [your] right"]
    context: player
    value: right(player)
  chosen_player:
    about: Whoever was picked in this turn by `chooses a player`.
    also: chosen|picked opponent|player
    value: _chosen
  winner:
    about: Who has won the round that is ending; until then, who won the one before.
    also: [winner of round, round 's winner, winning player, last|previous winner, winner of last|previous round]
    value: if ending then round_winner else _winner
  loser:
    about: Likewise, who was left with the most cards, or of those with the most points.
    also: [loser of round, round 's loser, round loser, losing player, last|previous loser, loser of last|previous round]
    value: if ending then _worst_off else _loser
  _worst_off:
    value: highest(seats where not it sides with round_winner, 10000 * count(it.hand) + sum(it.hand.points))
  losers:
    about: Likewise, all who did not win it.
    also: each|every loser
    value: seats where not it sides with winner and (ending or round > 1)
  in_debt:
    about: Whether the open debt is that player's.
    phrase: (player) owes cards
    also: [(player) owes, (player) is in debt]
    value: debt.seat == player
  on_last_card:
    about: Whether a player holds just one card.
    phrase: (player) is on their last card
    also: ["(player) is on|at|in uno", (player) has uno, (player) is down to one|last card]
    value: count(player.hand) == 1
  about_to_be_skipped:
    about: Whether a player is to lose their next turn.
    phrase: (player) is about to be skipped
    value: player._skips > 0
  holder:
    about: The player in whose hand a card lies, or none.
    phrase: holder(card)
    value: first(seats where card in it.hand)
  just_drew:
    about: Whether a player has drawn in this turn, which is theirs.
    phrase: (player) has drawn
    also: ["(player) [has] [just] drew|drawn [a card]", "(player) [has] [just] drew|drawn this turn"]
    value: player == turn and drawn is not none
  counterclockwise:
    about: Whether play runs against the clock.
    also: [anticlockwise, "direction|play is [going] counterclockwise|anticlockwise|reversed|backwards"]
    value: not clockwise
  running_clockwise:
    about: Whether play runs with the clock.
    phrase: direction is clockwise
    also: direction|play is [going] clockwise|normal|forwards
    value: clockwise

  first_turn:
    about: Whether no turn of this round has ended yet.
    phrase: this is the first turn
    also: ["it|this is [very] first turn|go|move [of round|game]", "[on] first turn|go|move [of round|game]"]
    value: _turns_ended == 0
  turns_played:
    about: How many turns of this round have ended.
    also: [number of turns, turns so far]
    value: _turns_ended

  # The pile
  played_card:
    about: The rule's own `card`.
    also: [card played, this card, card being|just played]
    context: card
    value: card
  played_on:
    about: The card that `card` goes on, or went on. After a play, `top` is `card` itself.
    also:
      - card [it] [was] played on
      - previous|covered|old card
      - previous|old top [card]
      - card underneath|below|beneath|under|before [it]
    context: card
    value: if card is none or card in discard then _covered else top
  played_on_color:
    about: Whether `card` goes or went on that colour, which a wild may have named.
    phrase: (card) is played on (color wanted)
    value: wanted is not none and previous_color == wanted
  first_card:
    about: The card that this round began with.
    also: start|starting|opening card
    value: _first
  last_played:
    about: The card played last, not counting one that is being played.
    also: [last card played, last played card, card played last]
    context: card
    value: if card in discard and not ending then _covered else top
  previous_color:
    about: The colour that was in force before `card` was played.
    also: [old color, color before]
    context: card
    value: if card is none or card in discard then _covered_color else color
  last_cards:
    about: That many cards from the top of the discard pile; none at all if it has fewer.
    phrase: the last (amount) cards
    also: [last|top (amount) cards played, last|top (amount) cards on pile, last (amount) played cards]
    value: if count(discard) < amount then [] else last(discard, amount)
  same_colors:
    about: Whether there are cards, and all have one colour.
    phrase: (cards) are the same color
    also: ["(cards) are|have|share [all] the same|one color"]
    value: count(distinct(cards.color)) == 1 and first(cards).color is not none
  same_numbers:
    about: Whether there are cards, and all have one number.
    phrase: (cards) are the same number
    also: ["(cards) are|have|share [all] the same number"]
    value: count(distinct(cards.kind)) == 1 and first(cards).numbered
  color_changes:
    about: Whether `card` has a colour, and another than the one that was in force.
    also: [color changed, card|player changes|changed color, color is changed]
    context: card
    value: card.color is not none and card.color != previous_color

  # What a card can be. Each of these also describes: `player has an odd red number`.
  number_card:
    about: Whether it has a number.
    phrase: (card) is a number card
    also: (card) is a number
    value: card.numbered
  action_card:
    about: Whether it has a colour and no number.
    phrase: (card) is an action card
    value: card.color is not none and not card.numbered and not card.wild
  special_card:
    about: Whether it is anything but a number card.
    phrase: (card) is a special card
    value: card is not none and not card.numbered
  odd_card:
    about: Whether it has an odd number.
    phrase: (card) is odd
    value: card.numbered and card.number % 2 == 1
  even_card:
    about: Whether it has an even number, which 0 is.
    phrase: (card) is even
    value: card.numbered and card.number % 2 == 0
  playable_card:
    about: Whether its holder could play it now.
    phrase: (card) is playable
    value: any(players where card in it.hand and it can play card)
  in_force:
    about: Whether it has the colour in force.
    phrase: (card) is of the current color
    also: ["(card) is [in] current color", (card) matches|has current color]
    value: card.color is not none and card.color == color
  last_card:
    about: Whether its player holds no other card.
    phrase: (card) is their last card
    also: [(card) is your|my|final last card, (card) is player 's last card]
    context: player
    value: not any(player.hand where it != card)
  like_in_color:
    about: Whether it has the colour of `card`; or, for `card` itself, the colour that it went on.
    phrase: (card one) is of the same color
    also: ["(one) is [of] same|that|this color"]
    context: card
    value: one.color is not none and one.color == (if one == card then previous_color else card.color)
  like_in_number:
    about: Likewise for its number.
    phrase: (card one) is of the same number
    also: ["(one) is [of] same|that|this number"]
    context: card
    value: one.numbered and one.kind == (if one == card then played_on else card).kind
  same_color:
    about: Whether two cards have one colour.
    phrase: (card) is the same color as (card other)
    also: [(card) has same color as (other), (card) and (other) are|have same color]
    value: card.color is not none and card.color == other.color
  other_color:
    about: Whether both have a colour, and not the same.
    phrase: (card) is a different color from (card other)
    also: (card) is|has a different color from|than|to (other)
    value: card.color is not none and other.color is not none and card.color != other.color
  same_number:
    about: Whether two cards have one number.
    phrase: (card) is the same number as (card other)
    also: [(card) has same number as (other), (card) and (other) are|have same number]
    value: card.numbered and card.kind == other.kind
  same_card:
    about: Whether two cards look alike.
    phrase: (card) is the same as (card other)
    also: [(card) is same card as (other), (card) is identical to (other)]
    value: card is other
  holds_color:
    about: Whether a player holds a card of that colour.
    phrase: (player) has a card of (color wanted)
    also: (player) has|holds (wanted)
    value: wanted is not none and wanted in player.hand

  # Numbers
  that_many:
    about: The number on `card`.
    also: [that number of, number on card]
    context: card
    value: card.number
  odd:
    about: Whether a number is odd.
    phrase: (amount) is odd
    value: amount % 2 == 1
  even:
    about: Whether a number is even.
    phrase: (amount) is even
    value: amount % 2 == 0
  abs:
    about: A number without its sign.
    phrase: abs(amount)
    value: max(amount, 0 - amount)
  difference:
    about: How far apart two numbers are.
    phrase: the difference between (number a) and (number b)
    also: difference(a, b)
    value: max(a - b, b - a)

gates:
  match:
    about: Whether a card goes on the top card.
    phrase: (card) matches
    context: player
  answer:
    about: Whether a card may be played on an open debt, which then passes on.
    phrase: (card) answers
    aliases: {allow: [stack], forbid: [stack]}
    context: player
  follow_up:
    about: Whether a card may follow the one just played, in the same turn.
    phrase: (card) follows
    context: player
  out_of_turn:
    about: Whether a player may play a card when it is not their turn.
    phrase: (player) may cut ahead with (card)
    aliases: {allow: [jump in, play out of turn]}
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
    aliases: {forbid: [choose color, pick color]}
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
    aliases: {after: [pick up], forbid: [pick up, take]}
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
      _covered = top; _covered_color = color
      move card from player.hand to discard
      if not card.wild then color = card.color
      seats._stuck = false
      if cause is turn then say "{player} plays {card}"
      else say "{player} discards {card}"
  bury:
    about: Cards go from a hand to the bottom of the discard pile, with no effect.
    phrase: (player) discards (cards)
    also: [(player) throws away|out (cards), (player) throws (cards) away, (player) gets rid of (cards)]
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
    also: ["(player) chooses|picks|changes|calls|selects a [new] color", (player) chooses|picks next|any color]
    do: |
      let choice = player chooses from colors where player may name it
      if choice is not none
        color = choice
        say "{player} names {color}"
  take:
    about: A player takes cards from the draw pile. What cannot be had is forgiven.
    phrase: (player) takes (amount) [for (cause = effect)]
    also:
      - (player) takes|draws|grabs (amount) [random|new|penalty] [cards] [for (cause)]
      - (player) takes|draws (amount) [random|new] [cards] from deck|pile|stack
      - (player) takes|draws (amount) [random|new] [cards] from draw pile
      - (player) takes|draws as many cards as (amount)
      - (player) picks up (amount) [cards]
      - (player) gets|gains|receives (amount) [penalty] cards
      - give|deal (player) (amount) cards
      - make (player) take|draw (amount) [cards]
    do: |
      let held = count(player.hand)
      if cause is turn then drawn = none
      repeat amount times
        if count(draw_pile) == 0 then refill the draw pile
        if count(draw_pile) == 0 or player.out or not player may receive for cause then stop
        player reaches for last(draw_pile) as cause
        deal 1 from draw_pile to player.hand
        if cause is turn then drawn = last(player.hand)
      say "{player} draws {last(player.hand, count(player.hand) - held)}"
  reach_for:
    about: A player is about to take that card from the draw pile.
    phrase: (player) reaches for (card) as (cause)
  play_at_once:
    about: A player plays that card from their hand, with all its rules, when this action has ended.
    phrase: (player) plays (card) at once
    also: make (player) play (card)
    do: player is made to play card
  take_until:
    about: A player takes cards until one of that colour appears, or none is left.
    phrase: (player) takes until (color wanted) [for (cause = effect)]
    also:
      - (player) takes|draws [cards] until [a] (wanted) [card]
      - (player) takes|draws [cards] until they get|draw|find [a] (wanted) [card|one]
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
    also: [(player) passes|hands (card) to (target), (player) gives (target) (card)]
    do: |
      move card from player.hand to target.hand
      say "{target} gets {card} from {player}"
  trade_hands:
    about: A player exchanges hands with an opponent of their choice.
    phrase: (player) trades hands
    also:
      - (player) swaps|switches|exchanges hands
      - (player) trades|swaps hands with anyone|someone|anybody|somebody
      - (player) trades|swaps hands with a|any|another player|opponent [of choice]
    do: |
      let other = player chooses from opponents asking "Swap hands with whom?"
      if other is not none then swap player.hand with other.hand
  pass_hands:
    about: Every hand moves on by one player, in the direction of play unless a way is named.
    phrase: hands move [to the (way = next)]
    also:
      - hands move|rotate|pass [to] (way)
      - hands rotate
      - pass|rotate|move [all] hands [on|along|around]
      - pass|rotate|move [all] hands [to] (way) [player]
      - everyone|everybody passes|pass|gives hand|hands|cards [on|along|around]
      - everyone|everybody passes|pass|gives hand|hands|cards [to] (way) [player]
      - all|each|every player|players passes|pass|gives|give hand|hands|cards [on|along|around]
      - all|each|every player|players passes|pass|gives|give hand|hands|cards [to] (way) [player]
    do: |
      let origin = first(players)
      let other = origin
      repeat count(players) - 1 times
        if way is next then other = after(other)
        else other = if way is left then left(other) else right(other)
        quietly swap origin.hand with other.hand
      say "Every hand moves on by one seat"
  pass_cards:
    about: Everyone picks a card in secret and then all pass them on, that many times.
    phrase: everyone passes (amount) cards [to the (way = next)]
    also:
      - everyone|everybody passes|pass|gives|hands (amount) [cards] [to] (way) [player]
      - everyone|everybody passes|pass|gives|hands (amount) cards to player|person on|to (way)
      - all|each|every player|players passes|pass|gives|give (amount) [cards] [to] (way) [player]
    do: |
      repeat amount times
        let picks = players secretly choose from it.hand asking "Pass on which card?"
        for picked in picks where it is not none
          let giver = holder(picked)
          let side = if way is left then left(giver) else right(giver)
          giver gives picked to (if way is next then after(giver) else side)
  hand_changed:
    about: Cards have come to or left a player's hand, by any rule.
    phrase: (player) has other cards
    do: if count(player.hand) == 0 then _emptied = true
  trade_with:
    about: Two players exchange hands.
    phrase: (player) trades hands with (target)
    also:
      - (player) trades|swaps|switches|exchanges [hands|hand|cards] with (target)
      - (player) and (target) trade|swap|switch|exchange hands|cards
    do: if player != target then swap player.hand with target.hand
  discard_some:
    about: A player puts that many cards of their choice under the discard pile.
    phrase: (player) discards (amount) cards
    also:
      - (player) discards (amount) [cards] [of choice]
      - (player) loses|drops (amount) cards
      - (player) throws away|out (amount) [cards]
    do: |
      repeat min(amount, count(player.hand)) times
        let chosen = player chooses from player.hand asking "Put which card under the discard pile?"
        player discards chosen
  give_some:
    about: A player gives that many cards of their choice to another.
    phrase: (player) gives (amount) cards to (target)
    also:
      - (player) gives|passes|hands (amount) [cards] [of choice] to (target)
      - (player) gives (target) (amount) cards
    do: |
      repeat if player == target then 0 else min(amount, count(player.hand)) times
        let chosen = player chooses from player.hand asking "Give which card to {target}?"
        player gives chosen to target
  steal:
    about: A player takes that many cards from another's hand, unseen.
    phrase: (player) steals (amount) cards from (target)
    also:
      - (player) steals|takes|draws|picks (amount) [random] [cards] from (target) ['s hand]
      - (player) steals|takes|draws|picks (amount) cards at random from (target) ['s hand]
    do: |
      repeat if player == target then 0 else min(amount, count(target.hand)) times
        target gives pick(target.hand) to player
  take_until_playable:
    about: A player takes cards until one matches, or none is left.
    phrase: (player) takes until they can play
    also: (player) takes|draws [cards] until they|you can play
    do: |
      repeat count(draw_pile) + count(discard) times
        if nothing_to_draw or any(player.hand where it matches) then stop
        player takes 1
  look:
    about: A player is shown those cards, once.
    phrase: (player) looks at (cards)
    also: [(player) peeks at (cards), (player) sees (cards), show (cards) to (player)]
    do: show "{player} looks at {cards}" to player
  show_hand:
    about: A player shows their hand, once; to everyone unless seats are named.
    phrase: (target) shows their hand [to (seats audience = seats)]
    also: [(target) shows|reveals hand|cards, (target) shows|reveals hand|cards to (audience), (audience) looks|peeks at (target)]
    do: show "{target} holds {target.hand}" to audience
  choose_player:
    about: A player picks an opponent, who is then the `chosen player`.
    phrase: (player) chooses a player
    also: ["(player) chooses|picks [another] player|opponent|someone|victim"]
    do: _chosen = player chooses from opponents
  set_color:
    about: The colour in force changes.
    phrase: the color becomes (color choice)
    also:
      - color is (choice)
      - color changes|turns|switches [to] (choice)
      - "[player] change|changes|set|sets|switch|turn|make color [to] (choice)"
    do: |
      color = choice
      say "The colour is now {color}"

  # Debts
  owe:
    about: Adds to the debt, and makes that player the one who owes it.
    phrase: (target) owes (amount) [as (payment = cards)]
    also: (target) owes (amount) cards
    context: [player, card]
    when: amount > 0 or payment is not cards or answering or debt.seat == target
    do: |
      if debt.seat is not none and debt.seat != target and not answering
        debt.seat pays debt.amount
      debt.seat = target
      debt.amount += amount
      debt.by = if opening then none else player
      debt.card = card
      debt.paid_in = payment
      if debt.amount > 0 or payment is not cards then state the debt
      else clear the debt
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
    also: [cancel|clear|block|forgive debt|penalty, debt|penalty is cancelled|canceled]
    do: |
      debt.seat = none; debt.amount = 0; debt.by = none; debt.card = none
      debt.paid_in = cards

  # The order of play
  skip:
    about: A player loses their next turn.
    phrase: skip (target)
    also:
      - player|you skip|skips (target)
      - skip (target) 's [next] turn
      - (target) is|gets|get skipped
      - (target) misses|loses|skips a [next] turn|go
      - (target) sits out a turn
    do: target._skips += 1
  skip_next:
    about: The next player loses their turn. Done again in one turn, it reaches the one after.
    phrase: skip next
    also:
      - "[player|you] skip|skips next [player|person]"
      - skip [a|another] player
      - next [player] is|gets skipped
      - next [player] misses|loses|skips a turn|go
    do: |
      let victim = next
      if _skipped and victim._skips > 0
        let waiting = around(victim) where not it.out and it != turn and it._skips == 0
        if any(waiting) then victim = first(waiting)
      _skipped = true
      skip victim
  skip_several:
    about: The next few players lose their turn. One whom a card skips as well counts among them.
    phrase: skip the next (amount) players
    also:
      - "[player|you] skip|skips [next] (amount) [players|people]"
      - next (amount) players are|is|get skipped
      - next (amount) players miss|lose a turn|go
    do: _skipping = max(_skipping, amount)
  skip_more:
    about: That many players lose their turn, besides one whom a card skips.
    phrase: skip (amount) more players
    also: ["skip (amount) more|extra|additional [player|person|people]"]
    do: repeat amount times skip next
  miss_turns:
    about: A player loses that many turns.
    phrase: (target) misses (amount) turns
    also: ["(target) misses|loses|skips [next] (amount) turns", skip (target) (amount) times]
    do: repeat amount times skip target
  spare_from_skip:
    about: A player who was to lose their next turn keeps it.
    phrase: (target) is spared the skip
    do: target._skips = max(target._skips - 1, 0)
  reseat:
    about: The players sit clockwise in that order, for the rest of the match.
    phrase: the players sit in the order (seats wanted)
    do: |
      quietly seat wanted
      say "Clockwise, the players now sit: {the seating order}"
  swap_seats:
    about: Two players change places, and keep their hands.
    phrase: (player) swaps seats with (target)
    also: [(player) trades|switches|changes|swaps seats|places with (target), (player) and (target) swap|trade|switch|change seats|places]
    do: the players sit in the order each(the seating order, if it == player then target else if it == target then player else it)
  reverse:
    about: Play changes direction.
    also:
      - "[player|you] reverse|reverses|change|changes|switch|flip direction [of play]"
      - reverse play|order [of play]
      - direction|play|order [of play] reverses|changes|flips
      - direction|play|order [of play] is reversed
      - play changes direction
      - player reverses
    aliases: {after: [change direction]}
    do: |
      clockwise = not clockwise
      say "Play changes direction"
  go_next:
    about: That player moves after this turn, and play goes on from them.
    phrase: (target) goes next
    also: [(target) plays|is|moves next, (target) goes|plays first, (target) starts|begins]
    do: _upcoming = target
  go_again:
    about: A player moves again after this turn.
    phrase: (player) goes again
    also:
      - (player) plays|moves again
      - (player) gets|takes|has another|extra turn|go
      - skip everyone|everybody [else]
      - skip all [other] players
      - everyone|everybody else is skipped
    do: player goes next
  begin_turn:
    about: A turn begins.
    phrase: (player) begins a turn
    aliases:
      after: [before turn, turn starts, turn begins, beginning of turn]
    do: |
      forget the turn
      turn = player
  end_turn:
    about: The turn ends. A rule `before` this still sees the turn that is ending.
    phrase: end the turn
    also: [turn ends, turn is over, player|you ends|end turn, player 's turn ends]
    aliases: {before: [after turn, after turn ends, after turn is over]}
    waits_for: turn_end
    context: player
    do: _turns_ended += 1; play moves on
  move_on:
    about: The turn goes to the next player who is not skipped. One who is pays any debt at once.
    phrase: play moves on
    do: |
      let mover = next
      if _skipping > 0
        repeat min(_skipping, count(players) - 1) times
          if mover._skips == 0 then skip mover
          mover = after(mover)
        mover = next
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
    also: ["(player) wins [round]", (player) wins this round, (player) is winner]
    when: not ending and not _over_early
    do: |
      round_winner = player
      end the round
  drop_out:
    about: A player leaves the round, which ends if only one is left.
    phrase: (player) drops out
    also: ["(player) is out|eliminated [of|from round|game]", (player) is knocked out, (player) leaves round]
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
    also: [round ends, round is over]
    aliases: {after: [after round, round is over, round finishes]}
    stages: [last_debt, result, points, bonus, verdict, close]
    usual_stage: points
    when: not ending and not opening
    do: ending = true; _ended_by = round_winner; turn seats.hand face up
    # A round that is won in the deal ends once it has begun, and one that has ended stays won.
    otherwise: |
      if ending then round_winner = _ended_by
      else _over_early = true
  win:
    about: A player has won the round, with `card` on top, and has been scored.
    phrase: (player) has won with (card)
    aliases: {after: [win round, round is won, going out, winner]}
  win_now:
    about: A player wins the round, and with it the match.
    phrase: (player) wins the match
    also: (player) wins [whole] game|match
    do: player.won = true; player goes out
  collect_last_debt:
    about: The debt that is open as the round ends is paid.
    phrase: collect the last debt
    do: debt.seat pays debt.amount
  score_points:
    about: Adds to a player's total.
    phrase: (player) scores (amount)
    also:
      - (player) scores|gets|gains|earns|wins|receives (amount) [bonus] points
      - (player) scores|gets|gains|earns a bonus of (amount) [points]
      - give|award (player) (amount) [bonus] points
      - add|give|award (amount) [bonus] points to (player) ['s score]
    aliases: {after: [score], adjust: [score, points]}
    do: |
      repeat if player._doubled then 2 else 1 times
        player.score += amount; player._gained += amount
        say "{player} scores {amount}, for a total of {player.score}"
  lose_points:
    about: Takes from a player's total.
    phrase: (player) loses (amount) points
    also: ["subtract|remove|deduct|take|knock (amount) points from|off (player) ['s score]"]
    do: player scores 0 - amount
  score_double:
    about: All that a player scores in this round counts twice.
    phrase: (player) scores double
    also: ["(player) scores|gets|earns|wins double [points]"]
    when: not player._doubled
    do: |
      if player._gained != 0 then player scores player._gained
      player._doubled = true
  steal_points:
    about: Moves points from one player's total to another's.
    phrase: (player) steals (amount) points from (target)
    also: [(player) takes (amount) points from (target), (target) gives (amount) points to (player)]
    do: target loses amount points; player scores amount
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
      # The cards that were drawn are no hand to win with.
      _over_early = false; round_winner = none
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
      color = top.color; _first = top
      say "The start card is {top}"
      if top.wild then next names a color
      top takes effect for dealer
  open_round:
    about: The first turn begins.
    aliases: {before: [before round, round starts, round begins, beginning of round, new round]}
    do: |
      opening = false
      if _over_early then end the round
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
      if debt_due or not (any(player.hand where it follows) and player has a play or _may_follow)
        end the turn
  play-drawn-card:
    about: A drawn card that fits may be played at once, or kept. Otherwise the turn ends.
    after: draw
    stage: turn_end
    do: |
      player.drew_on = color
      phase = after_draw
      if not (drawn in player.hand and player may go on with drawn
          and (always_pass or drawn is face down or player can play drawn))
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
  win:
    about: The rules that follow a win run once the round has been scored.
    after: end_round
    stage: bonus
    when: round_winner is not none
    do: round_winner has won with top
  round-closes:
    about: Once a round is scored, the next is dealt, unless somebody has won the match.
    after: end_round
    stage: close
    do: |
      _winner = round_winner; _loser = _worst_off
      close the round

# The names of the first release. Every other name here gives way to a file's own, so add none.
reserves: [hand_size, decks, min_players, max_players, show_symbols, hand, draw_pile, discard, turn,
  dealer, clockwise, color, round, score, out, won, lost, round_winner, opening, ending, phase,
  drawn, answering, debt.seat, debt.amount, debt.by, debt.card, debt.paid_in, drew_on, _upcoming,
  _skips, _emptied, _stuck, top, players, opponents, next, previous, debt_due, cards_dealt,
  nothing_to_draw, playable, can_move, spare, team, hand_points, team_points, match, answer,
  follow_up, out_of_turn, play_drawn, receive, stop_taking, lose_turn, ask_color, name_color,
  start_card, teammate, seating, play, take_debt, draw, pass, lay, bury, effect, shed, shed_some,
  shed_all, top_counts, choose_color, take, take_until, refill, give, trade_hands, pass_hands,
  hand_changed, owe, pass_debt, state_debt, pay, clear_debt, skip, reverse, go_next, begin_turn,
  end_turn, move_on, settle, after_action, go_out, drop_out, end_round, collect_last_debt,
  score_points, win_match, start_match, set_up, choose_dealer, draw_for_deal, pass_deal, deal,
  turn_up, open_round, match-color, match-kind, match-wild, must-match, must-answer, must-follow,
  drawn-card-only, wild-names-color, card-takes-effect, answer-passes-debt, last-card-wins,
  play-ends-turn, play-drawn-card, debt-costs-turn, empty-piles-force-play, blocked-round,
  start-reverse, last-debt-counts, round-result, round-closes]
