"""Environments for learning, each stepped at two players with an even pick of the legal actions."""

import random
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import unodsl

Pick = Callable[[Any], Any]


class Stepper(ABC):
    """`alone` and `picking` are each a `Work`. Both count the deals and the observations."""

    games = 1

    @abstractmethod
    def pick(self, seen: Any) -> Any: ...

    @abstractmethod
    def play(self, calls: int, pick: Pick) -> None:
        """From the same seed each time."""

    def picking(self, steps: int) -> float:
        return self._seconds(steps, self.pick)

    def alone(self, steps: int) -> float:
        """Picking is the agent's work, so this times a replay of picks that were made before."""
        picks = []

        def noting(seen: Any) -> Any:
            picks.append(self.pick(seen))
            return picks[-1]

        self._seconds(steps, noting)
        again = iter(picks)
        return self._seconds(steps, lambda seen: next(again))

    def _seconds(self, steps: int, pick: Pick) -> float:
        calls, start = -(-steps // self.games), time.process_time()
        self.play(calls, pick)
        return (time.process_time() - start) * steps / (calls * self.games)


class Peer(Stepper):
    def __init__(self) -> None:
        import rlcard

        self.env, self.chance = rlcard.make("uno"), random.Random(1)

    def pick(self, seen: Any) -> Any:
        return self.chance.choice(list(seen["legal_actions"]))

    def play(self, calls: int, pick: Pick) -> None:
        env = self.env
        env.seed(1)
        seen, _ = env.reset()
        for _ in range(calls):
            seen, _ = env.step(pick(seen))
            if env.is_over():
                seen, _ = env.reset()


class Single(Stepper):
    def __init__(self, rules: unodsl.Rules) -> None:
        from unodsl import rl

        self.env, self.chance = rl.env(rules, 2), random.Random(1)

    def pick(self, seen: Any) -> Any:
        return self.chance.choice(seen["action_mask"].nonzero()[0])

    def play(self, calls: int, pick: Pick) -> None:
        env = self.env
        env.reset(seed=1)
        for _ in range(calls):
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.reset()
                seen = env.last()[0]
            env.step(pick(seen))


class Vector(Stepper):
    games = 256

    def __init__(self, rules: unodsl.Rules) -> None:
        import numpy as np

        from unodsl import rl

        self.env = rl.vector_env(rules, 2, self.games, backend="native")
        self.chance = np.random.default_rng(1)
        self.rows = np.arange(self.games + 1) * self.env.single_action_space.n

    def pick(self, seen: Any) -> Any:
        legal = seen["action_mask"].view(bool).ravel().nonzero()[0]
        edges = legal.searchsorted(self.rows)
        among = (self.chance.random(self.games) * (edges[1:] - edges[:-1])).astype(int)
        return legal[edges[:-1] + among] - self.rows[:-1]

    def play(self, calls: int, pick: Pick) -> None:
        seen, _ = self.env.reset(seed=1)
        for _ in range(calls):
            seen = self.env.step(pick(seen))[0]
