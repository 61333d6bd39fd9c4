about: With two players left, a Reverse also skips.
rules:
  reverse-skips-for-two:
    about: With two players left a Reverse also skips, unless it answers a debt.
    after: reverse
    when: count(players) == 2 and not answering and not opening
    do: skip next
