"""Two games that differ only in what a seat cannot see give that seat the same of everything."""

import random
from collections import Counter
from itertools import islice

import pytest
from support import ROOT, library, load, slow_but, uno, write

import unodsl
from unodsl.bots.batch import Batch, play_batch
from unodsl.bots.catalog import bot_factory
from unodsl.bots.driver import decide
from unodsl.bots.simple import ChaosBot, RandomBot
from unodsl.engine.referee import Referee
from unodsl.scenarios.bot_games import drive
from unodsl.simulation import native

BLIND = ROOT / "tests/engine/blind-draw.yaml"
EDITIONS = [(name, ()) for name in library().names("rulesets") if name != "base"]
VARIANTS = [("classic", (name,)) for name in library().names("variants")]
QUICK = [
    ("official", ("seven-zero", "ask-for-help", "expose-hand", "wrong-card-penalty")),
    ("flip", ()),
    ("spin", ()),
    (BLIND, ()),
]
SEAT = 0


def dealt(rules, players, seed, swaps):
    """The game of that seed, but with those pieces in each other's places from the start."""

    def job(machine, state):
        for _, _, slot in machine.layout.zones(state):
            state[slot] = machine.layout.pack(swaps.get(card, card) for card in state[slot])
        machine.begin_round(state)

    return rules.start("narrated", players, seed, 1, job=job)


def replayed(game, history):
    """A clone at each moment, with the events that led there; cut short if an action fails."""
    referee = Referee(game)
    moments = [(game.clone(), referee.opening())]
    for seat, text in history:
        if not (found := [action for action in game.legal(seat) if action.text == text]):
            break
        events = referee.apply(seat, found[0])
        moments.append((game.clone(), events))
    return moments


def outline(game):
    """What the rules make public, read from the state and not from any view."""
    referee, program = Referee(game), game.rules.program
    layout, state, base = referee.layout, referee.state, program.parts[0].span.source
    public = [
        state[layout.span(index)]
        for index, variable in enumerate(program.variables)
        if layout.slots[index] is not None and variable.type.name != "card" and variable.span
        if variable.seen_by == "everyone" or variable.span.source == base
    ]
    sizes = [len(state[slot]) for _, _, slot in layout.zones(state)]
    question = referee.question and referee.question.asked
    return public, sizes, question, game.legal(SEAT), game.judged(SEAT)


def in_sight(moments, passing=()):
    """The pieces that the seat has had a look at, by the declarations of the zones."""
    seen = set()
    for game, events in moments:
        referee, program = Referee(game), game.rules.program
        layout, state = referee.layout, referee.state
        for zone, owner, slot in layout.zones(state):
            variable, cards = program.variables[zone], list(state[slot])
            seers = {variable.seen_by, variable.backs_seen_by}
            whole = {"everyone", "owner" if owner == SEAT else "others"} & seers
            if zone not in passing:
                seen.update(cards if whole else cards[-1:] if "top" in seers else ())
                seen.update(c for c in cards if layout.read(state, program.kernel.seen, c) & 1)
        shown = [action.card for action in game.legal(SEAT) if action.kind == "answer"]
        for event in events:
            slots = {name: value for name, (_, value) in event.slots(SEAT).items()}
            if event.kind == "show" or (
                event.kind == "move" and slots["destination"].owner == SEAT
            ):
                shown += [c for v in slots.values() for c in (v if isinstance(v, tuple) else [v])]
        faces = {face for face, card in enumerate(program.faces) if card in shown}
        seen.update(i for i, piece in enumerate(program.pieces) if faces & {*piece.faces})
    return seen


