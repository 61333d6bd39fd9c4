about: From one 7 to the next, nobody may talk.
requires: 7
variables:
  silence: {type: truth, seen_by: everyone, label: Silence}
rules:
  silent-seven:
    about: A 7 begins the silence, and the next 7 ends it.
    after: play
    when: card is 7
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
