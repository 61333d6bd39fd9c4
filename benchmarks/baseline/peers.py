"""Random-play speed of the two peers that install from PyPI, in CPU time, deal included.

    pip install rlcard==1.2.0 open-spiel==2.0.2 setuptools
    python peers.py [PLAYERS]

Prints one JSON object of rounds a second. RLCard's UNO is a simpler game than classic, of about
the same length. OpenSpiel's is Crazy Eights with action cards, played wholly in C++.
"""

import json
import random
import sys
import time
from collections.abc import Callable


def rounds_per_second(
    play_round: Callable[[], None], seconds: float = 0.4, tries: int = 5
) -> float:
    """The best of several short runs, since a busy machine only ever slows one down."""
    best = 0.0
    for _ in range(tries):
        rounds, start = 0, time.process_time()
        while (spent := time.process_time() - start) < seconds:
            for _ in range(20):
                play_round()
            rounds += 20
        best = max(best, rounds / spent)
    return best


def rlcard_uno(players: int) -> Callable[[], None]:
    """RLCard's bare game loop, which is 2.7 times as fast as its `env.step`."""
    from rlcard.games.uno.game import UnoGame

    game, rng = UnoGame(num_players=players), random.Random(1)

    def play_round() -> None:
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(rng.choice(state["legal_actions"]))

    return play_round


def openspiel_crazy_eights(players: int) -> Callable[[], None]:
    import pyspiel

    game = pyspiel.load_game("crazy_eights", {"players": players, "use_special_cards": True})
    bots = [pyspiel.make_uniform_random_bot(seat, seat + 1) for seat in range(players)]
    rng = random.Random(1)

    def play_round() -> None:
        pyspiel.evaluate_bots(game.new_initial_state(), bots, rng.getrandbits(30))

    return play_round


if __name__ == "__main__":
    seats = int(sys.argv[1]) if len(sys.argv) > 1 else 4
    peers = (rlcard_uno, openspiel_crazy_eights)
    print(json.dumps({peer.__name__: round(rounds_per_second(peer(seats))) for peer in peers}))
