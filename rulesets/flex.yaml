name: Flex
about: >
  Each player has a Power Card, which lets them bend a card once. The sheet gives no counts of the
  cards: these are a fan's, and the second colours and flip marks are this project's own spread.
extends: official
use: [number-start]
drop: [0, 9, wild, wild-start-redraw]
set: {max_players: 8}

attributes:
  also: {type: color, about: The second colour of a Flex number.}
  flex: {default: false, about: Whether an action card can be flexed.}
  flip: {default: false, about: Whether it turns its player's Power Card over.}
cards:
  1..8: {change: true, per_color: 0}
  skip: {change: true, per_color: 1, about: "The next player loses their turn. Flexed, everyone does."}
  reverse: {change: true, per_color: 1, about: "Play changes direction. Flexed, it then skips one."}
  draw2:
    change: true
    per_color: 1
    about: The next player owes 2 cards. Flexed, all others take 1 instead, and lose no turn.
  wild4:
    change: true
    wilds: 2
    attributes: {flex: true}
    title: Flex Wild Draw Four
    about: A wild, and the next player owes 4 cards. Flexed, a chosen player takes 4 instead.
  all_flip:
    title: Wild All Flip
    about: A wild, and everyone's Power Card turns over.
    icon: ⟳
    aliases: [flip]
    wilds: 6
    points: 50
    effect: the power of players turns over
  target2:
    title: Flex Wild Target Draw 2
    about: A wild. Flexed, a chosen player takes 2.
    icon: →2
    aliases: [target]
    wilds: 4
    points: 50
    attributes: {flex: true}
  all_draw:
    title: Flex Wild All Draw
    about: A wild. Flexed, all others take 2, and lose no turn.
    icon: ↔2
    wilds: 4
    points: 50
    attributes: {flex: true}
deck: [
  red 1..4 flip, red 5..8, yellow 1..4, yellow 5..8 flip,
  green 1..4 flip, green 5..8, blue 1..4, blue 5..8 flip,
  red 1..3 also yellow, red 4..6 also green, red 7..8 also blue,
  yellow 1..3 also green, yellow 4..6 also blue, yellow 7..8 also red,
  green 1..3 also blue, green 4..6 also red, green 7..8 also yellow,
  blue 1..3 also red, blue 4..6 also yellow, blue 7..8 also green,
  red skip flex, yellow skip flex, green skip flex, blue skip flex,
  red reverse flex, yellow reverse flex, green reverse flex, blue reverse flex,
  red draw2 flex, yellow draw2 flex, green draw2 flex, blue draw2 flex]

variables:
  power:
    about: Whether a player's Power Card is green.
    type: truth
    per: seat
    start: true
    seen_by: everyone
    label: Power
verbs:
  turn_power:
    about: Power Cards turn over. When all are red, all turn green.
    phrase: the power of (seats group) turns over
    do: |
      for other in group
        other.power = not other.power
        if other.power then say "{other}'s Power Card turns green"
        else say "{other}'s Power Card turns red"
      if not any(players where it.power)
        seats.power = true
        announce "All Power Cards turn green"
  flex_card:
    about: A flexed card has its other effect, and its player's Power Card turns red.
    phrase: (player) flexes (card)
    do: |
      show "{player} flexes {card}" to seats
      the power of player turns over
      if card is skip then player goes again
      else if card is reverse
        reverse
        if not next is about to be skipped then skip next
      else if card is draw2 then opponents take 1
      else if card is all_draw then opponents take 2
      else if card.wild
        let victim = player chooses from opponents asking "Who takes the cards?"
        victim takes (if card is wild4 then 4 else 2)

rules:
  second-color:
    about: While your Power Card is green, a Flex number also matches by its second colour.
    allow: match
    when: player.power and card.also is not none and card.also == color
  flex-number:
    about: A number that fits only by its second colour is flexed. Its main colour then continues.
    before: play
    when: player.power and card.also is not none and card.also == color and card.kind != top.kind
      and phase is not following_up
    do: player flexes card
  flex-action:
    about: While your Power Card is green, you may flex a Flex action card as you play it.
    instead: effect
    when: card.flex and player.power and not answering and not opening
    do: |
      if player agrees to "Flex it?" then player flexes card
      else go ahead
  flip-mark:
    about: A card with a flip mark turns its player's Power Card over.
    after: play
    when: card.flip
    do: the power of player turns over

tests:
  - name: A Flex number matches by its second colour once, and its main colour continues
    hands: {p1: [red 7 also blue, red 8 also blue, red 5], p2: [red 6, blue 2, blue 3], p3: [blue 6 flip, green 5, green 6]}
    top: blue 1
    steps:
      - p1 play red 7 also blue
      - expect: {color: red, variables: {p1.power: false, p2.power: true}}
      - p2 play red 6
      - p3 play blue 6 flip
      - expect: {variables: {p3.power: false}}
      - p1 cannot play red 8 also blue

  - name: A Flex number that fits as it is costs no power
    hands: {p1: [red 7 also blue, red 5, red 6], p2: [red 8]}
    top: blue 7 flip
    steps: [p1 play red 7 also blue, expect: {variables: {p1.power: true}}]

  - name: A flip mark turns red back to green
    given: {p1.power: false}
    hands: {p1: [red 1 flip, red 5, red 6], p2: [red 8]}
    top: red 7
    steps: [p1 play red 1 flip, expect: {variables: {p1.power: true}}]

  - name: When all are red, all turn green
    given: {p2.power: false}
    hands: {p1: [red 1 flip, red 5, red 6], p2: [red 8]}
    top: red 7
    steps: [p1 play red 1 flip, expect: {variables: {p1.power: true, p2.power: true}}]

  - name: Wild All Flip turns every Power Card
    given: {p2.power: false}
    hands: {p1: [all_flip, red 5, red 6], p2: [red 8], p3: [blue 1]}
    top: red 7
    steps: [p1 play all_flip, p1 choose blue, expect: {variables: {p1.power: false, p2.power: true, p3.power: false}}]

  - name: A flexed Skip skips everyone, and with a red Power Card it is a Skip
    hands: {p1: [red skip flex, blue skip flex, red 5, red 6], p2: [red 8], p3: [blue 1]}
    top: red 7
    steps: [p1 play red skip flex, p1 choose yes, p1 play blue skip flex, expect: {turn: p3}]

  - name: A Flex card may be played plain
    hands: {p1: [red draw2 flex, red 5, red 6], p2: [red 8], p3: [blue 1]}
    top: red 7
    steps: [p1 play red draw2 flex, p1 choose no, expect: {owed: 2, variables: {p1.power: true}}]

  - name: A flexed Reverse reverses, and then skips one
    hands: {p1: [red reverse flex, red 5, red 6], p2: [red 8], p3: [blue 1], p4: [blue 2]}
    top: red 7
    steps: [p1 play red reverse flex, p1 choose yes, expect: {direction: counterclockwise, turn: p3}]

  - name: Between two players it skips once
    hands: {p1: [red reverse flex, red 5, red 6, red 8], p2: [blue 1]}
    top: red 7
    steps: [p1 play red reverse flex, p1 choose yes, p1 play red 5, expect: {turn: p2}]

  - name: A flexed Draw Two costs all others a card, and no turn
    hands: {p1: [red draw2 flex, red 5, red 6], p2: [red 8], p3: [blue 1]}
    top: red 7
    steps: [p1 play red draw2 flex, p1 choose yes, expect: {owed: 0, turn: p2, sizes: {p2: 2, p3: 2}}]

  - name: A plain Wild Draw Four can be challenged
    hands: {p1: [wild4, red 5, red 6], p2: [red 8], p3: [blue 1]}
    top: red 7
    steps: [p1 play wild4, p1 choose blue, p1 choose no, p2 challenge, expect: {sizes: {p1: 6}}]

  - name: A flexed one hits a chosen player, and play goes on as usual
    hands: {p1: [wild4, red 5, red 6], p2: [red 8], p3: [blue 1]}
    top: red 7
    steps:
      - p1 play wild4
      - p1 choose blue
      - p1 choose yes
      - p1 choose p3
      - expect: {turn: p2, color: blue, sizes: {p2: 1, p3: 5}}
      - p2 cannot challenge

  - name: Target Draw 2 does not cost its target a turn
    hands: {p1: [target2, red 5, red 6], p2: [red 8], p3: [blue 1]}
    top: red 7
    steps: [p1 play target2 blue yes p2, expect: {turn: p2, sizes: {p2: 3, p3: 1}}]

  - name: All Draw gives all others 2
    hands: {p1: [all_draw, red 5, red 6], p2: [red 8], p3: [blue 1]}
    top: red 7
    steps: [p1 play all_draw blue yes, expect: {turn: p2, sizes: {p2: 3, p3: 3}}]

  - name: An action card cannot start a round
    hands: {p1: [red 5], p2: [red 8]}
    draw: [red skip, all_flip, blue 1]
    steps: [expect: {top: blue 1, turn: p1}]

  - name: Nine cannot play
    hands: {p1: [], p2: [], p3: [], p4: [], p5: [], p6: [], p7: [], p8: [], p9: []}
    refused: 2 to 8