def twins(rules, players, seed, actions):
    """The moments of a game, and of one with other hidden cards that went the same way."""
    game, chance = dealt(rules, players, seed, {}), random.Random(seed)
    for _ in islice(drive(game, seed, (RandomBot, ChaosBot)[seed % 2]), actions):
        pass
    history, pieces = game.history, rules.program.pieces
    moments = replayed(dealt(rules, players, seed, {}), history)
    # Cards that are never seen can trade places, and so can those that one opponent was dealt.
    first = Referee(moments[0][0])
    unseen = set(range(len(pieces))) - in_sight(moments)
    played_blind = {*first.state[first.layout.hand + 1]} - in_sight(
        moments, passing=[rules.program.kernel.discard]
    )
    held = [c for s in range(1, players) for c in Referee(game).state[first.layout.hand + s]]
    pools = [(unseen.intersection(held), unseen), (unseen, unseen), (played_blind, played_blind)]
    swaps, others, outlines = {}, moments, [outline(each) for each, _ in moments]
    for some, rest in pools * 3:
        some = sorted(some - swaps.keys())
        one = chance.choice(some) if some else None
        rest = [
            c for c in sorted(rest - swaps.keys()) if some and pieces[c].home == pieces[one].home
        ]
        if rest:
            other = chance.choice(rest)
            tried = replayed(dealt(rules, players, seed, swaps | {one: other, other: one}), history)
            if [outline(each) for each, _ in tried] == outlines:
                swaps, others = swaps | {one: other, other: one}, tried
    return list(zip(moments, others, strict=True))


def lines_to_try(game, chance):
    every = [action.text for action in game.rules.compiled.every_action]
    legal = [action.text for action in game.legal(SEAT)] or every
    cards = [text for text in every if " " in text]
    return [
        chance.choice(every),
        f"{chance.choice(legal)} zzz",
        f"{chance.choice(legal)} {chance.choice(legal)}",
        f"{legal[-1]} {chance.choice(cards)} zzz",
        f"{legal[-1]} pass",
        f"{chance.choice(legal)} red uno",
    ]


def refusal(game, line):
    try:
        game.clone().apply(SEAT, line)
    except unodsl.IllegalAction as refused:
        return str(refused), refused.refusal.as_json()
    return None


def whole(game):
    """All of a state but the run's own slots."""
    return Referee(game).state[4:]


def check_alike(one, other, chance):
    assert one.view(SEAT) == other.view(SEAT)
    assert one.view(None) == other.view(None)
    for line in lines_to_try(one, chance):
        assert one.why(SEAT, line) == other.why(SEAT, line), line
        assert refusal(one, line) == refusal(other, line), line
    if one.waiting_on == SEAT and not one.over:
        advisers = (bot_factory("expert", library().offers)(one.rules, 1) for _ in "ab")
        hints = {
            decide(bot, game, SEAT, game.legal(SEAT))
            for bot, game in zip(advisers, (one, other), strict=True)
        }
        assert len(hints) == 1
    if not one.view(SEAT).question:
        seed = chance.getrandbits(32)
        assert whole(one.redeal(SEAT, seed)) == whole(other.redeal(SEAT, seed))


def check_secrets(rules, seed, actions, every):
    """Returns at how many of the moments the two games' cards lay differently."""
    chance, differed = random.Random(seed), 0
    pairs = twins(rules, rules.table_sizes[:2][-1], seed, actions)
    for number, ((one, events), (other, others)) in enumerate(pairs):
        told = [[event.as_json(SEAT) for event in each] for each in (events, others)]
        assert told[0] == told[1]
        differed += whole(one) != whole(other)
        if number % every == every - 1 or (one.waiting_on == SEAT and one.view(SEAT).question):
            check_alike(one, other, chance)
            if not one.view(SEAT).question:
                # A redeal is such a game too, and has other rolls and shuffles to come.
                redeal = one.redeal(SEAT, number)
                assert redeal.legal(SEAT) == one.legal(SEAT)
                check_alike(one, redeal, chance)
    assert one.history_for(SEAT) == other.history_for(SEAT)
    return differed


def named(case):
    return "+".join([getattr(case[0], "stem", case[0]), *case[1]])


@pytest.mark.parametrize("case", slow_but(QUICK[::3], QUICK), ids=named)
def test_a_seat_cannot_tell_such_games_apart(case):
    assert check_secrets(load(*case), seed=2, actions=24, every=8)


