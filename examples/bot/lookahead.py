"""Two bots by plugin: one ranks its actions, and one tries them out.

uno simulate --plugin lookahead.py --bots hoarder,random
uno play --plugin lookahead.py --bots lookahead
"""

import random

import unodsl

DEALS = 12
# Some rules never finish a round.
LONGEST_PLAYOUT = 400


class Hoarder:
    """Keeps its wilds for last, and steers towards the colour that it holds most of."""

    def __init__(self, rules, seed):
        # All its chance comes from the seed, so that a simulation can be repeated.
        self.random = random.Random(seed)

    def choose(self, view, actions):
        colors = [card.color for card in view.hand if not card.wild]

        def rank(action):
            if action.card:
                return 1 if action.card.wild else 2 + colors.count(action.card.color)
            return colors.count(action.value)

        return max(actions, key=lambda action: (rank(action), self.random.random()))


class Lookahead(Hoarder):
    """Plays each of its cards out to the round's end, in deals that fit what it has seen."""

    def search(self, view, actions, redeal):
        plays = [action for action in actions if action.card]
        if len(plays) < 2:
            return self.choose(view, actions)
        games = [redeal(self.random.getrandbits(32)) for _ in range(DEALS)]
        return max(
            plays, key=lambda play: sum(self.wins(g.clone(), view.seat, play) for g in games)
        )

    def wins(self, game, seat, action):
        number = game.round
        game.apply(seat, action)
        for _ in range(LONGEST_PLAYOUT):
            if game.over or game.round != number:
                return game.results[-1].winner == seat
            legal = game.legal(game.waiting_on)
            plays = [action for action in legal if action.card]
            game.apply(game.waiting_on, self.random.choice(plays or legal))
        return False


@unodsl.hookimpl
def register_bots(register):
    register("hoarder", Hoarder)
    register("lookahead", Lookahead)
