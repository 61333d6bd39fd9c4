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
    about: Whether the victim loses the turn, dare or draw. That they do is this project's own choice.
    default: true
  dare_may_start:
    about: Whether a dare can be the start card. That it goes back is this project's own choice.
    default: false
  dares_are_judged:
    about: >
      Whether the others judge a dare; if not, trying is enough. A random bot takes a dare half the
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
    about: A player owes 2 cards, unless they do the card's dare.
    phrase: (player) dares (target) with (card)
    do: |
      target owes 2
      open_dare = item(dares, (card.label - 1) % max(count(dares), 1) + 1)
      announce "Dare {card.label} for {target}: {open_dare}"
  try_dare:
    about: A dare that is done clears the debt. One that fails costs the cards.
    phrase: (player) tries the dare
    do: |
      if not dares_are_judged or opponents judge "Did {player} do the dare? {open_dare}"
        announce "{player} does the dare"
        clear the debt
      else
        announce "{player} fails the dare"
        player pays debt.amount

actions:
  dare:
    about: Do the dare in place of drawing. If the others judge that you failed, you draw after all.
    when: debt_due and open_dare is not none
    do: |
      player tries the dare
      if player loses the turn then end the turn

rules:
  dare-or-draw:
    about: The victim of a dare has a choice.
    instead: state_debt
    when: debt.card in [dare, wild_dare]
    do: say "{debt.seat} must do a dare or draw {debt.amount}"
  dare-is-over:
    about: A dare is over once it is done or paid for.
    after: clear_debt
    do: open_dare = none
  victim-plays-on:
    about: Without dare_costs_turn, the victim of a dare still has their turn.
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
