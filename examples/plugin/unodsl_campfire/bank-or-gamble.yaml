about: The winner of a round banks the other hands' points, or gambles them.
slot: scoring
settings:
  target: {default: 300, min: 1, about: The total that wins the match.}
rules:
  bank-or-gamble:
    about: The winner of a round banks the points, or tosses a coin for double or nothing.
    after: end_round
    when: round_winner is not none
    do: round_winner may gamble sum(each(seats, hand_points(it)))
  campfire-target:
    about: The first to reach the target wins the match.
    after: end_round
    stage: verdict
    when: max(seats.score) >= target
    do: (seats where it.score == max(seats.score)) win the match
