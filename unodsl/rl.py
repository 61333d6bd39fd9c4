"""Any ruleset as a PettingZoo AEC environment. It needs the extra `rl`."""

import operator
import secrets
from typing import Any, ClassVar, SupportsIndex

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]
except ImportError as error:
    raise ImportError(
        "unodsl.rl needs PettingZoo: install unodsl with its extra `rl`, "
        "or run `pip install pettingzoo`"
    ) from error

from unodsl import limits
from unodsl.bots.order import Order
from unodsl.compiler.library import DEFAULT_RULESET
from unodsl.compiler.options import Name
from unodsl.diagnostics import UnoError, printable
from unodsl.engine.actions import Action
from unodsl.engine.game import Game, Rules, table_size, whole_number
from unodsl.engine.referee import Referee
from unodsl.engine.refusals import IllegalAction
from unodsl.loading import load
from unodsl.program import rng
from unodsl.simulation.encoding import ActionTable, ViewEncoder

__all__ = ["env"]

Observation = dict[str, Any]

_WAIT = 0
_DEALS = 100


def env(
    rules: Rules | Name = DEFAULT_RULESET,
    players: int = 4,
    *,
    match: bool = False,
    render_mode: str | None = None,
) -> AECEnv:
    """An episode is one round, or with `match` a whole match. The agents are `player_0`, ….

    Raises `UnoError` if the rules cannot be loaded, or played by that many. `step` raises
    `IllegalAction` for an action outside the mask, and changes nothing.
    """
    loaded = rules if isinstance(rules, Rules) else load(rules)
    return OrderEnforcingWrapper(_Table(loaded, table_size(players), match, render_mode))


class _Table(AECEnv):  # type: ignore[misc]
    """Selects agents as `bots.order` does, and an action out of turn can be declined."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "unodsl_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, players: int, match: bool, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode is None or 'ansi', not {render_mode!r}")
        self.render_mode, self._rules, self._match = render_mode, rules, match
        self.game: Game = rules.new_game(players, 0, rounds=1)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._tables = [ActionTable(rules, players, seat) for seat in range(players)]
        self._encoder = ViewEncoder(rules.program, players)
        self._seed, self._episode = secrets.randbits(64), 0
        size, bound = self._encoder.encode(self.game.view(0))[1], self._encoder.BOUND
        actions = len(self._tables[0].names)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-bound, bound, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def action_names(self, agent: str) -> tuple[str, ...]:
        """What each number in this agent's action space stands for."""
        return self._tables[self.possible_agents.index(agent)].names

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seed, self._episode = whole_number("seed", seed), 0
        self._deal()
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._round, self._actions = self.game.round, 0
        self._select()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        entries, size = self._encoder.encode(self.game.view(seat))
        vector = np.zeros(size, np.float32)
        for place, value in entries:
            vector[place] += value
        mask = np.zeros(len(self._tables[seat].names), np.int8)
        if agent == self.agent_selection:
            mask[list(self._offered)] = 1
        return {"observation": vector, "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or operator.index(action) not in self._offered:
            raise IllegalAction(f"The action {action} is outside the mask of {agent}.")
        if chosen := self._offered[operator.index(action)]:
            self._apply(self.possible_agents.index(agent), chosen)
        if self.game.over or self._actions >= limits.ROUND_ACTIONS:
            self._finish()
        else:
            self._select()

    def render(self) -> str | None:
        """With `ansi`, the table as the selected agent sees it."""
        if self.render_mode is None:
            return None
        view = self.game.view(self.possible_agents.index(self.agent_selection))
        lines = (
            f"top {view.top}, colour {view.color}, owed {view.owed}, hands {view.hand_sizes}",
            f"{self.agent_selection} holds {', '.join(map(str, view.hand))}",
        )
        return "\n".join(map(printable, lines))

    def close(self) -> None:
        """There is nothing to release."""

    def _deal(self) -> None:
        """An episode may not begin at its end, as a round can if it ends in the deal."""
        rounds = limits.MATCH_ROUNDS if self._match else 1
        for _ in range(_DEALS):
            seed, self._episode = rng.derive(self._seed, self._episode), self._episode + 1
            self.game = self._rules.new_game(len(self._tables), seed, rounds=rounds)
            self._order = Order(seed, range(len(self._tables)))
            if not self.game.over:
                return
        raise UnoError(f"{_DEALS} games in a row ended before anybody could move")

    def _apply(self, seat: int, action: Action) -> None:
        self.game.apply(seat, action)
        dealt = self.game.round != self._round
        self._round, self._actions = self.game.round, 0 if dealt else self._actions + 1
        self._order.acted(self.game)

    def _select(self) -> None:
        decision = self._order.next(Referee(self.game))
        assert decision, "every seat is an agent's"
        seat, actions, need = decision
        self._offered: dict[int, Action | None] = {**self._tables[seat].places(actions)}
        if need == "may":
            self._offered[_WAIT] = None
        self.agent_selection = self.possible_agents[seat]

    def _finish(self) -> None:
        """The winners share +1 and the others share -1. With no winner, nobody gets anything."""
        game = self.game
        winners: list[int] = []
        if game.over:
            last = game.results[-1].winner
            winners = game.winners if self._match else [] if last is None else [last]
        cut_off = not game.over or (self._match and not winners)
        losers = len(self.agents) - len(winners)
        for seat, agent in enumerate(self.agents):
            if winners and losers:
                self.rewards[agent] = 1 / len(winners) if seat in winners else -1 / losers
            self.terminations[agent], self.truncations[agent] = not cut_off, cut_off
        self._offered = {}
        self._accumulate_rewards()