@pytest.mark.slow
@pytest.mark.parametrize("case", [*EDITIONS, *VARIANTS, *QUICK[::3]], ids=named)
def test_nor_under_any_edition_or_variant(case):
    rules = load(*case)
    differed = sum(check_secrets(rules, seed, actions=30, every=10) for seed in (3, 4))
    # A few dice are soon all seen, and then only the rolls to come can differ.
    assert differed or len(rules.deck) < 20


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    """A game of three in which p1 is to move on a red 5. The first cards of the pile are given."""
    folder = tmp_path_factory.mktemp("staged")

    def start(hands, pile=(), use=(), more="", seed=0, base="classic", settings=None):
        def lay(cards, zone):
            return [f"move first(box where it is {card}) from box to {zone}" for card in cards]

        owners = ("first(seats)", "left(first(seats))", "last(seats)")
        steps = [
            "turn = dealer",
            "deal 999 from draw_pile to box",
            *(
                s
                for seat, hand in zip(owners, hands, strict=True)
                for s in lay(hand, f"{seat}.hand")
            ),
            *lay([*pile[::-1], "red 5"], "stack"),
            "shuffle box",
            "deal 999 from box to draw_pile",
            "move stack to draw_pile",
        ]
        write(folder, more or "about: Nothing.", "more.yaml")
        text = f"""
            extends: {base}
            use: [{", ".join([*use, "./more.yaml"])}]
            zones: {{box: {{}}, stack: {{}}}}
            rules:
              fixed-dealer: {{instead: choose_dealer, do: dealer = last(seats)}}
              fixed-hands: {{instead: deal, do: "{"; ".join(steps)}"}}
        """
        return load(write(folder, text), settings=settings).new_game(3, seed)

    return start


def hands(game, seat, of, deals=40):
    return [game.redeal(seat, seed).view(of).hand for seed in range(deals)]


def names(cards):
    return sorted(map(str, cards))


FILLER = ["green 1", "green 2", "yellow 3"], ["blue 1", "blue 2", "blue 3"]


@pytest.mark.parametrize(
    "line", ["draw play red 7 zzz", "draw play red 7", "draw pass", "draw uno"]
)
def test_a_line_does_not_give_away_the_next_card(staged, line):
    games = [staged([["blue 8", "blue 9"], *FILLER], [card]) for card in ("red 7", "green 9")]
    assert refusal(games[0], line) == refusal(games[1], line)
    assert refusal(games[0], line)[1] == {"code": "depends-on-unseen", "values": {"action": "draw"}}


def test_a_line_whose_course_is_known_is_still_taken_or_refused_whole(staged):
    game = staged([["red 7", "wild", "red 1"], ["green 1"], FILLER[1]], use=["seven-swap"])
    assert refusal(game, "wild blue zzz")[1]["code"] == "unknown"
    assert refusal(game, "r7 p3 uno")
    asked = game.clone()
    asked.apply(0, "r7")
    assert refusal(asked, "p3 uno")
    asked.apply(0, "p2 uno")
    game.apply(0, "r7 p2 uno")
    assert asked.history == game.history == [(0, "play red 7"), (0, "choose p2"), (0, "uno")]


def test_answers_can_be_given_in_one_line_after_a_roll_but_not_across_one(staged):
    more = """
        rules:
          quiz:
            after: play
            do: |
              say "The die shows {pick(1..1000)}"
              let one = next chooses from 1..2
              let two = next chooses from 3..4
              say "The die shows {pick(1..1000)}"
              let three = next chooses from [5, pick(6..999)]
    """
    game = staged([["red 1", "red 2", "red 3"], *FILLER], more=more)
    game.apply(0, "r1")
    ahead = game.clone()
    ahead.apply(1, "choose 1 choose 3")
    with pytest.raises(unodsl.IllegalAction, match="by itself"):
        game.apply(1, f"choose 1 choose 3 {ahead.legal(1)[-1]}")


@pytest.mark.parametrize(
    ("variant", "line", "second"),
    [
        ("forced-play", "draw", "red 7"),
        ("doubles", "red 3", "red 3"),
        pytest.param("runs", "red 3", "red 4", marks=pytest.mark.slow),
        pytest.param("same-rank-sets", "red 3", "yellow 3", marks=pytest.mark.slow),
    ],
)
@pytest.mark.parametrize("always_pass", [False, True])
def test_always_pass_makes_a_turn_look_the_same_whether_or_not_a_second_card_fits(
    staged, variant, line, second, always_pass
):
    games, seen = [], []
    for card in (second, "green 9"):
        held, pile = ([], [card]) if line == "draw" else ([card], [])
        cards = [["red 3", "blue 8", "blue 9", *held], *FILLER]
        games.append(staged(cards, pile, [variant], settings={"always_pass": always_pass}))
        events = games[-1].apply(0, line)
        seen.append([(games[-1].view(s), [e.as_json(s) for e in events]) for s in (None, 1, 2)])
    assert (seen[0] == seen[1]) == always_pass
    fits, misfits = games
    assert fits.why(0, second)
    if always_pass:
        assert [action.text for action in misfits.legal(0)] == ["pass"]
        misfits.apply(0, "pass")
    assert misfits.waiting_on == 1


