name: Roboto
about: >
  A robot picks who begins, and now and then interrupts with a command and names who plays next. That
  the cards score as in the classic game is this project's own choice.
extends: classic
use: [number-start]
drop: [wild-start-redraw]
set: {max_players: 6}

settings:
  interruptions:
    about: How often the robot speaks after a card. These odds are this project's own choice.
    default: {quiet: 6, interrupt: 1}
  commands:
    about: The odds of each command. That they are equal is this project's own choice.
    default: {stunt: 1, duel: 1, discard_color: 1, exchange: 1, extra_turn: 1}
  table_stunt:
    about: >
      What everyone does when the robot calls for the stunt. This one is this project's own choice.
    type: text
    default: Put both hands on your head and beep
  robot_lines:
    about: What the robot says as it interrupts. The lines are this project's own.
    type: texts
    default:
      - Bzzt! Cards down, humans.
      - I have computed a better idea.
      - This game is too orderly. Correcting.
      - Pardon my gears.

variables:
  guest: {type: seat, lasts: turn, about: Who has been given an extra turn.}

functions:
  bystanders:
    about: The players whom the robot has not named to play next.
    value: players where it != next

verbs:
  robot_orders:
    about: The robot gives one of its commands, each of which is a rule.
    # In those rules, `next` is whoever the robot has picked to play next.
    phrase: the robot orders (commands command)

rules:
  robot-picks-starter:
    about: The robot picks who begins.
    after: deal
    do: |
      pick(players) goes next
      announce "Robot: {next}, you begin"
  robot-interrupts:
    about: >
      After a card that leaves no debt open, the robot may give a command. It then names who plays
      next, who can be anyone.
    after: play
    stage: turn_end
    runs_after: play-ends-turn
    when: phase is fresh and debt.seat is none
    do: |
      if roll(interruptions) is interrupt
        let mover = pick(players)
        mover goes next
        if any(robot_lines) then announce "Robot: {pick(robot_lines)}"
        the robot orders roll(commands)
        settle
        if guest is none
          announce "Robot: {next}, you play next"
          play moves on
        else
          guest begins a turn
          mover goes next

  robot-stunt:
    about: On its command, everyone does the table's stunt, and the slowest draws 2.
    after: robot_orders
    when: command is stunt
    do: |
      announce "Robot: Everyone! {table_stunt}"
      let slowest = players judge "Who was the slowest?" among players
      announce "Robot: Too slow, {slowest}"
      slowest takes 2
  robot-duel:
    about: On its command, two players race to zap each other, and the loser draws 2.
    after: robot_orders
    when: command is duel
    do: |
      let one = pick(players)
      let other = pick(players where it != one)
      announce "Robot: {one} and {other}, duel! The first to zap wins"
      let winner = [one, other] race to zap asking "Zap your rival!"
      announce "Robot: {winner} wins the duel"
      (if winner == one then other else one) takes 2
  robot-discard-color:
    about: >
      On its command, a player discards all their cards of one colour, their last ones too. The top one
      takes effect on whoever plays next.
    after: robot_orders
    when: command is discard_color
    do: |
      let lucky = pick(bystanders)
      let chosen = pick(colors)
      announce "Robot: {lucky}, discard all your {chosen} cards"
      if chosen not in lucky.hand then say "{lucky} has none"
      lucky sheds all lucky.hand where it.color == chosen
  robot-exchange:
    about: On its command, two players exchange hands.
    after: robot_orders
    when: command is exchange
    do: |
      let one = pick(players)
      let other = pick(players where it != one)
      announce "Robot: {one} and {other}, exchange hands"
      swap one.hand with other.hand
  robot-extra-turn:
    about: On its command, a player takes an extra turn before the one who is named to play next.
    after: robot_orders
    when: command is extra_turn
    do: |
      guest = pick(bystanders)
      announce "Robot: {guest}, take an extra turn. Then {next} plays"

tests:
  - name: The robot picks who begins
    rules:
      deal-for-real: {before: turn_up, do: deal the hands}
    hands: {p1: [], p2: [], p3: []}
    rolls: {pick: [p3]}
    steps:
      - expect: {turn: p3, told: {p1: "Robot: p3, you begin"}}

  - name: An action card cannot start, and a quiet robot changes nothing
    hands: &table
      p1: [red 1, red draw2, green 1]
      p2: [blue 1, blue draw2, green 2]
      p3: [yellow 1, yellow 2]
    draw: [red skip, wild, red 3]
    rolls: {interruptions: [quiet]}
    steps:
      - expect: {top: red 3}
      - p1 play red 1
      - expect: {turn: p2}

  - name: The robot waits while a debt is open
    set: {interruptions: {interrupt: 1}}
    hands: *table
    top: red 3
    steps:
      - p1 play red draw2
      - expect: {turn: p2, owed: 2, not_told: {p1: Robot}}

  - name: The slowest at the stunt draws 2, and the robot may name anyone to play next
    set: &terse {robot_lines: []}
    hands: *table
    top: red 3
    rolls: {interruptions: [interrupt], commands: [stunt], pick: [p1]}
    steps:
      - p1 play red 1
      - expect: {told: {p2: both hands on your head}}
      - p2 choose p3
      - expect: {turn: p1, sizes: {p3: 4}, told: {p2: "p1, you play next"}}

  - name: The loser of a duel draws 2
    set: *terse
    hands: *table
    top: red 3
    rolls: {interruptions: [interrupt], commands: [duel], pick: [p2, p1, p3]}
    steps:
      - p1 play red 1
      - p2 cannot zap
      - p3 zap
      - expect: {turn: p2, sizes: {p1: 4, p3: 2}}

  - name: A card that is discarded by command takes effect on whoever plays next
    set: *terse
    hands: *table
    top: red 3
    rolls: {interruptions: [interrupt], commands: [discard_color], pick: [p1, p2, blue]}
    steps:
      - p1 play red 1
      - p2 choose blue draw2
      - expect: {turn: p1, owed: 2, color: blue, hands: {p2: [green 2]}}

  - name: A command can put a player out of cards
    set: *terse
    hands: *table
    top: red 3
    rolls: {interruptions: [interrupt], commands: [discard_color], pick: [p1, p3, yellow]}
    steps:
      - p1 play red 1
      - p3 choose yellow 1
      - expect: {round_winner: p3}

  - name: Two players exchange hands, and the robot has a line for it
    set: {robot_lines: [Beep.]}
    hands: *table
    top: red 3
    rolls: {interruptions: [interrupt], commands: [exchange], pick: [p3, Beep., p1, p3]}
    steps:
      - p1 play red 1
      - expect: {turn: p3, hands: {p1: [yellow 1, yellow 2]}, told: {p2: "Robot: Beep."}}

  - name: An extra turn comes before the player who is named
    set: *terse
    hands: *table
    top: red 3
    rolls: {interruptions: [interrupt, quiet], commands: [extra_turn], pick: [p2, p3]}
    steps:
      - p1 play red 1
      - p3 play yellow 1
      - expect: {turn: p2}
