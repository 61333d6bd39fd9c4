name: Spin
about: >
  One copy each of 1 to 5 in each colour is a Spin card, which matches and scores as its number. After
  one, the next player spins the wheel in place of their turn.
extends: classic

settings:
  wheel:
    about: The odds of each outcome. That they are equal is this project's own choice.
    default: {almost_uno: 1, discard_number: 1, discard_color: 1, draw_red: 1, draw_blue: 1,
              trade_hands: 1, show_hand: 1, war: 1, uno_spin: 1}
  start_card_spins:
    about: >
      Whether a Spin card as start card causes a spin. That it does not is this project's own
      choice.
    default: false
  wheel_can_win:
    about: >
      Whether the wheel can take a player's last card. That it can is this project's own choice.
    default: true
  tied_war_has_winner:
    about: >
      Whether a War tie that runs out of number cards goes to the first tied player from the spinner
      on. That it has no winner is this project's own choice.
    default: false

attributes:
  spin: {default: false, about: Whether the card makes the next player spin the wheel.}

cards:
  1..5: {change: true, per_color: 1}

deck: [red 1 spin, red 2 spin, red 3 spin, red 4 spin, red 5 spin,
       yellow 1 spin, yellow 2 spin, yellow 3 spin, yellow 4 spin, yellow 5 spin,
       green 1 spin, green 2 spin, green 3 spin, green 4 spin, green 5 spin,
       blue 1 spin, blue 2 spin, blue 3 spin, blue 4 spin, blue 5 spin]

variables:
  spin_due: {type: truth, about: Whether the next player must spin.}
  at_war: {type: truth, per: card, about: Whether a card has been shown in this War.}

functions:
  champion:
    about: A player's highest number card that they have not yet shown in this War.
    phrase: champion(player)
    value: highest(player.hand where it.numbered and not it.at_war, it.number)

verbs:
  spin_wheel:
    about: A player spins the wheel.
    phrase: (player) spins the wheel
    do: |
      spin_due = false
      say "{player} spins the wheel"
      the wheel gives roll(wheel) to player
  wheel_stops:
    about: The wheel stops on one of its outcomes, each of which is a rule.
    phrase: the wheel gives (wheel outcome) to (player)

rules:
  spin-card:
    about: A Spin card makes the next player spin.
    after: effect
    when: card.spin and (start_card_spins or not opening)
    do: spin_due = true
  spin-replaces-turn:
    about: The spin takes the place of the spinner's turn.
    after: [end_turn, open_round]
    do: |
      while spin_due
        turn spins the wheel
        settle
        play moves on
  last-spin:
    about: A Spin card that is a last card wins the round, but the wheel is spun before the scoring.
    after: end_round
    stage: last_debt
    when: spin_due
    do: first(around(round_winner) where not it.out) spins the wheel
  wheel-leaves-a-card:
    about: If wheel_can_win is turned off, the wheel never takes a player's last card.
    adjust: spare
    when: not wheel_can_win
    add: -1
  wild-ends-search:
    about: A wild, too, stops a spinner who is drawing until a colour appears.
    allow: stop_taking
    when: card.wild

  wheel-almost-uno:
    about: On Almost UNO, the spinner discards down to 2 cards. The top one takes effect.
    after: wheel_stops
    when: outcome is almost_uno
    do: |
      announce "The wheel stops on Almost UNO: {player} discards down to 2 cards"
      player sheds count(player.hand) - 2 of player.hand
  wheel-discard-number:
    about: On Discard Number, the spinner picks a number and discards any of their cards of it.
    after: wheel_stops
    when: outcome is discard_number
    do: |
      announce "The wheel stops on Discard Number: {player} may discard cards of one number"
      let numbered = player.hand where it.numbered
      let chosen = player chooses from distinct(numbered.number) asking "Discard which number?"
      player may shed numbered where it.number == chosen
  wheel-discard-color:
    about: >
      On Discard Colour, the spinner picks a colour and discards any of their cards of it. The top one
      takes effect.
    after: wheel_stops
    when: outcome is discard_color
    do: |
      announce "The wheel stops on Discard Colour: {player} may discard cards of one colour"
      let colored = player.hand where not it.wild
      let chosen = player chooses from distinct(colored.color) asking "Discard which colour?"
      player may shed colored where it.color == chosen
  wheel-draw-red:
    about: On Draw Red, the spinner draws until a red card or a wild appears.
    after: wheel_stops
    when: outcome is draw_red
    do: |
      announce "The wheel stops on Draw Red: {player} draws until red or a wild appears"
      player takes until red
  wheel-draw-blue:
    about: On Draw Blue, the spinner draws until a blue card or a wild appears.
    after: wheel_stops
    when: outcome is draw_blue
    do: |
      announce "The wheel stops on Draw Blue: {player} draws until blue or a wild appears"
      player takes until blue
  wheel-trade-hands:
    about: On Trade Hands, every hand passes to the left. A player who has just gone out gets none.
    after: wheel_stops
    when: outcome is trade_hands
    do: |
      announce "The wheel stops on Trade Hands: every hand passes to the left"
      let finished = players where count(it.hand) == 0
      finished.out = true; hands move to the left; finished.out = false
  wheel-show-hand:
    about: On Show Hand, the spinner shows their hand to all, once.
    after: wheel_stops
    when: outcome is show_hand
    do: |
      announce "The wheel stops on Show Hand: {player} shows their cards"
      show "{player} holds {player.hand}" to seats
  wheel-war:
    about: >
      On War, all show their highest number card, and tied players their next highest. The winner
      discards all that they showed, and play goes on from them.
    after: wheel_stops
    when: outcome is war
    do: |
      announce "The wheel stops on War: the highest number card wins"
      seats.hand.at_war = false
      let winner = player
      let tied = [player] + opponents
      while true
        let armed = tied where champion(it) is not none
        if not any(armed)
          winner = if tied_war_has_winner then first(tied) else none
          stop
        tied = armed where champion(it).number == max(each(armed, champion(it).number))
        for other in armed
          show "{other} shows {champion(other)}" to seats
          champion(other).at_war = true
        if count(tied) == 1 then winner = first(tied); stop
      if winner is none
        announce "Nobody wins the War"
      else
        announce "{winner} wins the War"
        winner begins a turn
        winner sheds all winner.hand where it.at_war
  wheel-uno-spin:
    about: >
      On UNO Spin, the first player to shout discards a card of their choice. It takes effect, and play
      goes on from them.
    after: wheel_stops
    when: outcome is uno_spin
    do: |
      announce "The wheel stops on UNO Spin: the first to shout discards a card"
      let winner = (players where count(it.hand) > 0) race to shout asking "Shout UNO Spin!"
      announce "{winner} shouts first"
      winner begins a turn
      winner sheds 1 of winner.hand

