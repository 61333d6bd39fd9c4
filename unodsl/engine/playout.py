"""The host of the generated loop that plays `bots.order` among `random` bots, without a Game."""

from functools import cached_property

from unodsl.backends.python.layout import HOST, LOG, SEATS, State
from unodsl.backends.python.runtime import Closed, Fault
from unodsl.engine.actions import Action
from unodsl.engine.faults import rule_fault, stuck
from unodsl.engine.host import Host
from unodsl.engine.machine import Machine
from unodsl.program import rng


class Playout(Host):
    """The bots of one game, on a tallied machine. `streams` holds each seat's generator."""

    def __init__(self, machine: Machine, players: int, seed: int) -> None:
        super().__init__(machine)
        self.seed = seed
        self.streams = [rng.derive(seed, rng.FIRST_BOT + seat) for seat in range(players)]
        self.actions = 0

    @cached_property
    def order(self) -> rng.Stream:
        return rng.Stream(rng.derive(self.seed, rng.ORDER))

    def play_round(self, state: State, dealer: int | None = None) -> bool:
        """Deals and plays the next round in place. Returns False if it was cut off."""
        machine = self.machine
        assert machine.playout is not None
        state[HOST], state[LOG], self.actions = self, [], 0
        try:
            machine.begin_round(state, dealer)
            machine.playout(state, self)
        except Closed:
            return True
        except Fault as fault:
            raise rule_fault(machine.program, fault.code, fault.site) from None
        return False

    def known_answer(self, style: str, asked: tuple[int, ...], options: int) -> int:
        self.actions += 1
        if style == "race":
            return self.order.below(options)
        self.streams[asked[0]], index = rng.below(self.streams[asked[0]], options)
        return index

    def choose(self, state: State, index: int, seat: int, options: tuple[int, ...]) -> int:
        self.asking(index, seat)
        self.actions += 1
        self.streams[seat], place = rng.below(self.streams[seat], len(options))
        return options[place]

    def take(self, state: State, seat: int, options: list[Action]) -> None:
        if len(options) == 1:
            action = options[0]
        elif options:
            self.streams[seat], index = rng.below(self.streams[seat], len(options))
            action = options[index]
        else:
            raise stuck(self.machine.program, seat)
        self.actions += 1
        self.machine.entries[action._procedure](state, seat, action._argument)

    def window(self, state: State) -> bool:
        """Makes the calls, and then one reaction. Returns whether there was one."""
        machine = self.machine
        for seat in state[SEATS] if machine.may_call(state) else ():
            if calls := machine.calls(state, seat):
                self.take(state, seat, calls)
                if not machine.window_is_open(state):
                    return False
        eager = []
        for seat in machine.may_react(state):
            if reactions := machine.reactions(state, seat):
                eager.append((seat, reactions))
        if eager:
            self.take(state, *self.order.shuffled(eager)[0])
        return bool(eager)
