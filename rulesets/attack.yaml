name: Attack
about: >
  Also sold as Extreme. A launcher replaces drawing: each press gives a random number of cards, often
  none. Penalties are counted in presses.
extends: classic
use: [discard-all-card, no-play-after-draw]
drop: [0, draw2, wild4, stack-draw-two]
conflicts:
  - draw-until-playable  # one press ends the turn
set: {advice_penalty: 4, start_redraw: [trade_hands]}

settings:
  launcher_odds:
    about: How often a press gives each number of cards. These odds are this project's own choice.
    default: {0: 65, 1: 2, 2: 3, 3: 5, 4: 6, 5: 6, 6: 5, 7: 3, 8: 3, 9: 1, 10: 1}
  all_hit_skips:
    about: Whether All Hit costs the next player the turn. That it does not is this project's own choice.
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
    effect: |
      if not opening
        let other = player chooses from opponents asking "Swap hands with whom?"
        swap player.hand with other.hand
  all_hit:
    title: All Hit
    about: Its player names any colour, and everyone else presses once.
    icon: AH
    aliases: [ah, wild all hit]
    wilds: 2
    points: 50
    effect: |
      for other in opponents do other takes 1
      if all_hit_skips then skip next
  hit_fire:
    title: Hit Fire
    about: Its player names any colour. The next player presses until cards come out, and loses the turn.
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
    about: For each card that a player would draw, they press the launcher once and take what comes out.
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
