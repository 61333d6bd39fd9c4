about: A round's winner turns on one more variant from the table's list, for the rest of the match.
settings:
  inventable:
    about: The variants that a winner can turn on.
    type: variants
    default: [jump-in, must-play, no-action-finish, no-wild-on-wild]
rules:
  invent-a-rule:
    about: Unless the match is over, a round's winner turns on one of the listed variants that is still off.
    after: end_round
    stage: close
    when: round_winner is not none and not any(seats where it.won)
    do: |
      let chosen = round_winner chooses from inventable where it is not switched on asking "Turn on which rule?"
      if chosen is not none then switch on chosen; announce "{round_winner} turns on {chosen}"

tests:
  - name: A listed variant is off at first
    hands: {p1: [red 1, red 2], p2: [blue 1]}
    top: red 5
    steps: [p1 draw]

  - name: Once it is on, its rules hold
    given: {must_play.on: true}
    hands: {p1: [red 1, red 2], p2: [blue 1]}
    top: red 5
    steps: [p1 cannot draw]

  - name: The winner picks among those that are off
    given: {must_play.on: true}
    hands: {p1: [red 1], p2: [blue 1]}
    top: red 5
    steps:
      - p1 play red 1
      - p1 cannot choose must-play
      - p1 choose jump-in
      - expect: {variables: {jump_in.on: true, must_play.on: true, no_wild_on_wild.on: false}}

  - name: A table has its own list, in which a bundle is one choice
    set: {inventable: [seven-zero]}
    given: {seven_zero.on: true}
    hands: {p1: [red 0, red 1], p2: [blue 1]}
    top: red 5
    steps: [p1 play red 0, expect: {hands: {p1: [blue 1]}}]

  - name: The winner of the match is not asked
    scores: {p1: 499}
    hands: {p1: [red 1], p2: [blue 1]}
    top: red 5
    steps: [p1 play red 1, expect: {winners: [p1]}]