def test_always_pass_does_not_hold_up_a_card_that_nothing_can_follow(staged):
    cards = [["red skip", "blue 8", "blue 9"], *FILLER]
    game = staged(cards, use=["doubles"], settings={"always_pass": True})
    game.apply(0, "red skip")
    assert game.waiting_on == 2


def after_a_wild_four(staged, kept):
    game = staged([["wild4", kept, "blue 9"], *FILLER], base="official")
    game.apply(0, "wild4 green")
    return game


def test_a_line_does_not_give_away_a_bluff(staged):
    bluff, honest = (after_a_wild_four(staged, kept) for kept in ("red 1", "blue 8"))
    for line in ("challenge pass", "challenge play green 1"):
        reasons = []
        for game in (bluff, honest):
            with pytest.raises(unodsl.IllegalAction) as raised:
                game.apply(1, line)
            reasons.append(str(raised.value))
        assert reasons[0] == reasons[1]


@pytest.mark.parametrize("kept", ["red 1", "blue 8"])
def test_a_redeal_works_a_private_variable_out_from_the_imagined_cards(staged, kept):
    game, verdicts = after_a_wild_four(staged, kept), Counter()
    for seat in (0, 1):
        for seed in range(30):
            redeal = game.redeal(seat, seed)
            holds_red = any(card.color == "red" for card in redeal.view(0).hand)
            assert ("It was a bluff" in map(str, redeal.apply(1, "challenge"))) == holds_red
            verdicts[seat, holds_red] += 1
    assert verdicts[0, kept == "red 1"] == 30
    assert verdicts[1, True] > 5 < verdicts[1, False]


@pytest.mark.slow
def test_a_refusal_names_a_rule_that_looks_at_hidden_cards_only_as_the_sole_cause(staged):
    more = "rules: {spare: {about: No., forbid: play, when: any(next.hand where it.wild)}}"
    wild, plain = (
        staged([["blue 8", "red 1"], [card, "green 1"], FILLER[1]], more=more)
        for card in ("wild", "green 2")
    )
    assert refusal(wild, "blue 8") == refusal(plain, "blue 8")
    assert [rule.name for rule in wild.why(0, "blue 8").forbidden_by] == ["must-match"]
    assert (wild.why(0, "red 1").reason, plain.why(0, "red 1").legal) == ("No. [spare]", True)


@pytest.mark.slow
def test_a_rule_that_moves_cards_without_end_is_not_followed_all_the_way(staged):
    more = """
        actions:
          stir:
            do: |
              repeat 8000 times
                move first(draw_pile) to draw_pile
    """
    game = staged([["blue 8", "red 1"], *FILLER], more=more)
    [stir] = [action for action in game.legal(0) if action.word == "stir"]
    assert 0 < len(Referee(game).apply(0, stir)) <= 5000
    assert game.redeal(0, 1).view(0) == game.view(0)


def private(game, name):
    referee = Referee(game)
    index = [variable.name for variable in game.rules.program.variables].index(name)
    return referee.layout.read(referee.state, index)


