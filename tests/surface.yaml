# What a release promises, as test_public_surface.py checks it. Once released, an entry never goes
# or changes, though a function may gain an optional parameter. A text stands for a list of its
# words, and `name=value` for one of the choices of a flag or a key.

# These can be reached as the rest can, but are no promise, and may come and go.
internal:
  python:
    Action: unseen
    Diagnostic: fixed_by fixes place related scenario span
    Event: as_json as_seen code slots template values
    IllegalAction: ruling
    RuleFault: fixed_by
    Rules: compiled observers origin program start
    RulesError: fixed_by
    Ruling: against allowed_by forbidden_by legal refusal
  learning:
    env: start_from
    vector_env: action_space close observation_space players
  server:
    routes:
      - GET /studio
      - GET /api/studio
      - PUT /api/studio/file
      - POST /api/studio/effects
      - POST /api/studio/{question}
      - GET /api/server
      - GET /static
    from clients: ping undo consent ready bot remove move options rules again menu preview log
      rulebook results hint judged why qr
    to clients: answer pong room rules

python:
  unodsl: Action Card Diagnostic Event Game IllegalAction RuleFault Rules RulesError Table UnoError
    View hookimpl load(rules='classic',use=(),drop=(),settings=None,plugins=())
    resume(path,plugins=())
  unodsl.simulation:
    simulate(rules,*,rounds=None,matches=None,players=None,bots='random',seed=None,jobs=1,backend='auto',scheduler=None,plugins=(),cards=False)
  Action: card kind seat text value word
  Card: color icon kind name number points second_color title wild
  Diagnostic: code column file hint line message severity
  Event: kind rule seen_by(seat) text(seat=None)
  Game: apply(seat,action) clone() history history_for(seat) judged(seat) legal(seat) losers opening
    over players redeal(seat,seed) results round rules save(path) scores seed view(seat) waiting_on
    why(seat,action) winners
  RuleFault: diagnostics
  Rules: deck name new_game(players,seed=None,*,rounds=None,trace=False) table_sizes
  RulesError: diagnostics
  Table: ask(seat,options,prompt=…) do(verb,**arguments) get(name,of=None) players random(bound)
    say(text) set(name,value,of=None) setting(name)
  View: clockwise color dealer debtor discard_size draw_size fact(name,owner=None) facts hand
    hand_sizes order out owed pile(name,owner=None) piles question round scores seat top turn
  Question: asked left prompt style type
  Pile: backs cards label name owner
  Fact: label name owner type value
  RoundResult: points round scores winner
  Ruling: reason
  hooks: register_variants register_rulesets register_functions register_verbs register_lints
    register_bots register_observers
  simulated: ruleset variants players bots seed rounds backend seconds interrupted mean_plays
    mean_points wins_by_seat wins_by_bot blocked truncated shares plays points largest_hand
    largest_debt fired guessed cards

learning:
  unodsl.rl: env(rules='classic',players=None,*,match=False,render_mode=None)
    vector_env(rules='classic',players=None,games=256,seed=None,*,match=False,backend='auto')
  env: action_names(agent) game
  vector_env: action_names(seat=0) backend num_envs reset(seed=None,options=None)
    single_action_space single_observation_space step(actions)

commands:
  uno: --version
  compare: ARGUMENTS --rules --with --without --set --plugin --rounds --matches --players --bots
    --seed --jobs --backend --backend=auto --backend=python --backend=native --scheduler --format
    --format=text --format=json --format=csv --format=markdown --cards --skill --no-skill
    --skill-bot --report
  diff: ARGUMENT --format --format=text --format=markdown --format=json --write --effort --confine
    --with --without --set --plugin
  explain: ARGUMENT --rules --with --without --set --plugin --format --format=text --format=markdown
    --format=html --diff --lang
  list: --plugin
  lsp: --plugin --stdio
  new: ARGUMENT
  play: ARGUMENT --rules --with --without --set --plugin --players --humans --bots --names --seed
    --rounds --plain --strict --save --resume --games --lang --symbols --pace --grace --trace
  replay: ARGUMENT --at --scenario --seat --lang --plugin
  schema: --plugin
  serve: ARGUMENT --rules --with --without --set --plugin --bots --lan --host --port --data --public
    --url
  simulate: ARGUMENT --rules --with --without --set --plugin --rounds --matches --players --bots
    --seed --jobs --backend --backend=auto --backend=python --backend=native --scheduler --format
    --format=text --format=json --format=csv --cards
  studio: ARGUMENT --plugin --lan --host --port --data --public --url
  test: ARGUMENTS --rules --with --without --set --plugin --trace --coverage --inherited --confine
    --format --format=text --format=junit
  train: ARGUMENT --out --rules --with --without --set --plugin --players --matches --effort --from
    --seed --jobs --backend --backend=auto --backend=python --backend=native
  validate: ARGUMENTS --format --format=text --format=json --format=github --format=sarif --strict
    --fix --playouts --thorough --effort --inherited --confine --with --without --set --plugin

server:
  routes:
    - GET /
    - POST /api/rooms
    - POST /api/rooms/{code}/seats
    - POST /api/rooms/{code}/start
    - GET /api/rooms/{code}/save
    - SOCKET /api/rooms/{code}/socket
  from clients: hello act
  to clients: ok refused state
  state: version seat hand top color hand_sizes waiting_on legal round scores over winners

