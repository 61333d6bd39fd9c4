name: All Wild
about: >
  Every card is wild and no colour is named, so any card can be played and only the effects matter. The
  counts come from a fan's list.
extends: classic
colors: []
drop: [0..9, wild-start-redraw]
conflicts:
  - challenge-draw-four  # with no colours there is no bluff
  - wild-changes-color  # there are no colours
  - discard-all-card  # there are no colours
  - skip-everyone-card  # it adds a card in each colour, and there are none
  - no-wild-finish  # every card is wild
  - no-wild-on-wild  # every card is wild
  - jump-in  # every card is wild, and nobody jumps in with a wild
  - no-action-finish  # there are no numbers
  - number-start  # there are no numbers
  - doubles  # there are no numbers
  - runs  # there are no numbers
  - same-rank-sets  # there are no numbers

settings:
  skip_two_skips_twice:
    about: >
      Whether, with two players, Skip Two costs the opponent two turns. That it costs one is this
      project's own choice.
    default: false
  last_swap_wins:
    about: Whether a last Forced Swap just wins. That it does is this project's own choice.
    default: true

cards:
  wild: {change: true, wilds: 54, points: 20, about: It has no effect.}
  reverse: {change: true, per_color: 0, wilds: 14, points: 50, aliases: [r, rev, wild reverse]}
  skip: {change: true, per_color: 0, wilds: 14, points: 50, aliases: [s, wild skip]}
  draw2:
    {change: true, per_color: 0, wilds: 10, points: 50, aliases: [+2, d2, wild2, wild draw two]}
  wild4: {change: true, wilds: 6, about: The next player owes 4 cards.}
  skip2:
    title: Skip Two
    about: The next two players lose their turns.
    icon: ⊘2
    aliases: [s2, wild skip2]
    wilds: 6
    points: 50
    effect: |
      skip next
      if count(players) > 2 then skip after(next)
      else if skip_two_skips_twice then skip next
  target2:
    title: Targeted Draw Two
    about: A chosen player draws 2, and keeps their turn.
    icon: ◎+2
    aliases: [t2, target, targeted draw2]
    wilds: 4
    points: 50
    effect: (player chooses from opponents asking "Who draws 2?") takes 2
  forced_swap:
    title: Forced Swap
    about: Its player must exchange hands with a chosen player.
    icon: ⇆
    aliases: [swap, fs]
    wilds: 4
    points: 50
    effect: |
      if any(player.hand) or not last_swap_wins
        let other = player chooses from opponents asking "Swap hands with whom?"
        swap player.hand with other.hand

rules:
  quiet-start:
    about: The start card has no effect.
    forbid: start_effect
