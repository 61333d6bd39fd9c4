about: Some players are dealt fewer cards, wherever they sit.
settings:
  handicapped: {type: texts, default: [p1], about: "Who is dealt fewer cards, by name or by seat."}
  handicap_cards: {default: 2, min: 0, about: How many fewer.}
rules:
  handicap:
    about: The players who are listed are dealt handicap_cards fewer cards, but at least one.
    adjust: cards_dealt
    when: player is named handicapped
    add: 0 - handicap_cards
    at_least: 1

tests:
  - name: A name counts in any seat and any letter case
    set: {handicapped: [ada, Ben], player_names: [Mum, Ben, Dad, Ada]}
    deal: {players: 4, generator: 3}
    steps: [expect: {sizes: {p1: 7, p2: 5, p3: 7, p4: 5}}]

  - name: A seat serves where there are no names, and everyone gets a card
    set: {handicapped: [p2], handicap_cards: 9}
    deal: {players: 2, generator: 3}
    steps: [expect: {sizes: {p1: 7, p2: 1}}]
