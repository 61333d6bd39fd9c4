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
    {change: true, per_color: 0, wilds: 10, points: 50, aliases: [+2, d2, wild2, wild draw2]}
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
    aliases: [t2, target, targeted draw2, wild target2]
    wilds: 4
    points: 50
    effect: (player chooses from opponents asking "Who draws 2?") takes 2
  forced_swap:
    title: Forced Swap
    about: Its player must exchange hands with a chosen player.
    icon: ⇆
    aliases: [swap, fs, wild swap]
    wilds: 4
    points: 50
    effect: if count(player.hand) > 0 or not last_swap_wins then player trades hands

rules:
  quiet-start:
    about: The start card has no effect.
    instead: effect
    when: opening and not answering  # which sets it apart from rules about answers

tests:
  - name: The start card has no effect, any card fits, and no colour is named
    hands: {p1: [wild, reverse, wild], p2: [skip, wild, wild], p3: [wild, wild]}
    draw: [wild4]
    steps:
      - expect: {top: wild4, turn: p1, owed: 0, color: none}
      - p1 play wild
      - p2 play skip
      - p1 play reverse
      - expect: {turn: p3, direction: counterclockwise}

  - name: Draw Two and Draw Four are owed, with no challenge
    hands: {p1: [draw2, wild, wild], p2: [wild, wild], p3: [wild4, wild, wild]}
    draw: [wild]
    steps:
      - p1 play draw2
      - p2 draw
      - p3 play wild4
      - p1 cannot challenge
      - p1 draw
      - expect: {turn: p2, sizes: {p1: 6, p2: 4}}

  - name: Skip Two skips two players
    hands: {p1: [skip2, wild, wild], p2: [wild], p3: [wild], p4: [wild]}
    draw: [wild]
    steps:
      - p1 play skip2
      - expect: {turn: p4}

  - name: With two players it skips the opponent once
    hands: &two {p1: [skip2, wild, wild], p2: [wild]}
    draw: [wild]
    steps:
      - p1 play skip2
      - p1 play wild
      - expect: {turn: p2}

  - name: With skip_two_skips_twice it skips them twice
    set: {skip_two_skips_twice: true}
    hands: *two
    draw: [wild]
    steps:
      - p1 play skip2
      - p1 play wild
      - expect: {turn: p1}

  - name: A targeted player draws 2 and keeps their turn
    hands: {p1: [target2, wild, wild], p2: [wild], p3: [wild]}
    draw: [wild]
    steps:
      - p1 play target2
      - p1 choose p2
      - expect: {turn: p2, sizes: {p2: 3}}

  - name: A Forced Swap exchanges hands
    hands: {p1: [forced_swap, wild, wild], p2: [wild], p3: [skip]}
    draw: [wild]
    steps:
      - p1 play forced_swap
      - p1 choose p3
      - expect: {turn: p2, hands: {p1: [skip], p3: [wild, wild]}}

  - name: A last swap just wins
    hands: &last {p1: [forced_swap], p2: [wild, skip]}
    draw: [wild]
    steps:
      - p1 play forced_swap
      - expect: {round_winner: p1, scores: {p1: 70}}

  - name: Without last_swap_wins it gives the round away
    set: {last_swap_wins: false}
    hands: *last
    draw: [wild]
    steps:
      - p1 play forced_swap
      - expect: {round_winner: p2}
