name: Dice
about: >
  For two players, with eleven dice and no cards. Dice stay in view, and are played into a line. A
  player with no match takes the line's oldest die and rolls again. The six faces of each die, and
  their points, are this project's own choice.
extends: base
colors: [red, yellow, green, blue]
symbols: {red: ▲, yellow: ★, green: ■, blue: ●}
use: [winner-takes-all, uno-call, must-play, forced-play]
drop: [drawn-card-only, play-drawn-card, empty-piles-force-play, blocked-round]
conflicts:
  - double-deck  # there are eleven dice, for two players
  - partners  # it is for two players
  - discard-all-card  # it adds a card, and there are only dice
  - shuffle-hands-card  # it adds a card, and there are only dice
  - skip-everyone-card  # it adds a card, and there are only dice
  - swap-hands-card  # it adds a card, and there are only dice
  - draw-until-playable  # there is no draw pile
  - escape-mid-draw  # there is no draw pile
set: {hand_size: 5, max_players: 2, target: 200}

zones:
  hand: {change: true, seen_by: everyone, about: A player's dice.}
  discard: {change: true, label: Line, about: "The dice that have been played, the oldest first."}

cards:
  1..6: {}
  draw1:
    {title: Draw One, icon: +1, points: 20, effect: next owes 1, aliases: [+1, d1],
     about: "The opponent takes 1 die from the line, rolls everything and loses the turn."}
  draw2:
    {title: Draw Two, icon: +2, points: 20, effect: next owes 2, aliases: [+2, d2],
     about: "The opponent takes 2 dice from the line, rolls everything and loses the turn."}
  wild: {title: Wild, icon: W, wilds: 0, points: 50, aliases: w, about: Its player names any colour.}

# One die to a line.
deck:
  - red 1 / yellow 2 / green 3 / blue 4 / red draw1 / wild
  - red 2 / yellow 3 / green 4 / blue 5 / yellow draw2 / red 5
  - red 3 / yellow 4 / green 5 / blue 6 / green draw1 / wild
  - red 4 / yellow 5 / green 6 / blue 1 / blue draw2 / yellow 2
  - red 5 / yellow 6 / green 1 / blue 2 / red draw2 / wild
  - red 6 / yellow 1 / green 2 / blue 3 / yellow draw1 / green 5
  - red 1 / yellow 3 / green 5 / blue 1 / green draw2 / wild
  - red 2 / yellow 4 / green 6 / blue 2 / blue draw1 / blue 5
  - red 3 / yellow 5 / green 1 / blue 3 / red draw1 / wild
  - red 4 / yellow 6 / green 2 / blue 4 / yellow draw2 / red 1
  - red 5 / yellow 1 / green 3 / blue 5 / green draw1 / wild

verbs:
  roll_hand:
    about: A player rolls all their dice.
    phrase: (player) rolls again
    do: |
      roll player.hand
      announce "{player} rolls {player.hand}"

actions:
  play: {change: true, about: Add a die to the line.}
  draw: {change: true, about: "With no match, take the line's oldest die and roll all of yours again."}
  take_debt: {change: true, about: "Take the dice that you owe, and roll all of yours again."}

rules:
  highest-roll-starts:
    about: >
      Each player rolls a die, and the highest number starts the first round. A tie is rolled again.
    after: choose_dealer
    do: dealer = right(dealer)
  roll-for-start:
    about: A die is rolled, and not drawn, to see who starts.
    instead: draw_for_deal
    do: |
      deal 1 from draw_pile to player.hand
      roll player.hand
      say "{player} rolls {player.hand} to see who starts"
  first-roll:
    about: Each player rolls their dice, and the one that is left over is rolled to start the line.
    after: deal
    do: |
      for other in around(dealer) do other rolls again
      roll draw_pile
  take-from-line:
    about: >
      Dice are taken from the old end of the line, which always keeps its last die, and the whole hand
      is rolled again. If the line is too short for a penalty, one die comes from the opponent.
    instead: take
    do: |
      let due = min(amount, count(discard) - 1)
      if due < amount then say "The line keeps its last die"
      repeat due times
        say "{player} takes {first(discard)} from the line"
        move first(discard) to player.hand
      let other = first(opponents)
      if cause is penalty and due < amount and count(other.hand) > 1
        say "{player} takes {first(other.hand)} from {other}"
        move first(other.hand) to player.hand
      player rolls again
  play-after-roll:
    about: A player who has rolled again plays any die that now fits. Otherwise the turn ends.
    after: draw
    stage: turn_end
    do: |
      phase = after_draw
      if not player has a play then end the turn

translations:
  fi:
    "{player} plays {card}": "{player} pelaa nopan {card}"
    "The start card is {top}": "Aloitusnoppa on {top}"

tests:
  - name: The highest roll starts, and the eleventh die starts the line
    rules:
      deal-for-real:
        before: turn_up
        do: choose_dealer; deal the hands
    hands: {p1: [], p2: []}
    steps:
      - expect: {sizes: {p1: 5, p2: 5}, draw_size: 0, told: {p1: to see who starts}}

  - name: Dice stay in view, and a player with a match must play it
    hands: {p1: [red 2, blue 6], p2: [green 1, yellow 1]}
    top: red 4
    rest: none
    steps:
      - expect: {sees: {p1: {p2.hand: [green 1, yellow 1]}}}
      - p1 cannot draw
      - p1 cannot play blue 6
      - p1 play red 2

  # A die is named by a second face where it matters which of the eleven it is.
  - name: With no match, take the oldest die, roll all, and play any that now fits
    hands: {p1: [blue 6 / red 3], p2: [green 1, yellow 1]}
    top: red 2
    discard: [blue draw2 / yellow 5]
    rest: none
    rolls: {faces: [red 3, yellow 5]}
    steps:
      - p1 draw
      - expect: {hands: {p1: [red 3, yellow 5]}, zones: {discard: [red 2]}}
      - p1 cannot pass
      - p1 play red 3

  - name: The line keeps its last die, and a roll with no match ends the turn
    hands: {p1: [blue 6 / green 5], p2: [green 1, yellow 1]}
    top: red 2
    rest: none
    rolls: {faces: [green 5]}
    steps:
      - p1 draw
      - expect: {turn: p2, top: red 2, hands: {p1: [green 5]}}

  - name: Draw Two takes two dice from the old end, and the turn
    hands: {p1: [red draw2, blue 6, blue 4], p2: [green 2, yellow 1]}
    top: red 2
    discard: [green 6, yellow 3]
    rest: none
    steps:
      - p1 play red draw2
      - p2 draw
      - expect: {turn: p1, sizes: {p2: 4}, zones: {discard: [red 2, red draw2]}}

  - name: Draw One takes one, and a wild names a colour
    hands: {p1: [red draw1, wild, blue 4], p2: [green 2, yellow 1]}
    top: red 2
    rest: none
    steps:
      - p1 play red draw1
      - p2 draw
      - p1 play wild
      - p1 choose blue
      - expect: {turn: p2, color: blue, sizes: {p2: 3}}

  - name: A debt takes only what the line can spare
    hands: {p1: [red draw2, blue 6, blue 4], p2: [green 2, yellow 1]}
    top: red 2
    rest: none
    steps:
      - p1 play red draw2
      - p2 draw
      - expect: {sizes: {p1: 2, p2: 3}, top: red draw2}

  - name: A missed UNO costs 2 dice, one from the opponent if the line is short
    hands: {p1: [red 3, blue 4], p2: [green 2, yellow 1, green 6]}
    top: red 2
    rest: none
    steps:
      - p1 play red 3
      - p2 catch p1
      - expect: {sizes: {p1: 3, p2: 2}, zones: {discard: [red 3]}, told: {p2: p1 rolls}}

  - name: The opponent's dice are scored, and 200 wins
    hands: {p1: [red 3], p2: [green 2, red draw1, wild]}
    top: red 2
    rest: none
    scores: {p1: 128}
    steps:
      - p1 play red 3
      - expect: {scores: {p1: 200}, winners: [p1]}
