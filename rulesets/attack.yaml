name: Attack
about: >
  Also sold as Extreme. A launcher replaces drawing: each press gives a random number of cards, often
  none. Penalties are counted in presses.
extends: classic
use: [discard-all-card, no-play-after-draw]
drop: [0, draw2, wild4, stack-draw-two]
conflicts:
  - draw-until-playable  # one press ends the turn
set: {draw_ends_catch: true, advice_penalty: 4, start_redraw: [trade_hands]}

settings:
  launcher_odds:
    about: How often a press gives each number of cards. These odds are this project's own choice.
    default: {0: 65, 1: 2, 2: 3, 3: 5, 4: 6, 5: 6, 6: 5, 7: 3, 8: 3, 9: 1, 10: 1}
  all_hit_skips:
    about: >
      Whether All Hit costs the next player the turn. That it does not is this project's own choice.
    default: false

words:
  payment: [presses, presses_until_fired]

variables:
  launcher_debt: {type: text, seen_by: everyone, label: Owed, about: How the open debt is paid.}

cards:
  hit2:
    title: Hit Two
    about: The next player presses twice, and loses the turn.
    icon: H2
    aliases: [h2, hit 2, +2]
    per_color: 2
    points: 20
    effect: next owes 2 as presses
  trade_hands:
    title: Trade Hands
    about: Its player exchanges hands with a chosen player. It cannot be a last card.
    icon: ⇆
    aliases: [trade, t]
    per_color: 1
    points: 30
    effect: if not opening then player trades hands
  all_hit:
    title: All Hit
    about: Its player names any colour, and everyone else presses once.
    icon: AH
    aliases: [ah, wild all hit]
    wilds: 2
    points: 50
    effect: |
      everyone else takes 1
      if all_hit_skips then skip next
  hit_fire:
    title: Hit Fire
    about: >
      Its player names any colour. The next player presses until cards come out, and loses the turn.
    icon: HF
    aliases: [hf, wild hit fire]
    wilds: 2
    points: 50
    effect: next owes 1 as presses_until_fired

actions:
  draw: {change: true, about: "Press the launcher, which ends your turn."}
  take_debt: {change: true, about: Press the launcher as often as you owe.}

rules:
  launcher:
    about: >
      For each card that a player would draw, they press the launcher once and take what comes out.
    instead: take
    do: |
      repeat amount times
        let shot = roll(launcher_odds)
        if shot == 0 or nothing_to_draw
          announce "{player} presses the launcher, and nothing comes out"
        else
          announce "{player} presses the launcher, and it fires {shot}!"
          player takes shot for cause
  press-until-fired:
    about: After a Hit Fire, a player presses until cards come out or none is left.
    instead: pay
    when: debt.paid_in is presses_until_fired
    do: |
      let held = count(player.hand)
      # Odds that never fire must not hang the game.
      repeat 1000 times
        player takes 1 for debt
        if count(player.hand) > held or nothing_to_draw then stop
      clear the debt
  debts-are-presses:
    about: A debt is counted in presses.
    instead: state_debt
    do: |
      if debt.paid_in is presses_until_fired
        launcher_debt = "presses, until the launcher fires"
        say "{debt.seat} must press until the launcher fires"
      else
        launcher_debt = "presses of the launcher"
        say "{debt.seat} owes {debt.amount} presses"
  presses-paid:
    about: No press is owed once the debt is gone.
    after: clear_debt
    do: launcher_debt = none
  no-trade-finish:
    about: Trade Hands cannot be a last card.
    forbid: play
    when: card is trade_hands and count(player.hand) == 1