pre_commit: uno-validate

bots: casual chaos expert random traditional

translations: en fi

diagnostics:
  errors: unreadable-file outside-file encoding yaml limit newer-format unknown-key duplicate-key
    missing-key wrong-shape bad-value bad-name unknown-ruleset unknown-variant unknown-setting
    nothing-to-drop defined-twice conflict cycle empty-slot missing-requirement missing-base
    deck-too-small syntax unknown-name unknown-phrase ambiguous wrong-type impure bad-rule plugin
    bad-test test-failed no-table no-legal-move run-time-fault endless-rules endless-round
    endless-match
  warnings: never-fires always-fires already-played no-number and-or misread-name no-effect
    hidden-file unplayable-card unused-variable unordered-rules unknown-conflict cut-short
    slow-rules broken-plugin bad-ignore

keys:
  a rule file: format $schema name about author version license extends use drop set requires
    conflicts reserves slot slots colors symbols paints color_word deck words cards attributes
    settings variables zones functions gates verbs actions rules translations ruleset tests
  a card: about per_color wilds copies wild face_down pile points effect title icon aliases
    attributes change
  an attribute: about default type type=number type=truth type=color change
  a setting: about default type type=number type=truth type=text type=kind type=color type=numbers
    type=texts type=kinds type=colors type=odds type=variants choices min max slot change
  a variable: about type per per=table per=seat per=card lasts lasts=turn lasts=round lasts=match
    start seen_by seen_by=nobody seen_by=owner seen_by=everyone label also change
  a zone: about per per=table per=seat seen_by seen_by=nobody seen_by=owner seen_by=everyone
    seen_by=top backs_seen_by backs_seen_by=nobody backs_seen_by=others backs_seen_by=everyone
    backs_seen_by=top label also change
  a function: about phrase also aliases context context=player context=card value change
  a gate: about phrase also aliases context context=player context=card when change
  a verb: about phrase also aliases context context=player context=card stages usual_stage do when
    otherwise waits_for change
  an action: about kind kind=move kind=call kind=reaction kind=judged kind=clock takes takes=card
    takes=seat word seconds lasts lasts=turn lasts=round label aliases when out_of_turn stages
    usual_stage do change
  a rule: about allow forbid before after instead adjust when unless do otherwise value add multiply
    divide at_least at_most stage runs_after wins_over slot change
  a test: name use drop set cards attributes settings variables zones functions gates verbs actions
    rules hands top color draw discard piles rest rest=none rest=shuffled seed scores given shuffles
    rolls deal playout refused steps
  deal: players generator before
  a playout: players seed bot bot=random bot=chaos
  expect: turn top color direction direction=clockwise direction=counterclockwise owed hands sizes
    draw_size out round_winner blocked scores winners losers zones variables sees sees_backs told
    not_told

