about: With two players left, a Reverse also skips.
rules:
  reverse-skips-for-two:
    about: With two players left a Reverse also skips, unless it answers a debt.
    after: reverse
    when: count(players) == 2 and not answering and not opening
    do: skip next

tests:
  - name: The dealer begins on a Reverse, and the next one skips
    hands: {p1: [blue 1, blue 2], p2: [red reverse, green 1, green 2]}
    draw: [red reverse]
    steps:
      - p2 play red reverse
      - expect: {turn: p2}
