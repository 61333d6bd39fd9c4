"""A hash of all that an agent is shown. It uses only what release 1 had, so it runs there too."""

import hashlib
import random


def trace(env, steps):
    """It plays a card when it can, and begins a new episode when one ends."""
    chance, digest = random.Random(1), hashlib.sha256()
    for _ in range(steps):
        if not env.agents:
            env.reset()
        seen, reward, terminated, truncated, _ = env.last()
        agent, mask = env.agent_selection, seen["action_mask"].tolist()
        shown = agent, seen["observation"].tolist(), mask, float(reward), terminated, truncated
        digest.update(repr(shown).encode())
        legal = [place for place, is_legal in enumerate(mask) if is_legal]
        plays = [place for place in legal if env.action_names(agent)[place].startswith("play")]
        env.step(None if terminated or truncated else chance.choice(plays or legal))
    return digest.hexdigest()[:16]