language:
  operators:
    - a + b, a - b, a * b
    - a / b, a % b
    - a..b
    - a == b, a != b
    - a < b, a <= b, a > b, a >= b
    - a is b, a is not b
    - a in list, a not in list
    - a and b, a or b, not a
    - list where condition
    - if condition then a else b
    - "[a, b, c]"
    - list.name
  statements:
    - let name = value
    - name = value
    - if condition … else if condition … else …
    - for name in list
    - repeat number times
    - while condition
    - stop
    - step; step
  of a card: color kind number numbered wild points label
  phrases:
    - count(list)
    - number|size|length|amount of (list)
    - (list) size|count|length
    - any(list)
    - (list) is empty
    - first(list)
    - last(list)
    - last(list, amount)
    - item(list, number position)
    - distinct(list)
    - each(list, formula)
    - highest(list, formula amount)
    - lowest(list, formula amount)
    - sum(numbers)
    - max(numbers)
    - min(numbers)
    - max(number a, number b)
    - min(number a, number b)
    - seats
    - colors
    - after(seat)
    - player|person after (seat)
    - before(seat)
    - player|person before (seat)
    - left(seat)
    - player|person [on|to] left of (seat)
    - right(seat)
    - player|person [on|to] right of (seat)
    - around(seat)
    - (player) is named (texts)
    - (player) is called (texts)
    - the seating order
    - quietly seat (seats)
    - forget the turn
    - close the round
    - (card) is (description)
    - (card) [is] in (description)
    - (card) is one|any of (description)
    - (description) is played
    - player|you|someone|anyone plays|play|played (description)
    - (description) is played on (description under)
    - (description) is|gets [being] played|put|laid on|onto|after (description under)
    - (description) is|gets [being] played|put|laid on top of (description under)
    - (description) goes|lands on (description under)
    - (list) are [all] (description)
    - every|each card in (list) is (description)
    - (list) contains (description)
    - (list) has|includes (description)
    - (description) [is] in (list)
    - there is (description) in (list)
    - all (description) in (list)
    - (description) in|from (list)
    - all [of] (description)
    - every (description)
    - their|his|her (description)
    - highest card [in (list)]
    - highest|biggest|largest card [of|from (list)]
    - lowest card [in (list)]
    - lowest|smallest card [of|from (list)]
    - (quantity a) is more than (quantity b)
    - (quantity a) is more|greater|higher|bigger|larger than (quantity b)
    - (quantity a) is over|above (quantity b)
    - (quantity a) is less than (quantity b)
    - (quantity a) is fewer|less|lower|smaller than (quantity b)
    - (quantity a) is under|below (quantity b)
    - (quantity a) is at least (quantity b)
    - (quantity a) is (quantity b) or more|greater|higher|bigger|larger|over|above
    - (quantity a) is no fewer|less|lower|smaller than (quantity b)
    - (quantity a) is more|greater|higher|bigger|larger than or equal to (quantity b)
    - (quantity a) is at most (quantity b)
    - (quantity a) is (quantity b) or fewer|less|lower|smaller|under|below
    - (quantity a) is no more|greater|higher|bigger|larger than (quantity b)
    - (quantity a) is fewer|less|lower|smaller than or equal to (quantity b)
    - (quantity a) is exactly (quantity b)
    - (quantity a) is equal to (quantity b)
    - (quantity a) is only|just (quantity b)
    - (quantity a) equals (quantity b)
    - (quantity a) is between (quantity low) and (quantity high)
    - (quantity a) is [from] (quantity low) to (quantity high)
    - (quantity a) is (amount) more than (quantity b)
    - (quantity a) is [exactly] (amount) more|greater|higher|bigger|larger than (quantity b)
    - (quantity a) is [exactly] (amount) above (quantity b)
    - (quantity b) is [exactly] (amount) fewer|less|lower|smaller than (quantity a)
    - (quantity b) is [exactly] (amount) below (quantity a)
    - (player) has (clause description)
    - (player) has|holds (description) [left] [in hand]
    - (player) has only (description)
    - (player) has|holds only (description) [left] [in hand]
    - (player) has no (measure)
    - (player) has|holds no [other|more] (measure) [left] [in hand]
    - (player) has more than (amount) (measure)
    - (player) has|holds more than (amount) (measure) [left] [in hand]
    - (player) has|holds more|greater|higher|bigger|larger than (amount) (measure) [left] [in hand]
    - (player) has|holds over|above (amount) (measure) [left] [in hand]
    - (player) has less than (amount) (measure)
    - (player) has|holds less than (amount) (measure) [left] [in hand]
    - (player) has|holds fewer|less|lower|smaller than (amount) (measure) [left] [in hand]
    - (player) has|holds under|below (amount) (measure) [left] [in hand]
    - (player) has at least (amount) (measure)
    - (player) has|holds at least (amount) (measure) [left] [in hand]
    - (player) has|holds (amount) or more|greater|higher|bigger|larger|over|above (measure) [left] [in hand]
    - (player) has|holds no fewer|less|lower|smaller than (amount) (measure) [left] [in hand]
    - (player) has|holds more|greater|higher|bigger|larger than or equal to (amount) (measure) [left] [in hand]
    - (player) has|holds (amount) (measure) or more|greater|higher|bigger|larger|over|above [left] [in hand]
    - (player) has at most (amount) (measure)
    - (player) has|holds at most (amount) (measure) [left] [in hand]
    - (player) has|holds (amount) or fewer|less|lower|smaller|under|below (measure) [left] [in hand]
    - (player) has|holds no more|greater|higher|bigger|larger than (amount) (measure) [left] [in hand]
    - (player) has|holds fewer|less|lower|smaller than or equal to (amount) (measure) [left] [in hand]
    - (player) has|holds (amount) (measure) or fewer|less|lower|smaller|under|below [left] [in hand]
    - (player) has (amount) (measure)
    - (player) has|holds (amount) (measure) [left] [in hand]
    - (player) has|holds exactly (amount) (measure) [left] [in hand]
    - (player) has|holds equal to (amount) (measure) [left] [in hand]
    - (player) has|holds only|just (amount) (measure) [left] [in hand]
    - (player) has more (measure) than (target)
    - (player) has|holds more (measure) than (target)
    - (player) has|holds a higher|bigger|larger (measure) than (target)
    - (player) has fewer (measure) than (target)
    - (player) has|holds fewer (measure) than (target)
    - (player) has|holds less (measure) than (target)
    - (player) has|holds a lower|smaller (measure) than (target)
    - (player) has as many (measure) as (target)
    - (player) has|holds as many (measure) as (target)
    - (player) has|holds the same [number|amount of] (measure) as (target)
    - (player) has the most (measure)
    - (player) has|holds the most|highest|biggest|largest (measure) [left] [in hand]
    - the player with the most (measure)
    - player|person|one with|holding the most|highest|biggest|largest (measure) [left] [in hand]
    - player|person|one who|that has|holds|have|hold the most|highest|biggest|largest (measure) [left] [in hand]
    - whoever has|holds the most|highest|biggest|largest (measure) [left] [in hand]
    - the opponent with the most (measure)
    - opponent with|holding the most|highest|biggest|largest (measure) [left] [in hand]
    - opponent who|that has|holds|have|hold the most|highest|biggest|largest (measure) [left] [in hand]
    - other player with|holding the most|highest|biggest|largest (measure) [left] [in hand]
    - other player who|that has|holds|have|hold the most|highest|biggest|largest (measure) [left] [in hand]
    - (list) with the most (measure)
    - (list) with|holding the most|highest|biggest|largest (measure) [left] [in hand]
    - (list) who|that has|holds|have|hold the most|highest|biggest|largest (measure) [left] [in hand]
    - (player) has the fewest (measure)
    - (player) has|holds the fewest|least|lowest|smallest (measure) [left] [in hand]
    - the player with the fewest (measure)
    - player|person|one with|holding the fewest|least|lowest|smallest (measure) [left] [in hand]
    - player|person|one who|that has|holds|have|hold the fewest|least|lowest|smallest (measure) [left] [in hand]
    - whoever has|holds the fewest|least|lowest|smallest (measure) [left] [in hand]
    - the opponent with the fewest (measure)
    - opponent with|holding the fewest|least|lowest|smallest (measure) [left] [in hand]
    - opponent who|that has|holds|have|hold the fewest|least|lowest|smallest (measure) [left] [in hand]
    - other player with|holding the fewest|least|lowest|smallest (measure) [left] [in hand]
    - other player who|that has|holds|have|hold the fewest|least|lowest|smallest (measure) [left] [in hand]
    - (list) with the fewest (measure)
    - (list) with|holding the fewest|least|lowest|smallest (measure) [left] [in hand]
    - (list) who|that has|holds|have|hold the fewest|least|lowest|smallest (measure) [left] [in hand]
    - (list) who (clause)
    - (list) that (clause)
    - (list) with (clause)
    - (list) holding (clause)
    - they
    - them
    - that player
    - move (cards) [from (zone source)] to (zone destination)
    - move (cards) [from (zone source)] under (zone destination)
    - deal (amount) from (zone source) to (zone destination)
    - quietly swap (zone one) with (zone other)
    - swap (zone one) with (zone other)
    - shuffle (zone)
    - invert (zone)
    - turn (cards) over
    - turn (cards) face down
    - turn (cards) face up
    - (card) is face down
    - roll (cards)
    - reveal (cards) to (seats)
    - apply (card) for (player)
    - (player) is made to (word action) [(quantity taken)]
    - (player) could (word action) [(quantity taken)]
    - go ahead
    - (player) chooses from (list) [asking (message)]
    - (player) chooses|picks [one] from|of|among (list) [asking (message)]
    - (player) chooses|picks a card|player from (list) [asking (message)]
    - (player) may choose from (list) [asking (message)]
    - (player) chooses (amount) of (list) [asking (message)]
    - (player) chooses|picks (amount) [cards|players] from|of (list) [asking (message)]
    - (list) secretly choose from (formula) [asking (message)]
    - (list) secretly choose|pick [a] [card|player] from (formula) [asking (message)]
    - (list) may respond with (formula) [asking (message)]
    - (player) agrees to (message)
    - (seats) race to (word) [asking (message)]
    - (seats) judge (message)
    - (seats) judge (message) among (list)
    - roll(odds)
    - pick(list)
    - a random [one] of (list)
    - (amount) random cards [from (list)]
    - (amount) random cards in|of (list)
    - (amount) [cards] at random [from (list)]
    - shuffled(list)
    - (list) in a random order
    - (list) in random order
    - a random card [from (list)]
    - a random card in|of (list)
    - a card at random [from (list)]
    - a random player
    - a player at random
    - a random opponent
    - a random other player
    - an opponent at random
    - say (message)
    - announce (message)
    - show (message) to (seats)
    - about(card)
    - switch on (quantity variant)
    - switch (variant) on
    - switch off (quantity variant)
    - switch (variant) off
    - (quantity variant) is switched on

