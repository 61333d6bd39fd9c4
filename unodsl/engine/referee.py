"""The engine's interface for this project's other packages. None of it is promised to users.

A referee sees every card. Whatever takes a `seat` gives only what that seat may know, and the rest
must not reach a player. Games that do not begin with a deal are made by `Rules.start`.
"""

from collections.abc import Sequence

from unodsl.backends.python.layout import RNG, Layout, State
from unodsl.backends.python.runtime import Fault
from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.engine.faults import rule_fault
from unodsl.engine.game import Game, Rules, actions_in, unchained
from unodsl.engine.input_line import first_action, follow
from unodsl.engine.machine import Machine
from unodsl.engine.questions import OpenQuestion
from unodsl.engine.refusals import IllegalAction, Refusal
from unodsl.engine.rule_change import dealt_under, state_before_deal
from unodsl.engine.unseen import masked
from unodsl.engine.watching import WatchingRunner
from unodsl.program import rng
from unodsl.program.model import ActionRule, Rule


def procedure_of(action: Action) -> int:
    """The `ActionRule.run` of a declared action, which tells apart those that share a word."""
    return action._procedure


def argument_of(action: Action) -> int:
    """The face or the seat that a declared action takes."""
    return action._argument


class Referee:
    """Follows one game as it goes on. It holds nothing of its own, so it is cheap to make."""

    __slots__ = ("game",)

    def __init__(self, game: Game) -> None:
        self.game = game

    # What can be done now.

    @property
    def question(self) -> OpenQuestion | None:
        waiting = self.game._waiting
        return waiting and waiting.question

    def window_is_open(self) -> bool:
        """Between two moves, false only if no seat has a call or a reaction."""
        game = self.game
        try:
            return bool(game._runner.machine.window_is_open(game._state))
        except Fault as fault:
            raise rule_fault(game.rules.program, fault.code, fault.site) from None

    def calls(self, seat: int) -> list[Action]:
        """The seat's calls between two moves."""
        return self.game._list(self.game._runner.calls, seat)

    def reactions(self, seat: int) -> list[Action]:
        """The seat's reactions between two moves."""
        return self.game._list(self.game._runner.reactions, seat)

    def clocks(self) -> list[tuple[ActionRule, Action, int]]:
        """Each clock that runs now, with its action and its full time in seconds."""
        runner, state, program = self.game._runner, self.state, self.machine.program
        if program.kernel.turns is None or self.game.over:
            return []
        seat, functions = state[runner.turn], self.machine.functions
        return [
            (rule, action, runner.asking(functions[rule.clock.seconds], state, seat))
            for action in runner.judged(state, seat, clocks=True)
            for rule in program.actions
            if rule.clock and rule.run == action._procedure
        ]

    def meaning(self, seat: int, line: str) -> list[Action]:
        """The actions that a typed line stands for, to be applied in order.

        Words after an action that ends the round are dropped, since a last card asks no question
        and needs no call. Raises `IllegalAction` or `RuleFault`.
        """
        steps = self.until_round_end()._read(seat, line, whole=False)
        return [step.action for step in steps]

    def apply(self, seat: int, action: Action) -> list[Event]:
        """As `Game.apply`, for one action, but the events also tell of cards and rounds.

        Those of the kind `move` have the code `cards-moved`, and the values `source`,
        `destination` and `cards`. One of the kind `round` has the code `round-ended`, and the
        values of a `RoundResult` with the `hand_sizes`; what follows it belongs to the next deal.
        """
        game, seat = self.game, self.game._seat(seat)
        [step], runner = game._read(seat, action.text), WatchingRunner(game._runner)
        runner.step(game._position, seat, step.action)
        return runner.story(game._take(seat, [step]))

    def apply_written(self, seat: int, line: str) -> list[Event]:
        """As `Game.apply`, for a line of a scenario, whose writer sees every card."""
        game, seat = self.game, self.game._seat(seat)
        runner, position = game._runner.all_seeing(), game._position
        first = first_action(runner, position, seat, line)
        return game._take(seat, list(follow(runner, position, seat, *first)))

    def written(self, seat: int, text: str) -> Action:
        """The one action that a save records, in the form that the seat is offered."""
        game, seat = self.game, self.game._seat(seat)
        action, rest = first_action(game._runner.all_seeing(), game._position, seat, text)
        if rest:
            raise IllegalAction(Refusal("long-line"))
        may_be_unseen = action.card and action.kind != "answer" and game.rules.program.hides_hands
        return masked(self.machine, game._state, seat, [action])[0] if may_be_unseen else action

    # What has been done.

    def opening(self) -> list[Event]:
        """`Game.opening`, with the events that `apply` adds."""
        beginning = self.game._beginning
        if beginning.job is None:
            return []
        runner = WatchingRunner(self.game._runner)
        return runner.story(runner.run(beginning.job, beginning.state)[1])

    def actions_taken(self) -> list[tuple[int, Action]]:
        return actions_in(self.game._history)

    @property
    def last_action(self) -> tuple[int, Action] | None:
        history = self.game._history
        return history[1:] if history else None

    @property
    def rounds_ended(self) -> int:
        ended = self.game._ended
        return ended[1].number if ended else 0

    def rules_reached(self) -> list[Rule]:
        """The rules that have held or fired in a traced game and its clones."""
        return [self.game.rules.program.rules[index] for index in self.game._runner.reached]

    def forget_rules_reached(self) -> None:
        self.game._runner.reached.clear()

    # Copies.

    def quiet_copy(self) -> Game:
        """A clone that no plugin observes."""
        twin = self.game.clone()
        twin._observers = ()
        return twin

    def resume_observing(self) -> None:
        """Has the rules' observers hear of this game from now on."""
        self.game._observers = self.game.rules.observers

    def until_round_end(self) -> Game:
        """A quiet copy that is over when this round ends."""
        twin = self.quiet_copy()
        twin._runner = twin._runner.stopping_after(twin.round)
        return twin

    def dealt_under(self, rules: Rules) -> Game:
        """A copy whose present round is dealt again under other rules. Raises `UnoError`.

        Its `history` and `results` are the whole match's. Its `opening` is the new deal, of which
        no observer has been told, and a referee counts its rounds from there.
        """
        return dealt_under(self.game, rules)

    def observe(self, events: Sequence[Event]) -> None:
        self.game._observe(list(events))

    # What a save records.

    @property
    def former(self) -> Game | None:
        """The game as it was left when its rules last changed."""
        return self.game._former

    @property
    def traces(self) -> bool:
        """The `trace` that the game was made with."""
        return self.game._runner.log_trace

    @property
    def round_limit(self) -> int | None:
        """The `rounds` that the game was made with."""
        return self.game._runner.rounds

    @property
    def generator(self) -> str | None:
        """The name of the generator that the seed selects; None for a game with no seed."""
        return None if self.game.seed is None else rng.generator_of(self.game.seed)

    # The state itself, which is only to be read.

    @property
    def machine(self) -> Machine:
        return self.game._runner.machine

    @property
    def layout(self) -> Layout:
        return self.machine.layout

    @property
    def state(self) -> State:
        return self.game._state

    @property
    def generator_state(self) -> int:
        """It changes whenever anything is shuffled, rolled or picked at random."""
        return int(self.game._state[RNG])

    @property
    def state_before_deal(self) -> State:
        """What the present round was dealt from."""
        return state_before_deal(self.game)

    def ended_states(self) -> list[State]:
        """The last state of each finished round."""
        return [end.state for end in unchained(self.game._ended)]
