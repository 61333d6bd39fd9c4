name: Super Mario
about: >
  The classic game with the Super Star, which sends a draw card back at its player, and two wilds to
  write on. Which character names which card is this project's own choice.
extends: classic

settings:
  attacker_may_answer:
    about: >
      Whether a Super Star hands the attacker the debt, and the turn in which to answer it. That they
      draw at once is this project's own choice.
    default: false
  attacker_loses_turn:
    about: >
      Whether an attacker who draws at once loses their next turn. That they do not is this project's
      own choice.
    default: false

cards:
  star:
    title: Super Star
    about: >
      A wild that may also answer a Draw Two or a Wild Draw Four. The attacker then draws those cards,
      and the turn passes on.
    icon: ☆
    wilds: 2
    points: 50
    effect: |
      if answering and debt.by is none
        clear the debt
      else if answering
        let attacker = debt.by
        announce "{player} is invincible! The cards go back to {attacker}"
        if attacker_may_answer and count(player.hand) > 0
          the debt passes to attacker
          debt.by = player
          attacker goes next
        else
          attacker pays debt.amount
          if attacker_loses_turn then skip attacker
  custom:
    title: Custom Wild
    about: A plain wild, until your own file gives it an effect.
    icon: ✎
    aliases: [c, blank]
    wilds: 2
    points: 50
  0: {change: true, title: Toad}
  1: {change: true, title: Mario}
  2: {change: true, title: Luigi}
  3: {change: true, title: Peach}
  4: {change: true, title: Daisy}
  5: {change: true, title: Yoshi}
  6: {change: true, title: Rosalina}
  7: {change: true, title: Toadette}
  8: {change: true, title: Wario}
  9: {change: true, title: Waluigi}
  skip: {change: true, title: Thwomp Skip, aliases: [s, thwomp]}
  reverse: {change: true, title: Boo Reverse, aliases: [r, rev, boo]}
  draw2: {change: true, title: Goomba Draw Two, aliases: [+2, d2, draw two, goomba]}
  wild: {change: true, title: Kamek Wild, aliases: [w, kamek]}
  wild4:
    change: true
    title: Bowser Draw Four
    aliases: [+4, w4, wild +4, w+4, draw4, draw four, wild draw 4, wild draw four, bowser]

rules:
  star-answers:
    about: A Super Star may answer a Draw Two or a Wild Draw Four.
    allow: answer
    when: card is star and debt.card in [draw2, wild4] and debt.by != player

tests:
  - name: A Super Star sends the cards back, and the turn passes on
    hands: &table {p1: [red draw2, star, red 1], p2: [star, blue 1, blue 2], p3: [green 1, green 2]}
    top: red 3
    steps:
      - p1 play red draw2
      - p2 play Super Star
      - p2 choose green
      - expect: {turn: p3, color: green, owed: 0, sizes: {p1: 4, p2: 2}}
      - p3 play green 1
      - expect: {turn: p1}

  - name: It answers a Wild Draw Four too, and counts as a last card
    hands: {p1: [wild4, red 1, red 2], p2: [star]}
    top: red 3
    draw: [blue 1, blue 2, blue 3, blue 4]
    steps:
      - p1 play wild4
      - p1 choose red
      - p2 play star
      - expect: {round_winner: p2, scores: {p2: 13}}

  - name: The last attacker takes a whole stack
    hands: {p1: [red draw2, red 1, red 2], p2: [blue draw2, blue 1, blue 2], p3: [star, green 1]}
    top: red 3
    steps:
      - p1 play red draw2
      - p2 play blue draw2
      - p3 play star
      - p3 choose green
      - expect: {turn: p1, sizes: {p1: 2, p2: 6}}

  - name: With no debt, a star and a custom card are plain wilds
    hands: {p1: [star, red 1, red 2], p2: [custom, blue 1, blue 2]}
    top: red 3
    steps:
      - p1 play star
      - p1 choose green
      - p2 play custom
      - p2 choose red
      - expect: {turn: p1, sizes: {p1: 2, p2: 2}}

  - name: A start card has no attacker, so a star just cancels its debt
    hands: *table
    draw: [green draw2]
    steps:
      - p1 play star
      - p1 choose red
      - expect: {turn: p2, owed: 0, draw_size: 103}

  - name: With attacker_may_answer the stars go back and forth
    set: {attacker_may_answer: true}
    hands: *table
    top: red 3
    steps:
      - p1 play red draw2
      - p2 play star
      - p2 choose green
      - p1 play star
      - p1 choose red
      - expect: {turn: p2, owed: 2}

  - name: With attacker_loses_turn the attacker is skipped
    set: {attacker_loses_turn: true}
    hands: *table
    top: red 3
    steps:
      - p1 play red draw2
      - p2 play star
      - p2 choose green
      - p3 play green 1
      - expect: {turn: p2}
