"""Learns to beat `random` by policy gradients, with `rl.vector_env` and NumPy alone.

    python examples/learning/beat_random.py [RULES] [--players N] [--lessons N]

The learner has the first seat, and the others play as the bot `random` does. Its policy is linear,
and it learns by REINFORCE: after each round, its choices become likelier if it won.
"""

import argparse

import numpy as np

from unodsl import UnoError, rl

GAMES = 256
STEPS_A_LESSON = 200
ROUNDS_A_TEST = 10_240


class Learner:
    def __init__(self, entries, actions):
        self.weights = np.zeros((entries, actions), np.float32)
        # Adam's running means of the gradient and of its square.
        self.mean, self.square = np.zeros_like(self.weights), np.zeros_like(self.weights)

    def odds(self, features, masks):
        scores = np.where(masks, features @ self.weights, -np.inf)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return odds / odds.sum(1, keepdims=True)

    def learn(self, features, odds, actions, advantages):
        surprise = -odds
        surprise[np.arange(len(actions)), actions] += 1
        gradient = features.T @ (surprise * advantages[:, None]) / len(actions)
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.01 * (gradient**2 - self.square)
        self.weights += 0.007 * self.mean / (np.sqrt(self.square) + 1e-6)


def draw_lots(chance, odds):
    """One place in each row, by its odds."""
    totals = odds.cumsum(1, dtype=np.float32)
    return (totals > chance.random((len(odds), 1), np.float32) * totals[:, -1:]).argmax(1)


class Arena:
    def __init__(self, rules, players, seed):
        self.games = rl.vector_env(rules, players, GAMES, seed)
        self.chance = np.random.default_rng(seed)
        self.seen, self.info = self.games.reset()
        names = self.games.action_names()
        self.plays = np.array([name.startswith("play ") for name in names])
        self.learner = Learner(self.seen["observation"].shape[1], len(names))

    def as_random(self, masks):
        """It plays a card if it can, and never lets a call or a reaction go."""
        masks[:, 0] = False
        plays = masks & self.plays
        return draw_lots(self.chance, np.where(plays.any(1, keepdims=True), plays, masks))

    def step(self):
        """Returns the learner's choices, and for each game its reward and whether it has ended."""
        masks = self.seen["action_mask"].view(bool)
        actions = masks.argmax(1)
        has_choice, is_own = masks.sum(1) > 1, self.info["seat"] == 0
        own, others = np.flatnonzero(has_choice & is_own), np.flatnonzero(has_choice & ~is_own)
        # Sizes and scores can be large, so they are cut down to about the size of the rest.
        features = self.seen["observation"][own].clip(0, 2)
        odds = self.learner.odds(features, masks[own])
        actions[own] = draw_lots(self.chance, odds)
        actions[others] = self.as_random(masks[others])
        self.seen, rewards, terminated, truncated, self.info = self.games.step(actions)
        return (own, features, odds, actions[own]), rewards[:, 0], terminated | truncated

    def lesson(self):
        steps = [self.step() for _ in range(STEPS_A_LESSON)]
        # Going backwards, each game has the reward of the round that a choice belonged to.
        outcomes, known = np.full(GAMES, np.nan, np.float32), []
        for (own, *choices), rewards, ended in reversed(steps):
            outcomes[ended] = rewards[ended]
            is_known = ~np.isnan(outcomes[own])
            known.append([part[is_known] for part in (*choices, outcomes[own])])
        *choices, results = map(np.concatenate, zip(*known, strict=True))
        if len(results):
            self.learner.learn(*choices, results - results.mean())

    def share_won(self):
        """Each game plays the same number of new rounds, so that short ones count for no more."""
        self.seen, self.info = self.games.reset()
        left, won = np.full(GAMES, ROUNDS_A_TEST // GAMES), []
        while left.any():
            _, rewards, ended = self.step()
            counted = ended & (left > 0)
            won += (rewards[counted] > 0).tolist()
            left -= counted
        return np.mean(won), 1.96 * np.std(won) / len(won) ** 0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="?", default="classic")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--lessons", type=int, default=120, help="how long to learn for")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    try:
        arena = Arena(asked.rules, asked.players, asked.seed)
    except UnoError as error:
        parser.exit(2, f"{error}\n")
    for _ in range(asked.lessons):
        arena.lesson()
    share, error = arena.share_won()
    steps = asked.lessons * STEPS_A_LESSON * GAMES
    print(f"After {steps:,} steps it wins {share:.1%} ± {error:.1%} of rounds.")
    print(f"An even share is {1 / asked.players:.1%}.")


if __name__ == "__main__":
    main()
