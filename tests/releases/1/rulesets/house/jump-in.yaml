about: >
  Anyone with the very card just played may play it out of turn. On an open debt the card must also
  be one that may answer it. Jumping in cuts short a set or a run, and penalty cards do not end
  the chance.
variables:
  just_played: {type: truth, about: Whether the top card was played since the last draw.}
rules:
  jump-in:
    about: >
      Until somebody next plays or draws, anyone with a card identical to the one just played may
      play it out of turn, unless it is a wild. Play goes on from them.
    allow: [out_of_turn, follow_up]
    when: just_played and card is top and not card.wild
  jump-in-opens:
    about: Playing a card gives the chance to jump in.
    after: play
    stage: turn_end
    runs_after: play-ends-turn
    do: just_played = card == top
  jump-in-closes:
    about: The next play or draw ends the chance to jump in.
    before: [lay, draw, take_debt]
    do: just_played = false

tests:
  - name: A player may jump in on their own card
    hands: {p1: [red 3, red 3, green 1, green 2], p2: [blue 1, blue 2], p3: [yellow 1, yellow 2]}
    top: red 5
    steps:
      - p1 play red 3
      - expect: {turn: p2}
      - p1 play red 3
      - expect: {turn: p2, sizes: {p1: 2}}

  - name: Nobody jumps in on a wild, or on a start card
    hands: {p1: [wild, green 1, green 2], p2: [blue 1, blue 2], p3: [wild, red 5, yellow 2]}
    draw: [red 5]
    steps:
      - p3 cannot play red 5
      - p1 play wild
      - p1 choose red
      - p3 cannot play wild

  - name: The card has its full effect
    hands:
      p1: [red skip, green 1, green 2]
      p2: [red skip, blue 1, blue 2]
      p3: [yellow 1, yellow 2]
      p4: [yellow 3, yellow 4]
    top: red 5
    steps:
      - p1 play red skip
      - p2 play red skip
      - expect: {turn: p4}

  - name: Penalty cards do not end the chance, and a last card wins
    hands: {p1: [red 3, green 1], p2: [blue 1, blue 2], p3: [red 3]}
    top: red 5
    steps:
      - p1 play red 3
      - p2 catch p1
      - p3 play red 3
      - expect: {round_winner: p3}

  - name: Taking the debt ends the chance
    hands:
      p1: [red draw2, green 1, green 2]
      p2: [blue 1, blue 2]
      p3: [yellow 1, yellow 2]
      p4: [red draw2, yellow 3]
    top: red 5
    steps:
      - p1 play red draw2
      - p2 draw
      - p4 cannot play red draw2

  - name: Without stacking nobody jumps in on a debt
    drop: [stack-draw-two]
    hands: {p1: [red draw2, green 1, green 2], p2: [blue 1, blue 2], p3: [red draw2, yellow 2]}
    top: red 5
    steps:
      - p1 play red draw2
      - p3 cannot play red draw2

  - name: Jumping in cuts a set short, and may begin another
    use: [same-rank-sets]
    hands:
      p1: [red 3, blue 3, green 1]
      p2: [blue 1, blue 2]
      p3: [red 3, yellow 3, yellow 1, yellow 2]
      p4: [green 7, green 8]
    top: red 5
    steps:
      - p1 play red 3
      - p3 cannot play yellow 3
      - p3 play red 3
      - p1 cannot play blue 3
      - p3 play yellow 3
      - expect: {turn: p4}

  - name: A player in the middle of a run may jump in too
    use: [runs]
    hands: {p1: [red 3, red 3, red 4, green 1, green 2], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red 3
      - p1 play red 3
      - p1 play red 4
      - expect: {turn: p2}
