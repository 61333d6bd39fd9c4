# The traditional game, its two scoring modes and its three swappable variants.
ruleset: classic
tests:
  # Matching
  - name: A card matches by colour, number or symbol
    hands:
      p1: [red 2, green 3, green 4]
      p2: [blue 2, green skip, green 5]
      p3: [blue skip, yellow 1, yellow 3]
    top: red 7
    steps:
      - p1 cannot play green 3
      - p1 play red 2
      - p2 play blue 2
      - p3 play blue skip
      - expect: {turn: p2}
      - p2 play green skip
      - expect: {turn: p1, top: green skip, color: green}

  - name: A 2 is not a Draw Two
    hands: {p1: [blue draw2, blue 2, green 1], p2: [green 3, green 4]}
    top: red 2
    steps:
      - p1 cannot play blue draw2
      - p1 play blue 2

  - name: Only a held card, only in turn, only one
    hands: {p1: [red 1, red 2], p2: [red 3, red 4]}
    top: red 5
    steps:
      - p1 cannot play red 9
      - p1 cannot pass
      - p2 cannot play red 3
      - p2 cannot draw
      - p1 play red 1
      - p1 cannot play red 2
      - expect: {turn: p2, round_winner: none}

  # Drawing
  - name: A drawn card that does not fit ends the turn
    hands: {p1: [green 1, green 2], p2: [green 3, green 4]}
    top: red 5
    draw: [blue 9]
    steps:
      - p1 draw
      - expect: {turn: p2, hands: {p1: [green 1, green 2, blue 9]}}

  - name: After drawing by choice only the drawn card may be played
    hands: {p1: [red 1, green 2], p2: [green 3, green 4]}
    top: red 5
    draw: [blue 5]
    steps:
      - p1 draw
      - p1 cannot play red 1
      - p1 cannot draw
      - p1 play blue 5
      - expect: {turn: p2, color: blue}

  - name: A drawn card that fits may be kept
    hands: {p1: [green 1, green 2], p2: [green 3, green 4]}
    top: red 5
    draw: [red 9]
    steps:
      - p1 draw
      - p1 pass
      - expect: {turn: p2, top: red 5, sizes: {p1: 3}}

  - name: A drawn Wild Draw Four has its full effect
    hands: {p1: [green 1, green 2], p2: [green 3, green 4], p3: [green 5, green 6]}
    top: red 5
    draw: [wild4]
    steps:
      - p1 draw
      - p1 play wild4
      - p1 choose green
      - p2 draw
      - expect: {turn: p3, color: green, sizes: {p1: 2, p2: 6}}

  # Skip and Reverse
  - name: Reverse acts at once
    hands:
      p1: [red reverse, green 1, green 2]
      p2: [blue 1, blue 2]
      p3: [blue 3, blue 4]
      p4: [red 1, blue 5, blue 6]
    top: red 5
    steps:
      - p1 play red reverse
      - expect: {turn: p4, direction: counterclockwise}
      - p4 play red 1
      - expect: {turn: p3}

  - name: With two players Skip and Reverse each give another turn
    hands: {p1: [red reverse, red skip, red 1, green 1, green 2], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red reverse
      - p1 play red skip
      - p1 play red 1
      - expect: {turn: p2}

  - name: The two-player Reverse can be dropped
    drop: [reverse-skips-for-two]
    hands: {p1: [red reverse, green 1, green 2], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red reverse
      - expect: {turn: p2}

  # Wilds
  - name: The named colour is the one in force
    hands: {p1: [wild, red 1, red 2], p2: [green 3, blue 3, red 3]}
    top: red 5
    steps:
      - p1 play wild
      - p1 choose green
      - p2 cannot play blue 3
      - p2 cannot play red 3
      - p2 play green 3

  - name: The colour question cannot be dodged, and may keep the colour
    hands: {p1: [wild, red 1, red 2], p2: [red 3, red 4]}
    top: red 5
    steps:
      - p1 play wild
      - p1 cannot choose wild
      - p1 cannot pass
      - p1 cannot draw
      - p2 cannot choose blue
      - p2 cannot play red 3
      - p1 choose red
      - expect: {turn: p2, color: red}

  - name: Wild Draw Four is always legal, and can be neither challenged nor answered
    hands: {p1: [wild4, red 1, red 2], p2: [wild4, blue draw2], p3: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play wild4
      - p1 choose blue
      - expect: {turn: p2, owed: 4}
      - p2 cannot challenge
      - p2 cannot play wild4
      - p2 cannot play blue draw2
      - p2 draw
      - expect: {turn: p3, owed: 0, color: blue, sizes: {p2: 6}}

  # Draw Two
  - name: Four Draw Twos make eight
    hands:
      p1: [red draw2, yellow draw2, red 1, red 2]
      p2: [blue draw2, blue 1, blue 2]
      p3: [green draw2, green 1, green 2]
    top: red 3
    steps:
      - p1 play red draw2
      - p2 play blue draw2
      - p3 play green draw2
      - p1 play yellow draw2
      - expect: {turn: p2, owed: 8}
      - p2 draw
      - expect: {turn: p3, owed: 0, sizes: {p2: 10}}

  - name: Only a Draw Two answers a Draw Two, and it need not
    hands: {p1: [red draw2, red 1, red 2], p2: [blue draw2, red 4, wild, wild4], p3: [green 1, green 2]}
    top: red 3
    draw: [red 8, red 9]
    steps:
      - p1 play red draw2
      - p2 cannot play red 4
      - p2 cannot play wild
      - p2 cannot play wild4
      - p2 draw
      - p2 cannot play red 9
      - expect: {turn: p3, sizes: {p2: 6}}

  - name: A spent Draw Two starts a new debt
    hands: {p1: [blue draw2, red 1, red 2], p2: [red 3, red 4], p3: [green draw2, green 1, green 2]}
    top: blue 3
    steps:
      - p1 play blue draw2
      - p2 draw
      - p3 play green draw2
      - expect: {turn: p1, owed: 2}

  - name: Stacking can be dropped
    drop: [stack-draw-two]
    hands: {p1: [red draw2, red 1, red 2], p2: [blue draw2, blue 1], p3: [green 1, green 2]}
    top: red 3
    steps:
      - p1 play red draw2
      - p2 cannot play blue draw2
      - p2 draw
      - expect: {turn: p3, sizes: {p2: 4}}

  # The start card
  - name: A number starts with the dealer's left
    hands: &three {p1: [blue draw2, blue 1, blue 2], p2: [green 1, green 2], p3: [yellow 1, yellow 2]}
    draw: [red 7]
    steps:
      - expect: {turn: p1, top: red 7, direction: clockwise}

  - name: A Skip at the start skips the first player
    hands: *three
    draw: [red skip]
    steps:
      - expect: {turn: p2}

  - name: A Reverse at the start lets the dealer begin
    hands: *three
    draw: [yellow reverse, blue 9]
    steps:
      - expect: {turn: p3, direction: counterclockwise}
      - p3 play yellow 1
      - expect: {turn: p2}

  - name: A Draw Two at the start can be stacked
    hands: *three
    draw: [red draw2]
    steps:
      - expect: {turn: p1, owed: 2}
      - p1 play blue draw2
      - p2 draw
      - expect: {turn: p3, sizes: {p2: 6}}

  - name: On a Wild at the start the first player names the colour and plays
    hands: *three
    draw: [wild]
    steps:
      - p3 cannot choose blue
      - p1 choose blue
      - p1 play blue 1

  - name: A Wild Draw Four at the start goes back, however often
    hands: *three
    draw: [wild4, wild4, red 7]
    steps:
      - expect: {turn: p1, top: red 7, owed: 0, draw_size: 100}

  - name: The redraw can be widened to every wild
    set: {start_redraw: [wild, wild4]}
    hands: *three
    draw: [wild, wild4, red skip]
    steps:
      - expect: {turn: p2, top: red skip}

  - name: The redraw can be dropped
    drop: [wild-start-redraw]
    hands: *three
    draw: [wild4]
    steps:
      - p1 choose green
      - p1 draw
      - expect: {turn: p2, color: green, sizes: {p1: 7}}

  # Empty piles
  - name: A reshuffle leaves the top card and its colour
    hands: {p1: [wild4, red 1, red 2], p2: [green 3, green 4], p3: [blue 2, red 3, red 4]}
    top: red 5
    draw: [yellow 1]
    discard: [yellow 2, yellow 3]
    rest: none
    steps:
      - p1 play wild4
      - p1 choose blue
      - p2 draw
      - expect:
          top: wild4
          color: blue
          draw_size: 0
          hands: {p2: [green 3, green 4, yellow 1, yellow 2, yellow 3, red 5]}
      - p3 cannot play red 3
      - p3 play blue 2

  - name: A debt that cannot be paid in full is forgiven
    hands: {p1: [red draw2, red 1, red 2], p2: [green 3, green 4], p3: [red 3, red 4]}
    top: red 5
    rest: none
    steps:
      - p1 play red draw2
      - p2 draw
      - expect: {turn: p3, owed: 0, top: red draw2, hands: {p2: [green 3, green 4, red 5]}}

  - name: With nothing to draw a player who can play must
    hands: {p1: [green 1, green 2], p2: [red 3, green 3, green 4]}
    top: red 5
    rest: none
    steps:
      - p1 draw
      - p2 cannot draw
      - p2 play red 3
      - expect: {turn: p1, blocked: false}

  - name: A round in which nobody can move ends blocked
    hands: {p1: [green 1, green 2], p2: [blue 3, blue 4]}
    top: red 5
    rest: none
    steps:
      - p1 draw
      - p2 draw
      - expect: {blocked: true, round_winner: none, scores: {p1: 0, p2: 0}}

  # Penalties
  - name: A missed UNO costs two cards, once
    hands: &nearly {p1: [red 1, green 1], p2: [red 2, blue 2, blue 3], p3: [yellow 3, yellow 4]}
    top: red 5
    steps:
      - p2 cannot catch p1
      - p1 play red 1
      - p1 cannot catch p1
      - p3 catch p1
      - p2 cannot catch p1
      - expect: {turn: p2, sizes: {p1: 3}}

  - name: Calling UNO protects
    hands: *nearly
    top: red 5
    steps:
      - p1 play red 1
      - p1 uno
      - p2 cannot catch p1
      - expect: {turn: p2, sizes: {p1: 1}}

  - name: It is too late to catch once the next player has played
    hands: *nearly
    top: red 5
    steps:
      - p1 play red 1
      - p2 play red 2
      - p3 cannot catch p1
      - expect: {sizes: {p1: 1}}

  - name: A draw does not end the chance to catch
    hands: *nearly
    top: red 5
    draw: [blue 8]
    steps:
      - p1 play red 1
      - p2 draw
      - p3 catch p1
      - expect: {turn: p3, sizes: {p1: 3}}

  - name: The catch waits for the colour
    hands: {p1: [wild, green 1], p2: [red 2, blue 2]}
    top: red 5
    steps:
      - p1 play wild
      - p2 cannot catch p1
      - p1 choose green
      - p2 catch p1
      - expect: {turn: p2, color: green, sizes: {p1: 3}}

  - name: The call is due anew each time
    hands: *nearly
    top: red 5
    draw: [blue 8, red 9]
    steps:
      - p1 play red 1
      - p1 uno
      - p2 play red 2
      - p3 draw
      - p1 draw
      - p1 play red 9
      - p2 catch p1
      - expect: {sizes: {p1: 3}}

  - name: The UNO penalty is a setting
    set: {uno_penalty: 4}
    hands: *nearly
    top: red 5
    steps:
      - p1 play red 1
      - p2 catch p1
      - expect: {sizes: {p1: 5}}

  - name: A wrong card costs two cards
    hands: *nearly
    top: red 5
    draw: [blue 8, blue 9]
    steps:
      - p1 cannot misplay red 1
      - p1 misplay green 1
      - expect: {turn: p1, top: red 5, hands: {p1: [red 1, green 1, blue 8, blue 9]}}

  - name: Advice costs two cards and leaves the turn alone
    hands: *nearly
    top: red 5
    steps:
      - p2 report p3
      - expect: {turn: p1, sizes: {p2: 3, p3: 4}}

  # Scoring
  - name: The winner scores the other hands
    hands: &last
      p1: [red 1]
      p2: [blue 9, blue 0, green skip, green reverse]
      p3: [yellow draw2, wild, wild4]
    top: red 5
    steps:
      - p1 play red 1
      - expect: {round_winner: p1, scores: {p1: 169, p2: 0, p3: 0}, winners: []}

  - name: Exactly 500 wins the match
    hands: *last
    top: red 5
    scores: {p1: 331, p2: 499}
    steps:
      - p1 play red 1
      - expect: {winners: [p1]}

  - name: A last Draw Two is drawn and scored, with no answer
    hands: {p1: [red draw2], p2: [green draw2, green 3]}
    top: red 5
    draw: [yellow 1, yellow 9]
    steps:
      - p1 play red draw2
      - expect: {round_winner: p1, sizes: {p2: 4}, scores: {p1: 33}}

  - name: A last Wild Draw Four asks no colour
    hands: {p1: [wild4], p2: [green 3]}
    top: red 5
    draw: [yellow 1, yellow 2, yellow 3, yellow 4]
    steps:
      - p1 play wild4
      - expect: {round_winner: p1, scores: {p1: 13}}

  - name: Under lowest-total each loser counts their own hand
    use: [lowest-total]
    set: {target: 200}
    hands: *last
    top: red 5
    steps:
      - p1 play red 1
      - expect: {scores: {p1: 0, p2: 49, p3: 120}, winners: []}

  - name: At 100 the lowest total wins, whoever went out
    use: [lowest-total]
    hands: *last
    top: red 5
    scores: {p1: 60, p2: 5}
    steps:
      - p1 play red 1
      - expect: {round_winner: p1, winners: [p2]}

  - name: A rule that follows a win runs once the round has been scored
    rules: {twice: {after: win, do: player scores player.score}}
    hands: {p1: [red 1], p2: [blue 4]}
    top: red 5
    steps: [p1 play red 1, expect: {scores: {p1: 8}}]
