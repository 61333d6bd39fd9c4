name: Dare
about: >
  Sixteen cards each name a dare from the table's list. The next player does it, or draws 2. That
  there is one card for each number is this project's own choice.
extends: classic
drop: [draw2, wild, wild4, stack-draw-two, wild-start-redraw]

settings:
  dare_list:
    about: The list of dares that the table plays with.
    choices: [family, show_off, daredevil, own]
    default: family
  dare_costs_turn:
    about: >
      Whether the victim loses the turn, dare or draw. That they do is this project's own choice.
    default: true
  dare_may_start:
    about: Whether a dare can be the start card. That it goes back is this project's own choice.
    default: false
  dares_are_judged:
    about: >
      Whether the table judges a dare; if not, trying is enough. A random bot takes a dare half the
      time, and bots judge only if no person can, by a toss of a coin. That is this project's own choice.
    default: true
  own_dares:
    about: The table's own dares, for `dare_list` own. A list of fewer than 16 goes round again.
    type: texts
    default: []
  family_dares:
    about: Gentle dares. They are this project's own.
    type: texts
    default:
      - Say something kind about each player.
      - Name five animals in ten seconds.
      - Hum a tune until somebody names it.
      - Count down from twenty in twos.
      - Make the sounds of three farm animals.
      - Mime your breakfast until somebody guesses it.
      - Say the days of the week backwards.
      - Point at four things of four different colours.
      - Wave goodbye in three different ways.
      - Spell your own name backwards.
      - Name a food for each letter from A to E.
      - Yawn like a very sleepy lion.
      - Think of three words that rhyme with play.
      - Draw a house in the air with your elbow.
      - Tell the table the best thing about your day.
      - Clap a rhythm for the others to copy.
  show_off_dares:
    about: Dares for performers. They are this project's own.
    type: texts
    default:
      - Sing what you had for lunch as an opera.
      - Give a thank-you speech for winning this game.
      - Read tomorrow's weather as a pirate.
      - Dance for ten seconds without leaving your chair.
      - Sell the table a spoon in three sentences.
      - Play a drum solo on drums that are not there.
      - Make up a two-line poem about the top card.
      - Describe the last turn like a sports reporter.
      - Be a statue of a hero for a count of ten.
      - Tell a joke, and take a bow.
      - Conduct an orchestra to its grand finish.
      - Act out a cat that has just seen the bath.
      - Introduce each player as a circus star.
      - Tell a fairy tale in three sentences.
      - Mime being stuck inside a small box.
      - Say hello as a giant, a mouse and a ghost.
  daredevil_dares:
    about: Harder dares, all harmless. They are this project's own.
    type: texts
    default:
      - Stand on one leg for a count of fifteen.
      - Keep a straight face for ten seconds while the others pull faces.
      - Balance a card on your head while you stand up and sit down.
      - Say "six slim swans swam south" three times, fast.
      - Say the alphabet backwards from M.
      - Pat your head and rub your tummy, then swap hands.
      - Answer three questions without saying yes or no.
      - Do five star jumps.
      - Talk about socks for twenty seconds without stopping.
      - Name ten countries in twenty seconds.
      - Close your eyes and say what colours everyone is wearing.
      - Balance a card on one fingertip for a count of five.
      - Count to thirty, and clap in place of every third number.
      - Walk ten steps heel to toe.
      - Write your name in the air with both hands at once.
      - Say a sentence of six words that all start with B.

variables:
  open_dare: {type: text, seen_by: everyone, label: Dare, about: The dare that is waiting to be done.}

cards:
  dare:
    title: Dare
    about: The next player does the dare of this number, or draws 2.
    icon: "!"
    aliases: d
    points: 20
    effect: player dares next with card
  wild_dare:
    title: Wild Dare
    about: Its player names any colour. The next player does the dare of this number, or draws 2.
    icon: W!
    aliases: [wd, wild]
    wilds: 0
    points: 50
    effect: player dares next with card

deck: [red dare 1, red dare 2, yellow dare 3, yellow dare 4, green dare 5, green dare 6,
       blue dare 7, blue dare 8, wild_dare 9, wild_dare 10, wild_dare 11, wild_dare 12,
       wild_dare 13, wild_dare 14, wild_dare 15, wild_dare 16]

functions:
  dares:
    about: The dares in play. An empty list of the table's own gives way to the family list.
    value: >
      if dare_list is own and any(own_dares) then own_dares
      else if dare_list is show_off then show_off_dares
      else if dare_list is daredevil then daredevil_dares
      else family_dares