@pytest.mark.parametrize(
    ("rule", "is_known"),
    [
        ("after: play, when: red in next.hand, do: note = 1", False),
        ("after: play, do: for held in next.hand do note += held.points", False),
        ("after: play, do: note = last(draw_pile).points", False),
        ("before: open_round, do: note = sum(last(seats).hand.points)", False),
        ("after: set_up, do: note = pick(1..9)", False),
        ("after: start_match, do: note = pick(1..9)", False),
        ("after: play, do: note = next chooses from 1..9", False),
        ("after: play, do: note = player chooses from 1..9", True),
        ("after: play, do: note = sum(player.hand.points)", True),
        ("after: play, do: note = count(next.hand) + card.points", True),
        ("after: play, do: 'note = pick(1..99); say \"{note}\"'", True),
        ("after: play, do: 'note = pick(1..9); say \"{note + 1}\"'", True),
        ("after: play, do: 'note = next chooses from 1..9; show \"{note}\" to player'", True),
        ("after: play, when: green in next.hand, do: 'note = 1; say \"Green!\"'", True),
    ],
)
@pytest.mark.sampled(4)
def test_a_private_variable_stays_only_if_the_seat_can_know_it(staged, rule, is_known):
    more = f"variables: {{note: {{lasts: match}}}}\nrules: {{noted: {{{rule}}}}}"
    game = staged([["red 1", "red 2", "red 3"], *FILLER], more=more)
    game.apply(0, "r1")
    if game.view(0).question:
        game.apply(game.waiting_on, "4")
    values = {private(game.redeal(0, seed), "note") for seed in range(25)}
    assert values == {private(game, "note")} if is_known else len(values) > 1


def test_a_secret_that_lasts_the_match_is_imagined_in_later_rounds_too(staged):
    more = (
        "variables: {note: {lasts: match}}\nrules: {r: {after: start_match, do: note = pick(1..9)}}"
    )
    game = staged([["red 1"], *FILLER], more=more)
    game.apply(0, "r1")
    assert game.round == 2
    values = {private(game.redeal(0, seed), "note") for seed in range(60)}
    assert values == set(range(1, 10))


def test_a_redeal_keeps_the_hand_that_the_seat_gave_away(staged):
    given = ["blue 8", "red 3", "yellow skip"]
    game = staged([["red 7", *given], *FILLER], ["green 9"], use=["seven-swap"])
    game.apply(0, "r7 p2")
    assert {tuple(names(hand)) for hand in hands(game, 0, of=1)} == {tuple(given)}
    assert len(set(hands(game, 2, of=1))) > 30
    for seat, line in ((1, "draw"), (2, "draw"), (0, "draw")):
        game.apply(seat, line)
        if game.waiting_on == seat:
            game.apply(seat, "pass")
    game.apply(1, "r3")
    # A redeal of a redeal remembers as much.
    dealt_again = hands(game, 0, of=1) + hands(game.redeal(0, 1), 0, of=1)
    assert all({"blue 8", "yellow skip"} < {*names(hand)} for hand in dealt_again)
    assert len({tuple(names(hand)) for hand in dealt_again}) > 15


def test_a_redeal_keeps_a_hand_that_was_shown(staged):
    game = after_a_wild_four(staged, "blue 8")
    game.apply(1, "challenge")
    assert {tuple(names(hand)) for hand in hands(game, 1, of=0)} == {("blue 8", "blue 9")}
    assert len(set(hands(game, 2, of=0))) > 30


@pytest.mark.parametrize(
    ("effect", "lies_in"),
    [
        ('show "{last(draw_pile)}" to player', "draw_pile"),
        ('show "{pick(next.hand)}" to player', "hand"),
        ("player gives first(player.hand) to next", "hand"),
    ],
)
def test_a_redeal_keeps_a_card_that_was_shown_or_passed_on(staged, effect, lies_in):
    more = f"actions: {{peek: {{do: '{effect}'}}}}"
    game = staged([["blue 8", "blue 9"], *FILLER], ["green 9"], more=more)
    oldest, [event] = game.view(0).hand[0], game.apply(0, "peek")
    card = event.slots(0)["card"][1] if event.kind == "show" else oldest

    def found(seat, seed):
        redeal = game.redeal(seat, seed)
        if lies_in == "hand":
            return card in redeal.view(1).hand
        redeal.apply(0, "draw")
        return card == redeal.view(0).hand[-1]

    assert all(found(0, seed) for seed in range(30))
    assert sum(found(2, seed) for seed in range(30)) < 10


def test_a_redeal_keeps_the_discards_that_were_shuffled_in_the_draw_pile():
    game = load().new_game(10, seed=3, rounds=1)
    for step in drive(game, 3, ChaosBot):
        if any(event.rule == "refill" for event in step.events):
            break
    before = load().new_game(10, seed=3, rounds=1)
    for seat, text in game.history[:-1]:
        before.apply(seat, text)
    discards = Counter(before.view(0).pile("discard").cards)
    for seed in range(10):
        referee, faces = Referee(game.redeal(0, seed)), game.rules.program.faces
        pile = referee.layout.read(referee.state, game.rules.program.kernel.draw_pile)
        assert (
            pile and Counter(faces[referee.layout.face(referee.state, c)] for c in pile) <= discards
        )


