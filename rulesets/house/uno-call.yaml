about: A player left with one card says UNO, or can be caught.
settings:
  uno_penalty: {default: 2, min: 0, about: The cards that a missed UNO costs.}
  draw_ends_catch: {default: false, about: "Whether a draw, like a play, ends the chance to catch."}
  call_word: {default: UNO, about: The word of the call.}
variables:
  uno_due: {type: truth, per: seat, seen_by: everyone, about: Whether a player can be caught.}
actions:
  uno:
    about: A player who is left with one card says call_word.
    kind: call
    word: "{call_word}"
    when: player.uno_due
    do: |
      player.uno_due = false
      if call_word == "UNO" then announce "{player} calls UNO!"
      else announce "{player} calls {call_word}!"
  catch:
    about: A player who has not said call_word may be caught, until somebody next plays a card.
    kind: reaction
    takes: seat
    when: target.uno_due and target != player
    do: |
      if call_word == "UNO" then announce "{player} catches {target}, who did not call UNO"
      else announce "{player} catches {target}, who did not call {call_word}"
      target takes uno_penalty for penalty
      target.uno_due = false
rules:
  uno-is-due:
    about: The call is due anew each time that a player is left with one card.
    after: hand_changed
    do: player.uno_due = count(player.hand) == 1
  uno-chance-ends:
    about: Nobody can be caught once the next card is played.
    before: [play, open_round]
    do: seats.uno_due = false
  draw-ends-catch:
    about: With draw_ends_catch, nobody can be caught once somebody draws.
    before: [draw, pay]
    when: draw_ends_catch
    do: seats.uno_due = false
reserves: [uno_penalty, draw_ends_catch, uno_due, uno, catch, uno-is-due, uno-chance-ends,
  draw-ends-catch]

tests:
  - name: A draw can be made to end the chance
    set: {draw_ends_catch: true}
    hands: {p1: [red 1, green 1], p2: [blue 1, blue 2]}
    top: red 5
    steps:
      - p1 play red 1
      - p2 draw
      - p2 cannot catch p1

  - name: A call protects, and silence costs two cards
    hands: {p1: [red 1, green 1], p2: [red 2, blue 2]}
    top: red 5
    steps:
      - p1 play red 1
      - p1 uno
      - p2 cannot catch p1
      - p2 play red 2
      - p1 catch p2
      - expect: {sizes: {p1: 1, p2: 3}}
