"""One game as a PettingZoo AEC environment."""

import copy
import operator
import secrets
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from unodsl import limits
from unodsl.bots.order import Order
from unodsl.diagnostics import UnoError, printable
from unodsl.engine.game import Game, Rules, whole_number
from unodsl.engine.referee import Referee
from unodsl.engine.refusals import IllegalAction
from unodsl.loading import Recipe
from unodsl.plugin.discovery import discover
from unodsl.program import rng
from unodsl.rl.actions import WAIT, ActionTable
from unodsl.rl.encoder import Encoder
from unodsl.rl.stretches import BOUND, length, stretches

Observation = dict[str, Any]

# A round can end in the deal. An episode is then dealt again, up to this many times.
DEALS = 100
NO_DEAL = f"{DEALS} games in a row ended before anybody could move"

_FLOAT, _BYTE = np.dtype(np.float32), np.dtype(np.int8)


class Encoding:
    """The numbers by which agents see and act at one table. Any number of games can share one."""

    def __init__(self, rules: Rules, players: int) -> None:
        machine, seats = rules.compiled.machine("narrated"), range(players)
        self.stretches = stretches(rules.program, players)
        self.actions = [ActionTable(rules.program, players, seat) for seat in seats]
        self.encoders = Encoder(machine, self.stretches, players).by_seat
        self.size, self.action_count = length(self.stretches), len(self.actions[0].names)

    @staticmethod
    def of(rules: Rules, players: int) -> "Encoding":
        return rules.compiled.remembered((Encoding, players), lambda: Encoding(rules, players))

    def observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(-BOUND, BOUND, (self.size,), np.float32),
            action_mask=spaces.Box(0, 1, (self.action_count,), np.int8),
        )


class Table(AECEnv):  # type: ignore[misc]
    """Selects agents as `bots.order` does, and an action out of turn can be declined.

    `games.h` is the same in C. `seat` is the selected agent's, and `offered` has its actions.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "unodsl_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, players: int, match: bool, render_mode: str | None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is None, 'ansi' or 'human', not {render_mode!r}")
        self.render_mode, self._match = render_mode, match
        self._referee = Referee(rules.new_game(players, 0, rounds=1))
        self._encoding = encoding = Encoding.of(rules, players)
        self._seed, self._episode = secrets.randbits(64), 0
        self.possible_agents = agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(agents)}
        self.action_spaces = {agent: spaces.Discrete(encoding.action_count) for agent in agents}
        self.observation_spaces = {agent: encoding.observation_space() for agent in agents}

    @property
    def game(self) -> Game:
        return self._referee.game

    @game.setter
    def game(self, game: Game) -> None:
        self._referee = Referee(game)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def action_names(self, agent: str) -> tuple[str, ...]:
        """What each number in this agent's action space stands for."""
        return self._encoding.actions[self.possible_agents.index(agent)].names

    def start_from(self, seed: int) -> None:
        """The next `reset` deals this seed's first episode."""
        self._seed, self._episode = seed, 0

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self.start_from(whole_number("seed", seed))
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
        encoding, referee = self._encoding, self._referee
        seat = self._seats[agent] if agent in self._seats else self.possible_agents.index(agent)
        vector = encoding.encoders[seat](referee.state, referee.question)
        mask = bytearray(encoding.action_count)
        if agent == self.agent_selection:
            for place in self.offered:
                mask[place] = 1
        return {
            "observation": np.frombuffer(vector, _FLOAT),
            "action_mask": np.frombuffer(mask, _BYTE),
        }

    def step(self, action: SupportsIndex | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or (place := operator.index(action)) not in self.offered:
            raise IllegalAction(f"The action {action} is outside the mask of {agent}.")
        game = self._referee.game
        if chosen := self.offered[place]:
            game.apply(self.seat, chosen)
            self._order.acted(game)
            self._actions += 1
            if self._match and game.round != self._round:
                self._round, self._actions = game.round, 0
        if game.over or self._actions >= limits.ROUND_ACTIONS:
            self._finish()
        else:
            self._select()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as the selected agent sees it: returned with `ansi`, printed with `human`."""
        if self.render_mode is None:
            return None
        view = self.game.view(self._seats[self.agent_selection])
        lines = (
            f"top {view.top}, colour {view.color}, owed {view.owed}, hands {view.hand_sizes}",
            f"{self.agent_selection} holds {', '.join(map(str, view.hand))}",
        )
        text = "\n".join(map(printable, lines))
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def __deepcopy__(self, memo: dict[int, Any]) -> "Table":
        twin = Table.__new__(Table)
        memo[id(self._encoding)] = self._encoding
        twin.__dict__.update(copy.deepcopy(vars(self), memo))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """Compiled rules cannot be pickled, so the game goes as a save does: as text."""
        game, state = self.game, vars(self).copy()
        if not isinstance(game.rules.origin, Recipe) or game.seed is None:
            raise UnoError("this game was not dealt from a seed, so it cannot be pickled")
        del state["_encoding"], state["_referee"]
        played = game.rules.origin, game.seed, self._referee.round_limit, game.history
        return {**state, "played": played}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        recipe, seed, rounds, history = self.__dict__.pop("played")
        offers, players = discover(), len(self.possible_agents)
        if missing := sorted(set(recipe.plugins) - set(offers.plugins)):
            raise UnoError(f"these rules call the plugin {missing[0]}: install it to unpickle them")
        rules = recipe.rebuild(offers)
        # Observers heard these events when they happened.
        observers, rules.observers = rules.observers, ()
        self.game = rules.new_game(players, seed, rounds=rounds)
        for seat, text in history:
            self.game.apply(seat, text)
        rules.observers = observers
        self._referee.resume_observing()
        self._encoding = Encoding.of(rules, players)

    def _deal(self) -> None:
        rules, players = self.game.rules, len(self.possible_agents)
        rounds = limits.MATCH_ROUNDS if self._match else 1
        for _ in range(DEALS):
            seed, self._episode = rng.derive(self._seed, self._episode), self._episode + 1
            self.game = rules.new_game(players, seed, rounds=rounds)
            self._order = Order(seed, range(players))
            if not self.game.over:
                return
        raise UnoError(NO_DEAL)

    def _select(self) -> None:
        decision = self._order.next(self._referee)
        assert decision, "every seat is an agent's"
        seat, actions, need = decision
        self.seat, self.agent_selection = seat, self.possible_agents[seat]
        self.offered = self._encoding.actions[seat].places(actions)
        if need == "may":
            self.offered[WAIT] = None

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
        self.offered = {}
        self._accumulate_rewards()


def _forwarded(name: str) -> property:
    """Before `reset` the table lacks it, and then the wrapper's `__getattr__` says so."""
    return property(operator.attrgetter(f"env.{name}"))


class InOrder(OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's own checks. Left to `__getattr__`, they would take longer than the game does."""

    agents, agent_selection = _forwarded("agents"), _forwarded("agent_selection")
    terminations, truncations = _forwarded("terminations"), _forwarded("truncations")
    rewards, infos = _forwarded("rewards"), _forwarded("infos")

    def last(self, observe: bool = True) -> Any:
        if not self._has_reset:
            return super().last(observe)
        return self.env.last(observe)

    def step(self, action: SupportsIndex | None) -> None:
        if self._has_reset and self.env.agents:
            self._has_updated = True
            self.env.step(action)
        else:
            super().step(action)

    def action_space(self, agent: str) -> Any:
        return self.env.action_spaces[agent]

    def __str__(self) -> str:
        return str(self.env)