tests:
  - name: A Spin card matches as its number, and the spin takes the next player's turn
    hands: &table
      p1: [red 3 spin, red 1, red 2]
      p2: [blue 7, green 7, blue draw2, blue 1, wild]
      p3: [yellow 4, yellow 6, yellow 9]
    top: green 3
    rolls: {wheel: [show_hand]}
    steps:
      - p1 play red 3 spin
      - expect: {turn: p3, told: {p1: blue draw2, p3: Show Hand}, sees: {p1: {p2.hand: []}}}

  - name: Almost UNO leaves 2 cards, and the top discard takes effect
    hands: *table
    top: red 9
    rolls: {wheel: [almost_uno]}
    steps:
      - p1 play red 3 spin
      - p2 choose wild
      - p2 cannot choose none
      - p2 choose blue 7
      - p2 choose blue draw2
      - expect: {turn: p3, owed: 2, color: blue, hands: {p2: [green 7, blue 1]}}

  - name: Discard Number takes any cards of one number
    hands: *table
    top: red 9
    rolls: {wheel: [discard_number]}
    steps:
      - p1 play red 3 spin
      - p2 choose 7
      - p2 cannot choose blue 1
      - p2 choose green 7
      - p2 choose none
      - expect: {turn: p3, top: green 7, sizes: {p2: 4}}

  - name: Discard Colour takes any cards of one colour, and only the top one takes effect
    hands: *table
    top: red 9
    rolls: {wheel: [discard_color]}
    steps:
      - p1 play red 3 spin
      - p2 choose blue
      - p2 choose blue draw2
      - p2 choose blue 1
      - p2 choose blue 7
      - expect: {turn: p3, owed: 0, hands: {p2: [green 7, wild]}}

  - name: Draw Red stops at red
    hands: *table
    top: red 9
    draw: [blue 2, green 2, red 7]
    rolls: {wheel: [draw_red]}
    steps:
      - p1 play red 3 spin
      - expect: {turn: p3, sizes: {p2: 8}}

  - name: Draw Blue stops at a wild too
    hands: *table
    top: red 9
    draw: [red 7, wild4, blue 2]
    rolls: {wheel: [draw_blue]}
    steps:
      - p1 play red 3 spin
      - expect: {turn: p3, sizes: {p2: 7}}

  - name: Trade Hands passes every hand to the left
    hands: *table
    top: red 9
    rolls: {wheel: [trade_hands]}
    steps:
      - p1 play red 3 spin
      - expect: {turn: p3, hands: {p1: [yellow 4, yellow 6, yellow 9], p2: [red 1, red 2]}}

  - name: The highest number wins a War, and play goes on from its holder
    hands: *table
    top: red 9
    rolls: {wheel: [war]}
    steps:
      - p1 play red 3 spin
      - expect: {turn: p1, top: yellow 9, sizes: {p1: 2, p2: 5, p3: 2}, told: {p3: p1 shows red 2}}

  - name: The winner of a tied War discards all that they showed
    hands: {p1: [red 3 spin, red 1, red 2], p2: [blue 9, blue 8, blue 1], p3: [green 9, green 2]}
    top: red 9
    rolls: {wheel: [war]}
    steps:
      - p1 play red 3 spin
      - p2 choose blue 9
      - expect: {turn: p3, top: blue 9, hands: {p2: [blue 1]}, sizes: {p3: 2}}

  - name: A tied War that runs out of numbers has no winner
    hands: &tied {p1: [red 3 spin, red 1, red 2], p2: [blue 9, wild], p3: [green 9, green skip]}
    top: red 9
    rolls: {wheel: [war]}
    steps:
      - p1 play red 3 spin
      - expect: {turn: p3, sizes: {p1: 2, p2: 2, p3: 2}}

  - name: With tied_war_has_winner it goes to the spinner
    set: {tied_war_has_winner: true}
    hands: *tied
    top: red 9
    rolls: {wheel: [war]}
    steps:
      - p1 play red 3 spin
      - expect: {turn: p3, hands: {p2: [wild]}}

  - name: The first to shout discards a card, and play goes on from them
    hands: *table
    top: red 9
    rolls: {wheel: [uno_spin]}
    steps:
      - p1 play red 3 spin
      - p3 shout
      - p3 choose yellow 6
      - expect: {turn: p1, top: yellow 6, sizes: {p3: 2}}

  - name: A wild that is discarded names a colour
    hands: *table
    top: red 9
    rolls: {wheel: [uno_spin]}
    steps:
      - p1 play red 3 spin
      - p2 shout
      - p2 choose wild
      - p2 choose green
      - expect: {turn: p3, color: green}

  - name: A Spin card that is discarded makes the next player spin
    hands: {p1: [red 3 spin, red 1, red 2], p2: [blue 1 spin, blue 8, blue 9], p3: [green 9, green 2]}
    top: red 9
    rolls: {wheel: [almost_uno, show_hand]}
    steps:
      - p1 play red 3 spin
      - p2 choose blue 1 spin
      - expect: {turn: p1, told: {p1: p3 holds}}

  - name: A discard by the wheel can win the round
    hands: &sevens {p1: [red 3 spin, red 1, red 2], p2: [blue 7, green 7]}
    top: red 9
    rolls: {wheel: [discard_number]}
    steps:
      - p1 play red 3 spin
      - p2 choose blue 7
      - p2 choose green 7
      - expect: {round_winner: p2, scores: {p2: 3}}

  - name: Without wheel_can_win the last card stays
    set: {wheel_can_win: false}
    hands: *sevens
    top: red 9
    rolls: {wheel: [discard_number]}
    steps:
      - p1 play red 3 spin
      - p2 choose blue 7
      - expect: {turn: p1, hands: {p2: [green 7]}}

  - name: The wheel is spun after a last card too
    hands: &last {p1: [red 3 spin], p2: [blue 1], p3: [green 2, green 4]}
    top: red 9
    draw: [green 5, red 7]
    rolls: {wheel: [draw_red]}
    steps:
      - p1 play red 3 spin
      - expect: {round_winner: p1, scores: {p1: 19}}

  - name: A last Spin card wins even if the hands then move
    hands: *last
    top: red 9
    rolls: {wheel: [trade_hands]}
    steps:
      - p1 play red 3 spin
      - expect: {round_winner: p1, out: [], hands: {p1: [], p3: [blue 1]}, scores: {p1: 7}}

  - name: A Spin card as start card causes no spin
    hands: *table
    draw: [red 4 spin]
    steps:
      - expect: {turn: p1}

  - name: With start_card_spins the first player spins
    set: {start_card_spins: true}
    hands: *table
    draw: [red 4 spin]
    rolls: {wheel: [show_hand]}
    steps:
      - expect: {turn: p2}
