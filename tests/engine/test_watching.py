import json
import random
from collections import Counter

import pytest
from support import load

from unodsl.engine.referee import Referee


def stories(game, actions):
    referee, chance = Referee(game), random.Random(1)
    for _ in range(actions):
        if game.over:
            return
        seat, twin = game.waiting_on, game.clone()
        legal = game.legal(seat)
        action = chance.choice([a for a in legal if a.card] or legal)
        yield referee.apply(seat, action), twin.apply(seat, str(action))


@pytest.mark.parametrize(
    ("ruleset", "use", "trace"),
    [
        ("classic", ["seven-zero", "shuffle-hands-card", "ask-for-help"], False),
        ("flip", [], False),
        ("spin", [], True),
        ("dice", [], False),
    ],
)
@pytest.mark.sampled(2)
def test_the_moves_account_for_every_card_and_add_to_the_usual_events(ruleset, use, trace):
    game = load(ruleset, use).new_game(2 if ruleset == "dice" else 3, seed=4, trace=trace)
    sizes, rounds = Counter(), 0

    def follow(story, usual):
        nonlocal sizes, rounds
        assert [event for event in story if event.kind not in ("move", "round")] == list(usual)
        for event in story:
            values = json.loads(json.dumps(event.as_json(None) or {})).get("values")
            if event.code == "cards-moved":
                for end, sign in (("source", -1), ("destination", 1)):
                    sizes[tuple(values[end].values())] += sign * len(values["cards"])
            elif event.code == "round-ended":
                held = [sizes["hand", seat] for seat in range(game.players)]
                assert json.loads(json.dumps([*game.results[rounds], held])) == [*values.values()]
                sizes, rounds = Counter(), rounds + 1
        for pile in () if game.over else game.view(None).piles:
            start = len(game.rules.deck) * (pile.name == "draw_pile")
            assert len(pile.cards) == start + sizes[pile.name, pile.owner]

    follow(Referee(game).opening(), game.opening)
    for story, usual in stories(game, 200):
        follow(story, usual)
    assert rounds == len(game.results) > 0


def test_a_card_that_moves_is_named_only_to_those_who_see_it():
    game = load().new_game(3, seed=2)
    seat = game.waiting_on
    moved, drew = Referee(game).apply(seat, game.legal(seat)[-1])
    assert moved.as_json(seat)["values"] == {
        "source": {"name": "draw_pile", "owner": None},
        "destination": {"name": "hand", "owner": seat},
        "cards": [str(game.view(seat).hand[-1])],
    }
    assert moved.as_json((seat + 1) % 3)["values"]["cards"] == [{"hidden": True}]
    assert str(moved) == f"draw_pile to p{seat + 1}.hand: a card"
    assert drew.as_json(None) == {
        "kind": "say",
        "code": "player-draws-cards",
        "rule": "take",
        "template": "{player} draws {cards}",
        "types": {"player": "seat", "cards": "card"},
        "values": {"player": seat, "cards": [{"hidden": True}]},
    }