verbs:
  set_dare:
    about: The victim of a dare owes 2 cards, unless they do it.
    phrase: (player) dares (target) with (card)
    do: |
      target owes 2
      open_dare = item(dares, (card.label - 1) % max(count(dares), 1) + 1)
      announce "Dare {card.label} for {target}: {open_dare}"
  try_dare:
    about: A dare that is done clears the debt. One that fails costs the cards.
    phrase: (player) tries the dare
    do: |
      say "{player} takes the dare"
      # The victim is asked last, so that a person among bots is not judged by a coin.
      if not dares_are_judged or opponents + player judge "Did {player} do the dare? {open_dare}"
        announce "{player} has done the dare"
        clear the debt
      else
        announce "{player} has failed the dare"
        player pays debt.amount

actions:
  dare:
    about: Do the dare in place of drawing. If the table judges that you failed, you draw after all.
    when: debt_due and open_dare is not none
    do: |
      player tries the dare
      if player loses the turn then end the turn

rules:
  dare-or-draw:
    about: The victim is told to do the dare or to draw.
    instead: state_debt
    when: debt.card in [dare, wild_dare]
    do: say "{debt.seat} must do a dare or draw {debt.amount}"
  dare-is-over:
    about: A dare is over once it is done or paid for.
    after: clear_debt
    do: open_dare = none
  victim-plays-on:
    about: If dare_costs_turn is turned off, the victim of a dare still has their turn.
    forbid: lose_turn
    when: not dare_costs_turn
  no-dare-start:
    about: A dare that is turned up as the start card goes back.
    forbid: start_card
    when: not dare_may_start and card in [dare, wild_dare]
  last-dare:
    about: A dare that is played as a last card is still done, or paid for.
    after: end_round
    stage: last_debt
    when: open_dare is not none
    do: if debt.seat agrees to "Will you do the dare? {open_dare}" then debt.seat tries the dare
  last-debt-counts: {change: true, runs_after: last-dare}

tests:
  - name: The victim may draw 2 in place of the dare
    hands: &table {p1: [red dare 2, red 1, red 2], p2: [blue dare 7, red 4], p3: [green 1, green 2]}
    top: red 3
    steps:
      - p1 cannot dare
      - p1 play red dare 2
      - expect: {owed: 2, told: {p3: Name five animals}}
      - p2 cannot play blue dare 7
      - p2 draw
      - expect: {turn: p3, sizes: {p2: 4}, variables: {open_dare: none}}

  - name: A dare that is done costs only the turn, as the table judges
    hands: *table
    top: red 3
    steps:
      - p1 play red dare 2
      - p2 dare
      - p3 choose yes
      - expect: {turn: p3, owed: 0, sizes: {p2: 2}}

  - name: A dare that fails costs 2
    hands: *table
    top: red 3
    steps:
      - p1 play red dare 2
      - p2 dare
      - p1 choose no
      - expect: {turn: p3, sizes: {p2: 4}}

  - name: A table may trust its players and let them play on, and any dare matches another
    set: {dares_are_judged: false, dare_costs_turn: false}
    hands: *table
    top: red 3
    steps:
      - p1 play red dare 2
      - p2 dare
      - p2 play blue dare 7
      - expect: {turn: p3, owed: 2}

  - name: A Wild Dare names a colour, and takes its dare from the chosen list
    set: {dare_list: daredevil}
    hands: &wild {p1: [wild_dare 16, red 1, red 2], p2: [blue 1, blue 2]}
    top: red 3
    steps:
      - p1 play wild_dare 16
      - p1 choose blue
      - expect: {color: blue, owed: 2, told: {p2: all start with B}}

  - name: The show-off list has other dares
    set: {dare_list: show-off}
    hands: *table
    top: red 3
    steps:
      - p1 play red dare 2
      - expect: {told: {p2: thank-you speech}}

  - name: A short list of the table's own goes round again
    set: {dare_list: own, own_dares: [Wink., Whistle., Bow.]}
    hands: *wild
    top: red 3
    steps:
      - p1 play wild_dare 16
      - p1 choose blue
      - expect: {told: {p2: Wink.}}

  - name: A last dare that is done saves the cards
    hands: &last {p1: [red dare 1], p2: [blue 1, blue 2]}
    top: red 3
    steps:
      - p1 play red dare 1
      - p2 choose yes
      - p1 choose yes
      - expect: {round_winner: p1, scores: {p1: 3}}

  - name: A last dare that is refused is paid for, and scored
    hands: *last
    top: red 3
    draw: [green 4, green 5]
    steps:
      - p1 play red dare 1
      - p2 choose no
      - expect: {scores: {p1: 12}}

  - name: A dare cannot start
    hands: *table
    draw: [wild_dare 9, green dare 5, red 9]
    steps:
      - expect: {top: red 9, turn: p1, owed: 0}