def test_the_cards_of_a_redeal_fall_evenly():
    game = load().new_game(2, seed=1)
    view = game.view(0)
    unseen = Counter(game.rules.deck) - Counter([*view.hand, *view.pile("discard").cards])
    drawn = Counter(card.color for hand in hands(game, 0, of=1, deals=400) for card in hand)
    for color, count in Counter(card.color for card in unseen.elements()).items():
        assert drawn[color] / drawn.total() == pytest.approx(count / unseen.total(), abs=0.025)


def test_history_for_a_seat_leaves_out_the_answers_of_others(staged):
    game = staged([["blue 8", "blue 9"], *FILLER], use=["ask-for-help"])
    for seat, line in ((0, "ask"), (1, "green 2"), (2, "none"), (0, "none")):
        game.apply(seat, line)
    known = game.history_for
    assert known(1) == [(0, "ask"), (1, "choose green 2"), (2, "choose"), (0, "choose")]
    assert known(None) == [(0, "ask"), (1, "choose"), (2, "choose"), (0, "choose")]


@pytest.mark.slow
def test_nor_does_it_or_a_replay_name_a_card_that_was_laid_face_down(staged, tmp_path):
    more = """
        zones: {vault: {per: seat, seen_by: owner}}
        actions:
          stash:
            takes: card
            do: |
              move card from player.hand to player.vault
              say "{player} stashes {card}"
    """
    game = staged([["blue 8", "red 1", "red 2", "red 3"], *FILLER], more=more)
    game.apply(0, "stash blue 8")
    redeal = game.redeal(0, 1)
    for each in (game, redeal):
        each.apply(0, "play r1")
    assert game.history_for(0) == game.history == [(0, "stash blue 8"), (0, "play red 1")]
    assert game.history_for(1) == game.history_for(None) == [(0, "stash"), (0, "play red 1")]
    assert redeal.history_for(1) == [(0, "play red 1")]
    assert Referee(game).dealt_under(load()).history_for(1) == game.history_for(1)
    game.save(tmp_path / "game.json")
    shown = uno("replay", tmp_path / "game.json", "--seat", 2, input="next\nnext\n").stdout
    assert "p1: stash\n" in shown and "p1: play red 1\n" in shown and "blue 8" not in shown


@pytest.mark.slow
def test_a_card_that_is_hidden_from_its_holder_goes_by_its_place(staged, tmp_path):
    game = staged([["blue 8", "blue 9"], *FILLER], ["red 7"], base=str(BLIND))
    assert [event.text(0) for event in game.apply(0, "draw")] == ["p1 draws a card"]
    view, legal = game.view(0), game.legal(0)
    assert (names(view.hand), view.hand_sizes[0]) == (["blue 8", "blue 9"], 3)
    assert [(action.text, action.card) for action in legal] == [
        ("play hidden 1", None),
        ("pass", None),
    ]
    assert refusal(game, "red 7")[0] == "p1 does not see red 7 in their hand."
    assert refusal(game, "red 8")[1]["code"] == "not-seen"
    assert game.why(0, "hidden 1") == (True, "", (), (), None)
    drawn = {game.redeal(0, seed).apply(0, legal[0])[0].slots()["card"][1] for seed in range(20)}
    assert len(drawn) > 5
    # A save of release 1 names the card.
    assert str(Referee(game.clone()).apply_written(0, "play red 7")[0]) == "p1 plays red 7"
    assert str(game.apply(0, "play hidden 1")[0]) == "p1 plays red 7"
    game.save(tmp_path / "game.json")
    assert unodsl.resume(tmp_path / "game.json").history == game.history


def test_bots_play_on_without_seeing_such_cards():
    rules, bots = load(BLIND), ("expert", "casual", "random")
    totals = play_batch(rules, library().offers, Batch(bots, 1, 0, 5))
    assert totals.wins_by_seat.total() == 5
    with pytest.raises(native.Unavailable, match="hide cards from their holder"):
        native.prepare(rules, bots)
