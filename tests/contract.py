"""The random-play contract: what must hold under any ruleset, at every moment of a game."""

from collections import Counter
from itertools import islice

import pytest

import unodsl
from unodsl.bots.driver import Driver, bot_seed
from unodsl.bots.simple import ChaosBot, RandomBot
from unodsl.engine.referee import Referee


def check_contract(rules, players, seed=0, actions=300, probe_every=7):
    """Plays `random` and `chaos` against each other; the costly checks run every few actions."""
    game = rules.new_game(players=players, seed=seed)
    kinds = (RandomBot, ChaosBot, RandomBot)
    bots = [kinds[(seat + seed) % 3](rules, bot_seed(seed, seat)) for seat in range(players)]
    twin, before = game.clone(), game.clone()
    for number, step in enumerate(islice(Driver(game, bots, seed).steps(), actions)):
        check_cards_are_conserved(game)
        assert game.over or game.legal(game.waiting_on), "the seat waited on has no action"
        assert twin.apply(step.seat, str(step.action)) == step.events, "a clone went another way"
        if number % probe_every == 0:
            seat = number // probe_every % players
            assert len(before.history) == number, "a clone moved with its original"
            assert twin.view(seat) == game.view(seat)
            check_actions_are_distinct(game, seat)
            check_refusal_changes_nothing(game, seat, number)
            check_view_hides_cards(game, seat, number)
            check_events_hide_cards(before, game, seat, step.events)
            twin = game.clone()
        before = game.clone()
    return game


def check_cards_are_conserved(game):
    state = Referee(game).state
    cards = sorted(card for _, _, slot in Referee(game).layout.zones(state) for card in state[slot])
    assert cards == list(range(len(game.rules.program.pieces))), "a card was lost or doubled"


def check_actions_are_distinct(game, seat):
    texts = [str(action) for action in game.legal(seat)]
    assert len(texts) == len(set(texts))


def check_refusal_changes_nothing(game, seat, number):
    accepted = [*game.legal(seat), *game.judged(seat)]
    accepted += [action for _, action, _ in Referee(game).clocks()]
    held = set(game.view(seat).hand)
    refused = [
        action
        for action in game.rules.compiled.every_action
        if action not in accepted and (action.card is None or action.card in held)
    ]
    if not refused or game.view(seat).question:
        return
    state, history = Referee(game).state[4:], game.history
    with pytest.raises(unodsl.IllegalAction, match=r"\w"):
        game.apply(seat, refused[number % len(refused)])
    assert (Referee(game).state[4:], game.history) == (state, history)


def check_view_hides_cards(game, seat, number):
    """If the view told anything of the hidden cards, dealing them again would change it."""
    if game.view(seat).question is None:
        other = game.redeal(seat, number)
        check_cards_are_conserved(other)
        assert other.view(seat) == game.view(seat)
        assert other.legal(seat) == game.legal(seat)


def check_events_hide_cards(before, after, seat, events):
    """Unless a rule shows it, a card is named only to a seat that has had it in sight."""
    if after.round != before.round:
        return
    layout, program = Referee(after).layout, after.rules.program
    in_sight = Counter(
        card for game in (before, after) for pile in game.view(seat).piles for card in pile.cards
    )
    # A card can be taken and passed on, or turned over, within one action.
    passing = program.kernel.face is not None or before.view(seat).hand != after.view(seat).hand
    passing |= after.view(seat).draw_size > before.view(seat).draw_size
    passing |= len(Referee(after).state[layout.discard]) < before.view(seat).discard_size
    for event in events:
        if event.kind == "show" or not event.seen_by(seat) or passing:
            continue
        for _, value in event.slots(seat).values():
            for card in value if isinstance(value, tuple) else (value,):
                assert not isinstance(card, unodsl.Card) or card in in_sight, event.text(seat)
