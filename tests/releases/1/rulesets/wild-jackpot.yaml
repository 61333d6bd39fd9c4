name: Wild Jackpot
about: >
  The player of a Jackpot pulls the lever of a machine that hands out rule cards. That 1 to 5 are the
  numbers that come twice is this project's own choice, and so are the last three rule cards.
extends: classic

settings:
  lever:
    about: The odds of each outcome. That they are equal is this project's own choice.
    default: {chosen_player: 1, right_player: 1, left_player: 1, everyone: 1, discard_colors: 1,
              draw_four: 1}
  lever_after_every_card:
    about: Whether the lever is pulled after every card. This setting is this project's own.
    default: false

zones:
  machine: {label: Machine, about: The rule cards that have yet to come out.}
  obeyed: {seen_by: everyone, label: Rule cards used, about: The rule cards that are set aside.}

variables:
  pulls: {lasts: turn, about: How often this turn's player has still to pull the lever.}

cards:
  6..9: {change: true, per_color: 1}
  wild: {change: true, wilds: 2}
  jackpot:
    {title: Jackpot, icon: $, per_color: 4, points: 40, effect: pulls += 1, aliases: [j, jp],
     about: "Its player pulls the lever, unless it was their last card."}
  wild_jackpot:
    {title: Wild Jackpot, icon: W$, wilds: 2, points: 50, effect: pulls += 1, aliases: [wj, wjp],
     about: "Its player names any colour and pulls the lever, unless it was their last card."}

  # The rule cards. `player` is whoever gets one, and its `about` is read out.
  down_to_two:
    title: Down to Two
    about: Put cards under the discard pile until you hold only 2.
    pile: machine
    copies: 1
    effect: while count(player.hand) > 2 do player gives up one of player.hand
  up_to_seven:
    title: Up to Seven
    about: Fill your hand up to 7 cards.
    pile: machine
    copies: 1
    effect: player takes 7 - count(player.hand)
  longest_run:
    title: Longest Run
    about: Your longest run of numbers, in any colours, goes under the discard pile.
    pile: machine
    copies: 1
    effect: |
      let low = highest(0..9, run_length(player, it))
      for step in low..low + run_length(player, low) - 1
        player gives up one of player.hand where it is step
  wilds_away:
    title: Wilds Away
    about: Every wild that you hold goes under the discard pile.
    pile: machine
    copies: 1
    effect: player discards player.hand where it.wild
  share_the_load:
    title: Share the Load
    about: Take 2 cards, unseen, from the opponent who holds the most.
    pile: machine
    copies: 1
    effect: |
      let other = highest(opponents, count(it.hand))
      repeat min(2, count(other.hand)) times other gives pick(other.hand) to player
  small_gift:
    title: Small Gift
    about: Give one of your cards to the player on your left.
    pile: machine
    copies: 1
    effect: |
      let gift = player chooses from player.hand asking "Give which card to {left(player)}?"
      player gives gift to left(player)
  open_book:
    title: Open Book
    about: Let everyone have one look at your hand.
    pile: machine
    copies: 1
    effect: show "{player} holds {player.hand}" to seats
  change_places:
    title: Change Places
    about: Exchange hands with the player on your right.
    pile: machine
    copies: 1
    effect: swap player.hand with right(player).hand

functions:
  holds_run:
    about: Whether a player holds every number from one to another.
    phrase: holds_run(player, number low, number high)
    value: not any(low..high where it not in (player.hand where it.numbered).number)
  run_length:
    about: How many numbers in a row a player holds, from this one up.
    phrase: run_length(player, number low)
    value: count(low..9 where holds_run(player, low, it))

verbs:
  lever_stops:
    about: The lever gives one of its outcomes, each of which is a rule.
    phrase: the lever gives (lever outcome) to (player)
  get_rule_card:
    about: A player obeys the machine's next rule card, which is set aside until all are used.
    phrase: (player) gets a rule card
    do: |
      if not any(machine) then move obeyed to machine; shuffle machine
      if any(machine) and not player.out
        deal 1 from machine to obeyed
        announce "Rule card for {player}: {about(last(obeyed))}"
        last(obeyed) takes effect for player
        settle
  award_rule_card:
    about: A player picks who gets a rule card, and may pick themselves.
    phrase: (player) awards a rule card
    do: (player chooses from players asking "Who gets a rule card?") gets a rule card
  give_up:
    about: A player puts one of those cards under the discard pile.
    phrase: (player) gives up one of (cards)
    do: |
      let chosen = player chooses from cards asking "Put which card under the discard pile?"
      player discards chosen

rules:
  load-machine:
    about: The rule cards are shuffled into the machine for each round.
    after: set_up
    do: shuffle machine
  jackpot-start:
    about: On a Jackpot as start card, the first player picks who gets a rule card.
    after: turn_up
    when: top in [jackpot, wild_jackpot]
    do: next awards a rule card
  pull-lever:
    about: The player of a Jackpot pulls the lever, if they still hold a card.
    after: play
    stage: settled
    runs_after: answer-passes-debt
    do: |
      if lever_after_every_card then pulls = max(pulls, 1)
      while pulls > 0 and count(player.hand) > 0
        pulls -= 1
        say "{player} pulls the lever"
        the lever gives roll(lever) to player

  lever-chosen-player:
    about: The lever may give a rule card to a player of the puller's choice, the puller included.
    after: lever_stops
    when: outcome is chosen_player
    do: |
      announce "The lever: {player} picks who gets a rule card"
      player awards a rule card
  lever-right-player:
    about: The lever may give a rule card to the player on the puller's right.
    after: lever_stops
    when: outcome is right_player
    do: |
      announce "The lever: a rule card for the player on the right"
      right(player) gets a rule card
  lever-left-player:
    about: The lever may give a rule card to the player on the puller's left.
    after: lever_stops
    when: outcome is left_player
    do: |
      announce "The lever: a rule card for the player on the left"
      left(player) gets a rule card
  lever-everyone:
    about: The lever may give everyone a rule card, from the puller onward.
    after: lever_stops
    when: outcome is everyone
    do: |
      announce "The lever: a rule card for everyone"
      for other in [player] + opponents do other gets a rule card
  lever-discard-colors:
    about: The lever may let the puller discard up to one card of each colour. Each takes effect.
    after: lever_stops
    when: outcome is discard_colors
    do: |
      announce "The lever: {player} may discard one card of each colour"
      let rest = player.hand where not it.wild
      while any(rest)
        let chosen = player may choose from rest asking "Discard which card? Your last goes on top"
        if chosen is none then stop
        player lays chosen for effect
        chosen takes effect for player
        rest = rest where it.color != chosen.color
  lever-draw-four:
    about: The lever may make the puller draw 4.
    after: lever_stops
    when: outcome is draw_four
    do: |
      announce "The lever: {player} draws 4"
      player takes 4

tests:
  - name: The puller picks who gets a rule card, and Down to Two leaves two cards
    hands: &table
      p1: [red jackpot, red skip, blue draw2, blue 9, wild_jackpot]
      p2: [blue 1, green 2, red 3, yellow 5, yellow 6, wild]
      p3: [green 7, green 8]
    top: red 4
    piles: {machine: [down_to_two]}
    rolls: {lever: [chosen_player]}
    steps:
      - p1 play red jackpot
      - p1 choose p1
      - expect: {told: {p3: until you hold only 2}}
      - p1 choose red skip
      - p1 choose blue 9
      - expect: {turn: p2, top: red jackpot, sizes: {p1: 2}, zones: {obeyed: [down_to_two]}}

  - name: A Wild Jackpot names its colour first, and the player on the right fills up to seven
    hands: *table
    top: red 4
    piles: {machine: [up_to_seven]}
    rolls: {lever: [right_player]}
    steps:
      - p1 play wild_jackpot
      - p1 choose green
      - expect: {turn: p2, color: green, sizes: {p3: 7}}

  - name: The player on the left gives up their longest run
    hands: *table
    top: red 4
    piles: {machine: [longest_run]}
    rolls: {lever: [left_player]}
    steps:
      - p1 play red jackpot
      - expect: {turn: p2, hands: {p2: [yellow 5, yellow 6, wild]}}

  - name: Everyone gets a rule card, from the puller onward
    hands: *table
    top: red 4
    piles: {machine: [wilds_away, open_book, share_the_load]}
    rolls: {lever: [everyone]}
    steps:
      - p1 play red jackpot
      - expect: {hands: {p1: [red skip, blue draw2, blue 9]}, sizes: {p2: 4, p3: 4}}
      - expect: {turn: p2, told: {p1: p2 holds blue 1}}

  - name: Small Gift and Change Places move cards between neighbours
    hands: {p1: [red jackpot, red 1, red 2], p2: [blue 1, blue 2]}
    top: red 4
    piles: {machine: [small_gift, change_places]}
    rolls: {lever: [everyone]}
    steps:
      - p1 play red jackpot
      - p1 choose red 2
      - expect: {hands: {p1: [blue 1, blue 2, red 2], p2: [red 1]}}

  - name: One card of each colour may go, and the action cards take effect
    hands: *table
    top: red 4
    rolls: {lever: [discard_colors]}
    steps:
      - p1 play red jackpot
      - p1 cannot choose wild_jackpot
      - p1 choose blue draw2
      - p1 cannot choose blue 9
      - p1 choose red skip
      - expect: {turn: p3, top: red skip, sizes: {p1: 2, p2: 8}}

  - name: The puller draws 4
    hands: *table
    top: red 4
    rolls: {lever: [draw_four]}
    steps:
      - p1 play red jackpot
      - expect: {turn: p2, sizes: {p1: 8}}

  - name: Rule cards come back once all are used
    drop: [down_to_two, up_to_seven, longest_run, share_the_load, small_gift, change_places]
    hands: *table
    top: red 4
    rolls: {lever: [everyone]}
    piles: {machine: [open_book, wilds_away]}
    steps:
      - p1 play red jackpot
      - expect: {told: {p1: Rule card for p3}, sizes: {p1: 4, p2: 5, p3: 2}}

  - name: A rule card can win the round
    hands: {p1: [red jackpot, red 1, red 2], p2: [wild, wild4]}
    top: red 4
    piles: {machine: [wilds_away]}
    rolls: {lever: [left_player]}
    steps:
      - p1 play red jackpot
      - expect: {round_winner: p2, scores: {p2: 3}}

  - name: A last Jackpot just wins
    set: {lever: {draw_four: 1}}
    hands: {p1: [red jackpot], p2: [blue jackpot, wild_jackpot]}
    top: red 4
    steps:
      - p1 play red jackpot
      - expect: {round_winner: p1, scores: {p1: 90}}

  - name: With lever_after_every_card a number pulls it too
    set: {lever_after_every_card: true}
    hands: {p1: [red 1, red 2], p2: [blue 1, blue 2]}
    top: red 4
    rolls: {lever: [draw_four]}
    steps:
      - p1 play red 1
      - expect: {sizes: {p1: 5}}

  - name: On a Jackpot as start card the first player picks who gets a rule card
    hands: *table
    draw: [green jackpot]
    piles: {machine: [up_to_seven]}
    steps:
      - p1 choose p3
      - expect: {turn: p1, sizes: {p3: 7}}