tests:
  - name: A press ends the chance to catch
    hands: {p1: [red 2, red 4], p2: [blue 5, blue 6], p3: [green 5, green 6]}
    top: red 3
    rolls: {launcher_odds: [0]}
    steps: [p1 play red 2, p2 draw, p3 cannot catch p1]

  - name: A press that gives nothing ends the turn, and blocks nothing
    hands: &plain {p1: [blue 1, blue 2], p2: [green 1, green 2]}
    top: red 3
    rolls: {launcher_odds: [0, 0, 0]}
    steps:
      - p1 draw
      - expect: {turn: p2, told: {p2: nothing comes out}}
      - p2 draw
      - p1 draw
      - expect: {turn: p2, blocked: false, sizes: {p1: 2, p2: 2}}

  - name: A press that fires ends the turn, even if a card fits
    hands: *plain
    top: red 3
    draw: [red 1, red 2, red 4]
    rolls: {launcher_odds: [3]}
    steps:
      - p1 draw
      - expect: {turn: p2, sizes: {p1: 5}, told: {p2: it fires 3}, not_told: {p2: red 4}}

  - name: An empty launcher blocks the round
    hands: *plain
    top: red 3
    rest: none
    steps:
      - p1 draw
      - p2 draw
      - expect: {blocked: true}

  - name: Hit Two costs two presses and the turn, and does not stack
    hands: {p1: [red hit2, red 1, red 2], p2: [blue hit2, red 4], p3: [green 1, green 2]}
    top: red 3
    rolls: {launcher_odds: [0, 4]}
    steps:
      - p1 play red hit2
      - expect: {owed: 2, told: {p2: owes 2 presses}}
      - p2 cannot play blue hit2
      - p2 draw
      - expect: {turn: p3, sizes: {p2: 6}, variables: {launcher_debt: none}}

  - name: Hit Fire presses until cards come out
    hands: {p1: [hit_fire, red 1, red 2], p2: [blue 1, blue 2], p3: [green 1, green 2]}
    top: red 3
    rolls: {launcher_odds: [0, 0, 0, 2]}
    steps:
      - p1 play hit_fire
      - p1 choose blue
      - p2 draw
      - expect: {turn: p3, owed: 0, sizes: {p2: 4}}

  - name: All Hit makes everyone else press, and costs nobody a turn
    hands: &all_hit {p1: [all_hit, red 1, red 2], p2: [blue 1, blue 2], p3: [green 1, green 2]}
    top: red 3
    rolls: {launcher_odds: [0, 5]}
    steps:
      - p1 play all_hit
      - p1 choose blue
      - expect: {turn: p2, sizes: {p1: 2, p2: 2, p3: 7}}

  - name: With all_hit_skips the next player loses the turn
    set: {all_hit_skips: true}
    hands: *all_hit
    top: red 3
    steps:
      - p1 play all_hit
      - p1 choose blue
      - expect: {turn: p3}

  - name: Discard All takes its colour with it
    hands: {p1: [red discard_all, red 1, red skip, blue 2, blue 3], p2: [green 1, green 2]}
    top: red 3
    steps:
      - p1 play red discard_all
      - expect: {turn: p2, top: red discard_all, hands: {p1: [blue 2, blue 3]}}

  - name: Trade Hands exchanges hands, and cannot be a last card
    hands: {p1: [red trade_hands, blue trade_hands], p2: [blue 1, blue 2], p3: [green 1, green 2]}
    top: red 3
    steps:
      - p1 play red trade_hands
      - p1 choose p2
      - expect: {hands: {p1: [blue 1, blue 2], p2: [blue trade_hands]}}
      - p2 cannot play blue trade_hands

  - name: A missed UNO costs 2 presses, and advice 4
    hands: {p1: [red 1, red 2], p2: [blue 1, blue 2]}
    top: red 3
    rolls: {launcher_odds: [3, 0, 1, 1, 1, 2]}
    steps:
      - p1 play red 1
      - p2 catch p1
      - p1 report p2
      - expect: {sizes: {p1: 4, p2: 7}}

  - name: Trade Hands cannot start, and Hit Two hits the first player
    hands: &three {p1: [blue 1, blue 2], p2: [green 1, green 2], p3: [yellow 1, yellow 2]}
    draw: [red trade_hands, red hit2]
    steps:
      - expect: {top: red hit2, turn: p1, owed: 2}

  - name: Hit Fire as start card hits the first player
    hands: *three
    draw: [hit_fire]
    rolls: {launcher_odds: [0, 3]}
    steps:
      - p1 choose blue
      - p1 draw
      - expect: {turn: p2, sizes: {p1: 5}}

  - name: All Hit as start card hits all but the dealer
    hands: *three
    draw: [all_hit]
    rolls: {launcher_odds: [1, 2]}
    steps:
      - p1 choose blue
      - expect: {turn: p1, sizes: {p1: 3, p2: 4, p3: 2}}

  - name: Discard All as start card does nothing
    hands: *three
    draw: [yellow discard_all]
    steps:
      - expect: {turn: p1, sizes: {p3: 2}}
