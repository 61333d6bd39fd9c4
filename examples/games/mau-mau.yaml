name: Mau-Mau
about: The German game for 32 cards. Match the suit or the rank, and call Mau with one card left.
extends: base
colors: [hearts, diamonds, clubs, spades]
color_word: suit
symbols: {hearts: ♥, diamonds: ♦, clubs: ♣, spades: ♠}
paints: {hearts: red, diamonds: orange, clubs: green, spades: '#2b2f3a'}
use: [uno-call]
set: {hand_size: 5, decks: {2: 1, 6: 2}, call_word: Mau, show_symbols: true}
cards:
  7: {per_color: 1, effect: next owes 2, about: The next player owes 2 cards.}
  8: {per_color: 1, effect: skip next, about: The next player loses their turn.}
  9..10: {per_color: 1}
  jack: {per_color: 1, points: 20, wild: true, title: Jack, icon: J, aliases: j, about: Its player names a suit.}
  queen: {per_color: 1, points: 3, title: Queen, icon: Q, aliases: q}
  king: {per_color: 1, points: 4, title: King, icon: K, aliases: k}
  ace: {per_color: 1, points: 11, title: Ace, icon: A, aliases: a}
rules:
  sevens-stack: {about: A 7 passes a debt on., allow: answer, when: card is a 7}
  no-jack-on-jack: {about: A Jack does not go on a Jack., forbid: play, when: card is jack and top is jack}
  cards-count:
    about: Cards that are left count against you, twice if the winner went out on a Jack.
    slot: scoring
    after: end_round
    do: |
      let factor = if round_winner is not none and top is jack then 2 else 1
      for other in seats where count(it.hand) > 0 do other scores factor * hand_points(other)
  lowest-wins:
    about: Once somebody has 100, the lowest total wins.
    slot: scoring
    after: end_round
    stage: verdict
    when: max(seats.score) >= 100
    do: (seats where it.score == min(seats.score)) win the match

tests:
  - name: Sevens stack, an 8 skips, and cards go by the names that people use
    hands: {p1: [hearts 7, hearts 9, spades king], p2: [clubs 7, clubs 9, spades 9], p3: [spades 10], p4: [clubs 8, spades ace]}
    top: hearts 10
    steps:
      - p1 7h
      - p2 cannot play clubs 9
      - p2 7 of clubs
      - p3 draw
      - expect: {sizes: {p3: 5}}
      - p4 8c mau
      - expect: {turn: p2, told: {p1: [calls Mau]}}

  - name: A Jack goes on anything but a Jack, and names a suit
    hands: {p1: [clubs jack, hearts 9, hearts 8], p2: [spades jack, spades king, clubs 9]}
    top: hearts 10
    steps:
      - p1 jack of clubs
      - p1 choose spades
      - p2 cannot play spades jack
      - p2 cannot play clubs 9
      - p2 king of spades

  - name: Going out on a Jack doubles the count, and the lowest total wins at 100
    scores: {p1: 90, p2: 80, p3: 10}
    hands: {p1: [clubs jack], p2: [spades ace, spades queen], p3: [clubs 9]}
    top: hearts 10
    steps: [p1 jc, expect: {scores: {p1: 90, p2: 108, p3: 28}, winners: [p3]}]

  - name: Five play with one pack
    deal: {players: 5, generator: 2}
    steps: [expect: {draw_size: 6}]

  - name: Six play with two
    deal: {players: 6, generator: 2}
    steps: [expect: {draw_size: 33}]

  - name: A scoring variant takes the place of the game's own
    use: winner-takes-all
    hands: {p1: [hearts 9], p2: [spades ace]}
    top: hearts 10
    steps: [p1 9h, expect: {scores: {p1: 11, p2: 0}}]