rulesets:
  all-wild:
    cards: skip2 target2 forced_swap
    settings: skip_two_skips_twice last_swap_wins
    rules: quiet-start
  attack:
    words: payment payment=presses payment=presses_until_fired
    cards: hit2 trade_hands all_hit hit_fire
    settings: launcher_odds all_hit_skips
    variables: launcher_debt
    rules: launcher press-until-fired debts-are-presses presses-paid no-trade-finish
  base:
    slots: scoring
    wordings:
      - current color
      - color in force
      - color in play
      - round number
      - points
      - total
      - drawn card
      - card drawn
      - card they drew
      - card player drew
      - cards
      - hands
      - deck
      - stock
      - pile
      - discard pile
      - discards
      - top card [on|of pile|discard]
      - top of pile|discard
      - top of discard pile
      - card on pile|top
      - winning card
      - everyone|everybody
      - each|every player
      - others
      - other players
      - everyone|everybody else
      - each|every other [player]
      - each|every opponent
      - next|following player|person
      - previous|prev player|person
      - there is a debt
      - a debt is open|due
      - cards_dealt(player)
      - playable(player)
      - (player) has a play
      - (player) can play [a card]
      - (player) can play anything|something
      - (player) has a card [that] they|you can play
      - (player) has a card that can be played
      - spare(player)
      - team(player)
      - hand_points(player)
      - team_points(player)
      - me|i
      - this|current player
      - whoever played it
      - (seats group) except (seats others)
      - (group) but|except [for] (others)
      - (group) other|apart than|from (others)
      - player|person on|to [your] left
      - player|person on|to [your] right
      - chosen|picked opponent|player
      - winner of round
      - round 's winner
      - winning player
      - last|previous winner
      - winner of last|previous round
      - loser of round
      - round 's loser
      - round loser
      - losing player
      - last|previous loser
      - loser of last|previous round
      - each|every loser
      - (player) owes cards
      - (player) owes
      - (player) is in debt
      - (player) is on their last card
      - (player) is on|at|in uno
      - (player) has uno
      - (player) is down to one|last card
      - (player) is about to be skipped
      - holder(card)
      - (player) has drawn
      - (player) [has] [just] drew|drawn [a card]
      - (player) [has] [just] drew|drawn this turn
      - anticlockwise
      - direction|play is [going] counterclockwise|anticlockwise|reversed|backwards
      - direction is clockwise
      - direction|play is [going] clockwise|normal|forwards
      - card played
      - this card
      - card being|just played
      - card [it] [was] played on
      - previous|covered|old card
      - previous|old top [card]
      - card underneath|below|beneath|under|before [it]
      - (card) is played on (color wanted)
      - start|starting|opening card
      - last card played
      - last played card
      - card played last
      - old color
      - color before
      - the last (amount) cards
      - last|top (amount) cards played
      - last|top (amount) cards on pile
      - last (amount) played cards
      - (cards) are the same color
      - (cards) are|have|share [all] the same|one color
      - (cards) are the same number
      - (cards) are|have|share [all] the same number
      - color changed
      - card|player changes|changed color
      - color is changed
      - (card) is a number card
      - (card) is a number
      - (card) is an action card
      - (card) is a special card
      - (card) is odd
      - (card) is even
      - (card) is playable
      - (card) is of the current color
      - (card) is [in] current color
      - (card) matches|has current color
      - (card) is their last card
      - (card) is your|my|final last card
      - (card) is player 's last card
      - (card one) is of the same color
      - (one) is [of] same|that|this color
      - (card one) is of the same number
      - (one) is [of] same|that|this number
      - (card) is the same color as (card other)
      - (card) has same color as (other)
      - (card) and (other) are|have same color
      - (card) is a different color from (card other)
      - (card) is|has a different color from|than|to (other)
      - (card) is the same number as (card other)
      - (card) has same number as (other)
      - (card) and (other) are|have same number
      - (card) is the same as (card other)
      - (card) is same card as (other)
      - (card) is identical to (other)
      - (player) has a card of (color wanted)
      - (player) has|holds (wanted)
      - that number of
      - number on card
      - "[on] first turn|go|move [of round|game]"
      - all|each|every player|players passes|pass|gives|give (amount) [cards] [to] (way) [player]
      - everyone passes (amount) cards [to the (way = next)]
      - everyone|everybody passes|pass|gives|hands (amount) [cards] [to] (way) [player]
      - everyone|everybody passes|pass|gives|hands (amount) cards to player|person on|to (way)
      - it|this is [very] first turn|go|move [of round|game]
      - number of turns
      - this is the first turn
      - turns so far
      - (amount) is odd
      - (amount) is even
      - abs(amount)
      - the difference between (number a) and (number b)
      - difference(a, b)
      - (card) matches
      - (card) answers
      - (card) follows
      - (player) may cut ahead with (card)
      - (player) may go on with (card)
      - (player) may receive for (cause)
      - (card) counts as (color wanted)
      - (player) loses the turn
      - (card) needs a color
      - (player) may name (color choice)
      - (card) may start
      - (player) sides with (seat other)
      - (player) lays (card) [for (cause = turn)]
      - (player) discards (cards)
      - (player) throws away|out (cards)
      - (player) throws (cards) away
      - (player) gets rid of (cards)
      - (card) takes effect for (player)
      - (player) sheds (amount) of (cards)
      - (player) may shed (cards)
      - (player) sheds all (cards)
      - the top card counts for (player)
      - (player) names a color
      - (player) chooses|picks|changes|calls|selects a [new] color
      - (player) chooses|picks next|any color
      - (player) takes (amount) [for (cause = effect)]
      - (player) takes|draws|grabs (amount) [random|new|penalty] [cards] [for (cause)]
      - (player) takes|draws (amount) [random|new] [cards] from deck|pile|stack
      - (player) takes|draws (amount) [random|new] [cards] from draw pile
      - (player) takes|draws as many cards as (amount)
      - (player) picks up (amount) [cards]
      - (player) gets|gains|receives (amount) [penalty] cards
      - give|deal (player) (amount) cards
      - make (player) take|draw (amount) [cards]
      - (player) reaches for (card) as (cause)
      - (player) plays (card) at once
      - make (player) play (card)
      - (player) takes until (color wanted) [for (cause = effect)]
      - (player) takes|draws [cards] until [a] (wanted) [card]
      - (player) takes|draws [cards] until they get|draw|find [a] (wanted) [card|one]
      - refill the draw pile
      - (player) gives (card) to (target)
      - (player) passes|hands (card) to (target)
      - (player) gives (target) (card)
      - (player) trades hands
      - (player) swaps|switches|exchanges hands
      - (player) trades|swaps hands with anyone|someone|anybody|somebody
      - (player) trades|swaps hands with a|any|another player|opponent [of choice]
      - hands move [to the (way = next)]
      - hands move|rotate|pass [to] (way)
      - hands rotate
      - pass|rotate|move [all] hands [on|along|around]
      - pass|rotate|move [all] hands [to] (way) [player]
      - everyone|everybody passes|pass|gives hand|hands|cards [on|along|around]
      - everyone|everybody passes|pass|gives hand|hands|cards [to] (way) [player]
      - all|each|every player|players passes|pass|gives|give hand|hands|cards [on|along|around]
      - all|each|every player|players passes|pass|gives|give hand|hands|cards [to] (way) [player]
      - (player) has other cards
      - (player) trades hands with (target)
      - (player) trades|swaps|switches|exchanges [hands|hand|cards] with (target)
      - (player) and (target) trade|swap|switch|exchange hands|cards
      - (player) discards (amount) cards
      - (player) discards (amount) [cards] [of choice]
      - (player) loses|drops (amount) cards
      - (player) throws away|out (amount) [cards]
      - (player) gives (amount) cards to (target)
      - (player) gives|passes|hands (amount) [cards] [of choice] to (target)
      - (player) gives (target) (amount) cards
      - (player) steals (amount) cards from (target)
      - (player) steals|takes|draws|picks (amount) [random] [cards] from (target) ['s hand]
      - (player) steals|takes|draws|picks (amount) cards at random from (target) ['s hand]
      - (player) takes until they can play
      - (player) takes|draws [cards] until they|you can play
      - (player) looks at (cards)
      - (player) peeks at (cards)
      - (player) sees (cards)
      - show (cards) to (player)
      - (target) shows their hand [to (seats audience = seats)]
      - (target) shows|reveals hand|cards
      - (target) shows|reveals hand|cards to (audience)
      - (audience) looks|peeks at (target)
      - (player) chooses a player
      - (player) chooses|picks [another] player|opponent|someone|victim
      - the color becomes (color choice)
      - color is (choice)
      - color changes|turns|switches [to] (choice)
      - "[player] change|changes|set|sets|switch|turn|make color [to] (choice)"
      - (target) owes (amount) [as (payment = cards)]
      - (target) owes (amount) cards
      - the debt passes to (target)
      - state the debt
      - (player) pays (amount)
      - clear the debt
      - cancel|clear|block|forgive debt|penalty
      - debt|penalty is cancelled|canceled
      - skip (target)
      - player|you skip|skips (target)
      - skip (target) 's [next] turn
      - (target) is|gets|get skipped
      - (target) misses|loses|skips a [next] turn|go
      - (target) sits out a turn
      - skip next
      - "[player|you] skip|skips next [player|person]"
      - skip [a|another] player
      - next [player] is|gets skipped
      - next [player] misses|loses|skips a turn|go
      - skip the next (amount) players
      - "[player|you] skip|skips [next] (amount) [players|people]"
      - next (amount) players are|is|get skipped
      - next (amount) players miss|lose a turn|go
      - skip (amount) more players
      - skip (amount) more|extra|additional [player|person|people]
      - (target) misses (amount) turns
      - (target) misses|loses|skips [next] (amount) turns
      - skip (target) (amount) times
      - (target) is spared the skip
      - the players sit in the order (seats wanted)
      - (player) swaps seats with (target)
      - (player) trades|switches|changes|swaps seats|places with (target)
      - (player) and (target) swap|trade|switch|change seats|places
      - "[player|you] reverse|reverses|change|changes|switch|flip direction [of play]"
      - reverse play|order [of play]
      - direction|play|order [of play] reverses|changes|flips
      - direction|play|order [of play] is reversed
      - play changes direction
      - player reverses
      - (target) goes next
      - (target) plays|is|moves next
      - (target) goes|plays first
      - (target) starts|begins
      - (player) goes again
      - (player) plays|moves again
      - (player) gets|takes|has another|extra turn|go
      - skip everyone|everybody [else]
      - skip all [other] players
      - everyone|everybody else is skipped
      - (player) begins a turn
      - end the turn
      - turn ends
      - turn is over
      - player|you ends|end turn
      - player 's turn ends
      - play moves on
      - (player) goes out
      - (player) wins [round]
      - (player) wins this round
      - (player) is winner
      - (player) drops out
      - (player) is out|eliminated [of|from round|game]
      - (player) is knocked out
      - (player) leaves round
      - end the round
      - round ends
      - round is over
      - (player) has won with (card)
      - (player) wins the match
      - (player) wins [whole] game|match
      - collect the last debt
      - (player) scores (amount)
      - (player) scores|gets|gains|earns|wins|receives (amount) [bonus] points
      - (player) scores|gets|gains|earns a bonus of (amount) [points]
      - give|award (player) (amount) [bonus] points
      - add|give|award (amount) [bonus] points to (player) ['s score]
      - (player) loses (amount) points
      - subtract|remove|deduct|take|knock (amount) points from|off (player) ['s score]
      - (player) scores double
      - (player) scores|gets|earns|wins double [points]
      - (player) steals (amount) points from (target)
      - (player) takes (amount) points from (target)
      - (target) gives (amount) points to (player)
      - (seats winners) win the match
      - (player) draws for the deal
      - deal the hands
    aliases:
      - "allow: stack"
      - "forbid: stack"
      - "allow: jump in"
      - "allow: play out of turn"
      - "forbid: choose color"
      - "forbid: pick color"
      - "after: change direction"
      - "after: before turn"
      - "after: turn starts"
      - "after: turn begins"
      - "after: beginning of turn"
      - "before: after turn"
      - "before: after turn ends"
      - "before: after turn is over"
      - "after: after round"
      - "after: round is over"
      - "after: round finishes"
      - "after: win round"
      - "after: round is won"
      - "after: going out"
      - "after: winner"
      - "after: score"
      - "adjust: score"
      - "adjust: points"
      - "before: before round"
      - "before: round starts"
      - "before: round begins"
      - "before: beginning of round"
      - "before: new round"
      - "after: pick up"
      - "forbid: pick up"
      - "forbid: take"
    stages: end_round=last_debt end_round=result end_round=points end_round=bonus end_round=verdict
      end_round=close play=laid play=color play=effect play=settled play=went_out play=turn_end
      take_debt=taken take_debt=turn_end draw=taken draw=turn_end
    words: phase phase=fresh phase=after_draw phase=following_up cause cause=turn cause=debt
      cause=penalty cause=effect payment payment=cards way way=next way=left way=right
    settings: hand_size decks min_players max_players show_symbols always_pass player_names
    variables: turn dealer clockwise color round score out won lost round_winner opening ending
      phase drawn answering debt.seat debt.amount debt.by debt.card debt.paid_in drew_on
    zones: hand draw_pile discard
    functions: top players opponents next previous debt_due cards_dealt nothing_to_draw playable
      can_move spare team hand_points team_points you except left_player right_player chosen_player
      winner loser losers in_debt on_last_card about_to_be_skipped holder just_drew counterclockwise
      running_clockwise
      first_turn turns_played played_card played_on played_on_color first_card last_played previous_color
      last_cards same_colors same_numbers color_changes number_card action_card special_card
      odd_card even_card playable_card in_force last_card like_in_color like_in_number same_color
      other_color same_number same_card holds_color that_many odd even abs difference
    gates: match answer follow_up out_of_turn play_drawn receive stop_taking lose_turn ask_color
      name_color start_card teammate seating
    verbs: lay bury effect shed shed_some shed_all top_counts choose_color take reach_for
      play_at_once take_until refill give trade_hands pass_hands
      pass_cards hand_changed trade_with
      discard_some give_some steal take_until_playable look show_hand choose_player set_color owe
      pass_debt state_debt pay clear_debt skip skip_next skip_several skip_more miss_turns
      spare_from_skip reseat swap_seats reverse go_next go_again begin_turn end_turn move_on settle
      after_action go_out drop_out end_round win win_now collect_last_debt score_points lose_points
      score_double steal_points win_match start_match set_up choose_dealer draw_for_deal pass_deal
      deal turn_up open_round
    actions: play take_debt draw pass
    rules: match-color match-kind match-wild must-match must-answer must-follow drawn-card-only
      wild-names-color card-takes-effect answer-passes-debt last-card-wins play-ends-turn
      play-drawn-card debt-costs-turn empty-piles-force-play blocked-round start-reverse
      last-debt-counts round-result win round-closes
  classic:
    cards: 0 1..9 skip reverse draw2 wild wild4
  coloradd: {}
  dare:
    wordings:
      - (player) dares (target) with (card)
      - (player) tries the dare
    cards: dare wild_dare
    settings: dare_list dare_list=family dare_list=show_off dare_list=daredevil dare_list=own
      dare_costs_turn dare_may_start dares_are_judged own_dares family_dares show_off_dares
      daredevil_dares
    variables: open_dare
    functions: dares
    verbs: set_dare try_dare
    actions: dare
    rules: dare-or-draw dare-is-over victim-plays-on no-dare-start last-dare
  dice:
    wordings:
      - (player) rolls again
    cards: 1..6 draw1 draw2 wild
    verbs: roll_hand
    rules: highest-roll-starts roll-for-start first-roll take-from-line play-after-roll
  flex:
    wordings:
      - the power of (seats group) turns over
      - (player) flexes (card)
    cards: all_flip target2 all_draw
    attributes: also flex flip
    variables: power
    verbs: turn_power flex_card
    rules: second-color flex-number flex-action flip-mark
  flip:
    wordings:
      - (player) flips the table
    words: payment payment=until_color side side=light side=dark
    cards: draw1 draw5 skip_all flip wild2 wild_color
    settings: draw_pile_turns_whole wrong_challenger_loses_turn last_flip_flips last_wild_color_asks
      color_draw_reshuffles
    variables: side sought flipping challenge_lost
    verbs: flip_table
    rules: flip-turns-table flip-ends-turn colors-of-the-side last-wild-color-asks draw-to-color
      draw-to-color-stops color-is-owed color-is-paid note-wrong-challenge wrong-challenger-plays-on
  h2o:
    cards: downpour1 downpour2
  modern:
    cards: custom
  no-mercy:
    cards: draw4 wild6 wild10 wild_reverse4 roulette
    attributes: draws
    settings: any_color_stacks draw_by_choice draws_stop_at_limit knockout_bonus
    variables: overloaded
    rules: stack-upwards no-draw-by-choice victim-names-roulette draws-stop-at-limit note-knockout
      knockout-bonus
  official: {}
  roboto:
    wordings:
      - the robot orders (commands command)
    settings: interruptions commands table_stunt robot_lines
    variables: guest
    functions: bystanders
    verbs: robot_orders
    rules: robot-picks-starter robot-interrupts robot-stunt robot-duel robot-discard-color
      robot-exchange robot-extra-turn
  spin:
    wordings:
      - champion(player)
      - (player) spins the wheel
      - the wheel gives (wheel outcome) to (player)
    attributes: spin
    settings: wheel start_card_spins wheel_can_win tied_war_has_winner
    variables: spin_due at_war
    functions: champion
    verbs: spin_wheel wheel_stops
    rules: spin-card spin-replaces-turn last-spin wheel-leaves-a-card wild-ends-search
      wheel-almost-uno wheel-discard-number wheel-discard-color wheel-draw-red wheel-draw-blue
      wheel-trade-hands wheel-show-hand wheel-war wheel-uno-spin
  super-mario:
    cards: star custom
    settings: attacker_may_answer attacker_loses_turn
    rules: star-answers
  wild-jackpot:
    wordings:
      - holds_run(player, number low, number high)
      - run_length(player, number low)
      - the lever gives (lever outcome) to (player)
      - (player) gets a rule card
      - (player) awards a rule card
      - (player) gives up one of (cards)
    cards: jackpot wild_jackpot down_to_two up_to_seven longest_run wilds_away share_the_load
      small_gift open_book change_places
    settings: lever lever_after_every_card
    variables: pulls
    zones: machine obeyed
    functions: holds_run run_length
    verbs: lever_stops get_rule_card award_rule_card give_up
    rules: load-machine jackpot-start pull-lever lever-chosen-player lever-right-player
      lever-left-player lever-everyone lever-discard-colors lever-draw-four

variants:
  advice-penalty:
    settings: advice_penalty
    actions: report
  ask-for-help:
    variables: offered asked_for_help
    actions: ask
  blind-draw:
    cards: hidden
    actions: try
    rules: blind-draw no-blind-play
  blitz:
    settings: round_seconds
    actions: round_time_up
  challenge-draw-four:
    settings: challengeable
    variables: bluffed
    actions: challenge
    rules: note-bluff
  counter-anything:
    rules: counter-anything
  discard-all-card:
    cards: discard_all
  double-deck: {}
  doubles:
    variables: doubled
    rules: doubles note-double
  draw-and-play:
    rules: draw-and-play
  draw-until-playable:
    rules: draw-until-playable
  escape-mid-draw:
    variables: may_escape
    actions: draw_on
    rules: escape-chance escape-mid-draw drawn-draw-two-answers
  expose-hand:
    rules: expose-hand
  false-catch:
    variables: accused_wrongly
    actions: false_catch
    rules: false-catch-renews
  forced-play:
    rules: forced-play
  handicap:
    settings: handicapped handicap_cards
    rules: handicap
  invent-a-rule:
    settings: inventable
    rules: invent-a-rule
  jump-in:
    variables: just_played
    rules: jump-in jump-in-opens jump-in-closes
  knockout:
    settings: target
    variables: knocked_out
    rules: knockout-counts-hands knocked-out last-one-left
  lowest-total:
    settings: target
    rules: losers-count-hands lowest-wins
  lucky-charm:
    rules: lucky-charm
  mercy:
    settings: mercy_limit
    rules: mercy
  must-play:
    rules: must-play
  negative-draws:
    rules: negative-draws
  no-action-finish:
    rules: no-action-finish
  no-play-after-draw:
    rules: no-play-after-draw
  no-wild-finish:
    rules: no-wild-finish
  no-wild-on-wild:
    rules: no-wild-on-wild
  number-start:
    rules: number-start
  open-hands: {}
  partners:
    rules: partners even-teams last-team-wins
  pass-left:
    rules: pass-left
  play-to-last:
    rules: play-to-last last-wild-names-color
  reverse-returns-debt:
    rules: reverse-returns-debt
  reverse-skips-for-two:
    rules: reverse-skips-for-two
  rounds-won:
    settings: target
    rules: count-rounds first-to-rounds
  runs:
    rules: runs
  same-rank-sets:
    rules: same-rank-sets
  seat-shuffle:
    rules: seat-shuffle
  seven-swap:
    rules: seven-swap
  seven-zero: {}
  shuffle-hands-card:
    cards: shuffle_hands
    zones: pool
    rules: last-shuffle-names-color
  silent-seven:
    variables: silence
    actions: hush
    rules: silent-seven
  skip-chains:
    rules: skip-chains
  skip-everyone-card:
    cards: skip_all
  skip-passes-debt:
    rules: skip-answers-debt answer-skips-nobody
  slap-six:
    rules: slap-six
  stack-draw-four:
    rules: stack-draw-four
  stack-draw-two:
    rules: stack-draw-two
  stack-four-on-two:
    rules: stack-four-on-two
  stack-two-on-four:
    rules: stack-two-on-four
  swap-hands-card:
    cards: swap_hands
  turn-clock:
    settings: turn_seconds
    actions: time_up
  uno-call:
    settings: uno_penalty draw_ends_catch call_word
    variables: uno_due
    actions: uno catch
    rules: uno-is-due uno-chance-ends draw-ends-catch
  wild-changes-color:
    rules: wild-changes-color
  wild-start-redraw:
    settings: start_redraw
    rules: wild-start-redraw
  winner-takes-all:
    settings: target
    rules: winner-scores first-to-target
  wrong-card-penalty:
    settings: wrong_card_penalty
    actions: misplay
  zero-rotate:
    rules: zero-rotate
