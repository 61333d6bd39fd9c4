"""The order in which seats are offered their actions: in simulations, in rooms and in `rl`.

Before each move comes a window. First each seat in turn is offered its calls. Then the seats that
have a reaction are offered it in a shuffled order, and the first that takes one opens a new
window. Then the seat whose turn it is moves. A question is answered at once: a race by a seat
picked at random, one to several seats at once by each in turn, and any other by the first seat.

The generated loop for `random` bots (`engine.playout`) and `native/batch.h` are compiled forms of
this, and tests hold them to the same games.
"""

from collections.abc import Sequence
from typing import Literal

from unodsl.engine.actions import Action
from unodsl.engine.faults import stuck
from unodsl.engine.game import Game
from unodsl.engine.referee import Referee
from unodsl.program import rng

# A seat `may` act out of turn, `must` move or answer, or `wins` a race and has no choice to make.
Need = Literal["may", "must", "wins"]
Decision = tuple[int, list[Action], Need]


class Order:
    """For one game, among `seats`, which leaves out those of people: they act when they like.

    After a call the window goes on with the next seat. With `restarts` it begins again, as in a
    room, where anybody may have acted meanwhile.
    """

    def __init__(self, seed: int, seats: Sequence[int], *, restarts: bool = False) -> None:
        self._stream = rng.Stream(rng.derive(seed, rng.ORDER))
        self._seats, self._restarts = seats, restarts
        # How far the window has come: the seats that have had their calls, the round in which
        # they had them, and then the seats still to be offered a reaction.
        self._called = 0
        self._calling_in: int | None = None
        self._reactors: list[int] | None = None

    def next(self, referee: Referee) -> Decision | None:
        """Who is offered what. Ask again if they decline, and call `acted` if anybody acts.

        None if the game is over or waits for a person. Raises `RuleFault` if the seat whose turn
        it is has no move.
        """
        game = referee.game
        if game.over:
            return None
        seat = game.waiting_on
        if question := referee.question:
            asked = [seat for seat in question.asked if seat in self._seats]
            if asked and question.style == "race":
                seat = self._stream.pick(asked)
                return seat, game.legal(seat), "wins"
            if asked and question.parts:
                return asked[0], game.legal(asked[0]), "must"
            among_bots = len(asked) == len(question.asked)
            return (seat, game.legal(seat), "must") if among_bots else None
        if referee.window_is_open() and (decision := self._in_window(referee)):
            return decision
        self._calling_in = None
        legal = game.legal(seat)
        if not legal or legal[0].kind != "move":
            raise stuck(game.rules.program, seat)
        return (seat, legal, "must") if seat in self._seats else None

    def acted(self, game: Game) -> None:
        if self._calling_in is None or self._restarts or self._calling_in != game.round:
            self._called, self._calling_in, self._reactors = 0, None, None

    def is_under_way(self, game: Game) -> bool:
        """Whether the last action left a question open, or a window half gone through."""
        return bool(Referee(game).question) or self._calling_in is not None

    def _in_window(self, referee: Referee) -> Decision | None:
        for seat in self._seats[self._called :]:
            self._called += 1
            if calls := referee.calls(seat):
                self._calling_in = referee.game.round
                return seat, calls, "may"
        if self._reactors is None:
            eager = [seat for seat in self._seats if referee.reactions(seat)]
            self._calling_in, self._reactors = None, self._stream.shuffled(eager)
        if not self._reactors:
            return None
        seat = self._reactors.pop(0)
        return seat, referee.reactions(seat), "may"
