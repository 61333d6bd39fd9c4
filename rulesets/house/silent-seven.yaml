about: From one 7 that is played to the next, nobody may talk. Each round begins with talk allowed.
requires: 7
variables:
  silence: {type: truth, seen_by: everyone, label: Silence}
rules:
  silent-seven:
    about: A 7 begins the silence, and the next 7 ends it.
    after: play
    when: card is a 7
    do: |
      silence = not silence
      if silence then announce "Silence! Nobody may talk"
      else announce "You may talk again"
actions:
  hush:
    about: A player who talks during the silence takes 1 card.
    kind: judged
    takes: seat
    when: silence and target != player and not target.out
    do: |
      say "{player} hushes {target}"
      target takes 1 for penalty

tests:
  - name: Talking costs a card from one 7 to the next
    hands: {p1: [red 7, green 1, green 2], p2: [blue 7, blue 1, blue 2], p3: [yellow 1, yellow 2]}
    top: red 5
    steps:
      - p1 cannot hush p3
      - p1 play red 7
      - p1 hush p3
      - expect: {turn: p2, sizes: {p3: 3}}
      - p2 play blue 7
      - p1 cannot hush p3
