"""Plays a match on the interpreter among `random` and `chaos` bots, and writes down each moment."""

import sys
from dataclasses import dataclass, field
from typing import NamedTuple

from backends.oracle.interpreter import Endless, Generator, Interpreter, RoundClosed

from unodsl.program.code import NONE


class Option(NamedTuple):
    """Something that a seat can do. `about` is the face, seat or value that its text names.

    For an action, `argument` is its card or seat. For an answer, it is the place among the answers.
    """

    kind: str
    word: str
    about: int | None
    procedure: int = NONE
    argument: int | None = None


@dataclass
class Moment:
    """The table as it waits for an `action`, an `answer` or a `race`, or at a `round end`.

    A match that does not reach its end stops at a moment that is `stuck` or `endless`, or else
    with nothing `taken`. `said` and `faults` arose on the way here, and `listing_faults` in
    working out `legal`, which has each seat's options.
    """

    kind: str
    state: tuple
    said: list
    faults: list
    legal: list = field(default_factory=list)
    listing_faults: list = field(default_factory=list)
    taken: tuple[int, Option] | None = None


class _Stop(Exception):
    pass


class Match:
    def __init__(self, program, bots, seed, stand_ins):
        self.program, self.bots, self.seats = program, bots, range(len(bots))
        self.table = Interpreter(program, len(bots), seed, self._answer, stand_ins)
        self.order = Generator(seed, 1)
        self.streams = [Generator(seed, 2 + seat) for seat in self.seats]
        self.moments = []

    def play(self, most_moments):
        self._most_moments, usual = most_moments, sys.getrecursionlimit()
        sys.setrecursionlimit(20_000)
        try:
            while not any(self.table.values[self.program.kernel.won]):
                self._round()
        except Endless:
            self._moment("endless")
        except _Stop:
            pass
        finally:
            sys.setrecursionlimit(usual)
        return self.moments

    def _moment(self, kind):
        table = self.table
        self.moments.append(Moment(kind, table.state(), table.said, table.faults))
        table.said, table.faults = [], []
        return self.moments[-1]

    def _round(self):
        table, steps, kernel = self.table, self.program.steps, self.program.kernel
        is_first = table.values[kernel.round] == [0]
        table.clear_round()
        table.values[kernel.round][0] += 1
        dealing = (steps.deal, steps.turn_up, steps.open_round)
        try:
            if is_first:
                for step in (steps.start_match, steps.set_up, steps.choose_dealer, *dealing):
                    table.perform(step)
            else:
                for step in (steps.set_up, steps.pass_deal, *dealing):
                    table.perform(step)
            self._wait_for_action()
            while True:
                if not self._window():
                    self._move()
        except RoundClosed:
            self._moment("round end")

    def _wait_for_action(self):
        moment = self._moment("action")
        moment.legal = [self._legal(seat) for seat in self.seats]
        moment.listing_faults, self.table.faults = self.table.faults, []

    def _legal(self, seat):
        """Moves, then calls, then reactions. Of two that print alike, the first stands for both."""
        table, found = self.table, {}
        in_turn = table.values[self.program.kernel.turn] == [seat]
        for action in self.program.actions:
            kind = "reaction" if action.kind == "move" and not in_turn else action.kind
            for about, argument in self._targets(seat, action) if kind != "judged" else ():
                if table.holds(action.gate, seat, *_given(argument)):
                    option = Option(kind, action.word, about, action.run, argument)
                    found.setdefault((action.word, action.takes, about), option)
        return sorted(found.values(), key=lambda o: ("move", "call", "reaction").index(o.kind))

    def _targets(self, seat, action):
        if action.takes == "card":
            hand = self.table.values[self.program.kernel.hand][seat]
            return sorted({self.table.face(card): card for card in reversed(hand)}.items())
        return [(other, other) for other in self.seats] if action.takes else [(None, None)]

    def _open_to(self, seat, kind):
        return [option for option in self.moments[-1].legal[seat] if option.kind == kind]

    def _window(self):
        for seat in self.seats:
            self._offer(seat, "call")
        eager = [seat for seat in self.seats if self._open_to(seat, "reaction")]
        return any(self._offer(seat, "reaction") for seat in self.order.shuffled(eager))

    def _offer(self, seat, kind):
        options = self._open_to(seat, kind)
        if not options or (self.bots[seat] == "chaos" and not self.streams[seat].below(2)):
            return False
        self._act(seat, options)
        return True

    def _move(self):
        [seat] = self.table.values[self.program.kernel.turn]
        moves = self._open_to(seat, "move")
        if not moves:
            self.moments[-1].kind = "stuck"
            raise _Stop
        with_cards = {action.run for action in self.program.actions if action.takes == "card"}
        plays = [move for move in moves if move.procedure in with_cards]
        self._act(
            seat, self.moments[-1].legal[seat] if self.bots[seat] == "chaos" else plays or moves
        )

    def _act(self, seat, options):
        option = options[self.streams[seat].below(len(options))]
        self._take(seat, option)
        self.table.perform(option.procedure, seat, *_given(option.argument))
        self._wait_for_action()

    def _take(self, seat, option):
        if len(self.moments) >= self._most_moments:
            raise _Stop
        self.moments[-1].taken = seat, option

    def _answer(self, prompt, seats, options):
        if prompt.style == "race":
            moment, place = self._moment("race"), self.order.below(len(options))
            answers = [Option("answer", prompt.word, None)]
            taken = seats[place], answers[0]
        else:
            moment, place = self._moment("answer"), self.streams[seats[0]].below(len(options))
            shown = map(self.table.face, options) if prompt.type.name == "card" else options
            answers = [Option("answer", prompt.word, it, NONE, i) for i, it in enumerate(shown)]
            taken = seats[0], answers[place]
        moment.legal = [answers if seat in seats else [] for seat in self.seats]
        self._take(*taken)
        return place


def _given(argument):
    return () if argument is None else (argument,)
