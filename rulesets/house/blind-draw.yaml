about: A card that is drawn for a turn stays face down until its holder tries it. Other cards come face up.
conflicts: draw-until-playable
cards: {hidden: {face_down: true, title: Hidden, icon: "?", about: A drawn card that nobody has seen.}}
rules:
  blind-draw: {about: You draw face down., after: reach_for, when: cause is turn, do: turn card face down}
  no-blind-play: {about: A face-down card can only be tried., forbid: play, when: card is face down}
actions:
  try:
    about: You may try your newest face-down card. If it does not fit, it stays, and your turn ends.
    word: play
    takes: card
    when: card is face down and not debt_due and (phase is fresh or drawn is face down)
    do: |
      let tried = last(player.hand where it is face down); turn tried face up
      if player can play tried then player plays tried at once else say "{player} tries {tried}"; end the turn

tests:
  - name: A drawn card is hidden even from its holder, and is played if it fits
    hands: {p1: [blue 1, blue 2], p2: [green 1, green 2], p3: [yellow 1, yellow 2]}
    top: red 5
    draw: [red skip]
    steps:
      - p1 draw
      - expect: {turn: p1, sees: {p1: {p1.hand: [blue 1, blue 2, hidden]}}, not_told: {p1: [skip]}}
      - p1 cannot play red skip
      - p1 play hidden
      - expect: {top: red skip, turn: p3, sizes: {p1: 2}}

  - name: One that does not fit stays, and only its holder learns what it is
    hands: {p1: [blue 1, blue 2], p2: [green 1, green 2]}
    top: red 5
    draw: [green 9]
    steps:
      - p1 draw
      - expect: {turn: p1}
      - p1 play hidden
      - expect: {turn: p2, hands: {p1: [blue 1, blue 2, green 9]}, told: {p1: [green 9]}, not_told: {p2: [green 9]}}

  - name: It can be kept for a later turn
    hands: {p1: [blue 1, blue 2], p2: [red 1, green 2, green 3]}
    top: red 5
    draw: [wild]
    steps: [p1 draw, p1 pass, p2 play red 1, p1 play hidden, p1 choose blue, expect: {color: blue, turn: p2}]

  - name: It counts at its worth when the round ends
    hands: {p1: [blue 1], p2: [red 1]}
    top: red 5
    draw: [wild]
    steps: [p1 draw, p1 pass, p2 play red 1, expect: {scores: {p2: 51}}]

  - name: The cards of a debt come face up
    hands: {p1: [red draw2, blue 1, blue 2], p2: [green 1]}
    top: red 5
    draw: [red 8, red 9]
    steps: [p1 play red draw2, p2 draw, expect: {hands: {p2: [green 1, red 8, red 9]}}]

  - name: Even where anything goes, a face-down card is turned up before it is played
    rules: {anything: {allow: match}, no-trying: {forbid: try}}
    hands: {p1: [blue 1, blue 2], p2: [green 1, green 2]}
    top: red 5
    steps: [p1 draw, p1 cannot play hidden]
