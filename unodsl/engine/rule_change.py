"""Goes on with a match under other rules, by dealing its present round again."""

from typing import Any

from unodsl.backends.python.layout import LOG, RNG, SEAT_COUNT, State
from unodsl.backends.python.runtime import Paused
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Game, Rules
from unodsl.engine.machine import Machine
from unodsl.engine.position import Runner, perform
from unodsl.engine.redeal.recall import Beginning
from unodsl.program.code import NONE
from unodsl.program.model import CARD, NUMBER, SEAT, TRUTH, Program, Type


def dealt_under(game: Game, rules: Rules) -> Game:
    """The random numbers run on, so the deal that is given up says nothing of the new one."""
    old = game._runner
    machine = rules.compiled.machine(old.machine.plan.mode)
    runner = Runner(rules.compiled, machine, old.rounds, old.log_trace)
    start = rules.compiled.new_state(machine, game.players, 0)
    start[RNG] = game._state[RNG]
    if game.round > 1:
        _start_match(runner, start)
        _carry(old.machine, state_before_deal(game), machine, start)
    new = Game(rules, runner, start, Machine.begin_round, None)
    new.seed, new._history, new._observers = game.seed, game._history, game._observers
    new._beginning = Beginning(start, Machine.begin_round, game._history)
    new._former = game.clone()
    return new


def state_before_deal(game: Game) -> State:
    # The round in which a match ended is still its present one.
    ended = game._ended[0] if game.over else game._ended
    return list(ended[1].state if ended else game._beginning.state)


def _start_match(runner: Runner, state: State) -> None:
    """The new rules set up what they keep from round to round, as before a first round."""

    def job(machine: Machine, state: State) -> None:
        state[machine.layout.round] = 1
        machine.procedures[machine.program.steps.start_match](state)

    blank, state[LOG] = state.copy(), []
    stop = perform(runner.host(), job, state)
    if isinstance(stop, Paused):
        name = runner.machine.program.name
        raise UnoError(f"{name} asks a question as a match starts, so it cannot take one over")
    if stop:
        raise runner.explained(stop, job, blank, ())


def _carry(old: Machine, earlier: State, new: Machine, state: State) -> None:
    """A variable that lasts the match keeps its value if both rules declare it alike."""
    lasting = {
        (variable.name, variable.type, variable.per): index
        for index, variable in enumerate(old.program.variables)
        if variable.lasts == "match"
    }
    before, after = old.program, new.program
    same_deck = _cards(before) == _cards(after)
    for index, variable in enumerate(after.variables):
        source = lasting.get((variable.name, variable.type, variable.per))
        if source is None or variable.lasts != "match" or new.layout.slots[index] is None:
            continue
        if not same_deck and (variable.per == "card" or variable.type.item == CARD):
            continue
        owners = {"table": 1, "seat": state[SEAT_COUNT], "card": len(after.pieces)}
        for owner in range(owners[variable.per]):
            value = _renamed(before, after, variable.type, old.layout.read(earlier, source, owner))
            if value is not None:
                new.layout.write(state, index, owner, value)


def _cards(program: Program) -> list[str]:
    return [program.faces[piece.faces[0]].name for piece in program.pieces]


def _renamed(before: Program, after: Program, type: Type, value: Any) -> Any:
    """A colour, a kind or a word goes by its name, and is None if the new rules lack that."""
    if type.is_list:
        items = (_renamed(before, after, type.item, item) for item in value)
        return tuple(item for item in items if item is not None)
    if value == NONE or type in (NUMBER, TRUTH, SEAT, CARD):
        return value
    name, names = before.names_of(type)[value], after.names_of(type)
    return names.index(name) if name in names else None
