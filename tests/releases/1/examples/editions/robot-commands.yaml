name: Our robot
about: Roboto with no stunts or duels, and a new command that is twice as likely as the others.
extends: roboto
set:
  commands: {discard_color: 1, exchange: 1, extra_turn: 1, catch_up: 2}
rules:
  robot-catch-up:
    about: On its command, the player with the fewest cards draws 2.
    after: robot_orders
    when: command is catch_up
    do: |
      let leader = highest(players, -count(it.hand))
      announce "Robot: Not so fast, {leader}"
      leader takes 2

tests:
  - name: The robot slows the leader down
    hands: {p1: [red 1, red 2, red 4], p2: [blue 1, blue 2, blue 3]}
    top: red 3
    rolls: {interruptions: [interrupt], commands: [catch_up]}
    steps:
      - p1 play red 1
      - expect: {sizes: {p1: 4, p2: 3}}
