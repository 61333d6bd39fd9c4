"""Finds out what cards and actions do by trying them at made-up tables, so bots need no names.

A trial in which the rules break down, or end the round too soon, finds nothing.
"""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from unodsl.backends.python.layout import HOST, LOG, State
from unodsl.backends.python.runtime import Closed, Fault, ring
from unodsl.diagnostics import UnoError
from unodsl.engine.machine import Machine
from unodsl.engine.playout import Playout
from unodsl.engine.referee import procedure_of
from unodsl.program.code import NONE

_HAND = 4
_TRIAL_DEALS = 12
_TRIAL_TOPS = 5
_HIGHEST_GOAL = 100_000
_STOPS = (Closed, Fault, UnoError)


class Effects(NamedTuple):
    """Whether playing a card costs others cards, skips, reverses, sheds more cards, swaps hands,
    or has its player name a colour."""

    harm: int = 0
    skips: int = 0
    reverses: int = 0
    sheds: int = 0
    swaps: int = 0
    names: int = 0


class _Listener(Playout):
    asked_color = False

    def asking(self, prompt: int, seat: int) -> None:
        program = self.machine.program
        if seat == 0 and prompt != program.plugins_topic:
            self.asked_color |= program.prompts[prompt].type.name == "color"


class Trials:
    """On a tallied machine. Seat 0 is the one that tries things."""

    def __init__(self, machine: Machine, players: int) -> None:
        self.machine, self.players = machine, players
        self.layout, self.program = machine.layout, machine.program
        self.kernel = self.program.kernel
        plays = (a.run for a in self.program.actions if (a.kind, a.takes) == ("move", "card"))
        self.play = next(plays, None)

    def effects(self, face: int) -> Effects:
        layout, kernel = self.layout, self.kernel
        with suppress(*_STOPS):
            state = self._deal(face)
            card = self._hold(state, face)
            before = layout.by_seat(state, kernel.hand)
            clockwise = layout.read(state, kernel.clockwise)
            self._play(state, card)
            after = layout.by_seat(state, kernel.hand)
            owes = layout.read(state, kernel.debt_seat) > 0
            grown = sum(map(len, after[1:])) > sum(map(len, before[1:]))
            turned = layout.read(state, kernel.clockwise) != clockwise
            follower = ring(layout.order(state), 0, clockwise != turned)[0]
            swaps = not set(after[0]) <= set(before[0])
            sheds = not swaps and len(after[0]) < len(before[0]) - 1
            skips = state[layout.turn] != follower
            harm = owes or (grown and not swaps)
            return Effects(*map(int, (harm, skips, turned, sheds, swaps, state[HOST].asked_color)))
        return Effects()

    def wins(self, face: int) -> bool:
        """Whether playing it wins the round, whatever else is in the hand."""
        return all(self._wins_once(face, seed) for seed in range(_TRIAL_DEALS))

    def _wins_once(self, face: int, seed: int) -> bool:
        with suppress(*_STOPS):
            state = self._deal(seed)
            card = self._hold(state, face)
            spare = self.layout.read(state, self.kernel.draw_pile)[:_HAND]
            self._move(state, spare, self.layout.hand)
            try:
                self._play(state, card)
            except Closed:
                return bool(self.layout.read(state, self.kernel.round_winner) == 0)
        return False

    def is_wild(self, face: int) -> bool:
        """Whether it goes on most cards with which it has nothing in common."""
        faces, card = self.program.faces, self.program.faces[face]
        others = [i for i, top in enumerate(faces) if top.kind != card.kind]
        strangers = [i for i in others if faces[i].color not in (card.color, None)]
        tops = strangers or [i for i in others if not card.color]
        fits = []
        with suppress(*_STOPS):
            dealt = self._deal(face)
            for top in tops[:: len(tops) // _TRIAL_TOPS + 1]:
                state = dealt.copy()
                self._turn_up(state, top, besides=self._piece(state, face))
                state[self.layout.hand] = self.layout.pack()
                self._hold(state, face)
                moves = self.machine.legal(state, 0)
                fits.append(any(move.card == card and move.kind == "move" for move in moves))
        return 2 * sum(fits) > len(fits) if fits else card.wild

    def challenges(self, face: int) -> set[int]:
        """The procedures of the moves against this card that pay just if its player held the
        colour in force."""
        with suppress(*_STOPS):
            honest, bluffing = (self._answers_to(face, bluff) for bluff in (False, True))
            return {move for move, gain in bluffing.items() if gain > 0 > honest.get(move, 0)}
        return set()

    def draws_one(self) -> bool:
        """Whether drawing for a turn always gives just one card."""
        if self.kernel.draw is None:
            return False
        draw = self.machine.entries[self.program.actions[self.kernel.draw].run]
        with suppress(*_STOPS):
            for seed in range(_TRIAL_DEALS):
                state = self._deal(seed)
                held = len(state[self.layout.hand])
                draw(state, 0, NONE)
                if len(state[self.layout.hand]) != held + 1:
                    return False
            return True
        return False

    def allied(self) -> list[int]:
        """As `Traits.allied`. Teams that differ from deal to deal may be secret, and are none."""
        pairs = [(seat, other) for seat in range(self.players) for other in range(self.players)]
        if self.program.teammate is not None:
            sides = self.machine.functions[self.program.teammate]
            with suppress(*_STOPS):
                states = [self._deal(seed) for seed in range(_TRIAL_DEALS)]
                return [int(a != b and all(sides(s, a, b) for s in states)) for a, b in pairs]
        return [0] * len(pairs)

    def scoring(self) -> tuple[int, int]:
        """As `Traits.scoring` and `Traits.goal`."""
        for seed in range(_TRIAL_DEALS):
            with suppress(*_STOPS):
                if found := self._scoring(seed):
                    return found
        return 0, 1

    def _scoring(self, seed: int) -> tuple[int, int] | None:
        layout, kernel = self.layout, self.kernel
        if not (ended := self._go_out(seed, 0)):
            return None
        own, other, *_ = *layout.by_seat(ended, kernel.score), 0
        # Where a round is worth a point or so, what is left in the hands does not count.
        if abs(own - other) <= self.players:
            return 0, 1

        def ends_match(score: int) -> bool:
            state = self._go_out(seed, score)
            return bool(state and layout.seats_with(state, kernel.won))

        goal = bisect_left(range(_HIGHEST_GOAL), True, key=ends_match)
        return 1 if own > other else -1, goal + max(own, other) if goal < _HIGHEST_GOAL else 500

    def _go_out(self, seed: int, score: int) -> State | None:
        """The end of a round in which everyone had that score, if seat 0 wins with a last card."""
        layout, state = self.layout, self._deal(seed)
        card, *rest = state[layout.hand] or [NONE]
        if card == NONE:
            return None
        self._move(state, rest, layout.slot(self.kernel.draw_pile))
        for seat in range(self.players):
            layout.write(state, self.kernel.score, seat, score)
        try:
            self._play(state, card)
        except Closed:
            return state if layout.read(state, self.kernel.round_winner) == 0 else None
        return None

    def _answers_to(self, face: int, bluff: bool) -> dict[int, int]:
        """For each plain move of the next player, the cards that it gains on seat 0."""
        layout, faces, state = self.layout, self.program.faces, self._deal(face)
        own = faces[face].color
        color = next((card.color for card in faces if card.color not in (own, None)), None)
        card = self._piece(state, face)
        deck = [c for c in layout.read(state, self.kernel.draw_pile) if c != card]
        like = [c for c in deck if faces[layout.face(state, c)].color == color]
        unlike = [c for c in deck if c not in like]
        if color is None or len(like) < 2:
            return {}
        self._turn_up(state, layout.face(state, like[0]), besides=card)
        self._move(state, state[layout.hand], layout.slot(self.kernel.draw_pile))
        rest = [c for c in like if c != state[layout.discard][-1]]
        self._move(state, [card, *unlike[:2], *rest[:bluff]], layout.hand)
        self._play(state, card)
        seat, gains = state[layout.turn], {}
        for move in self.machine.legal(state, seat) if seat else ():
            if move.kind == "move" and move.card is None and move.seat is None:
                after = state.copy()
                self.machine.entries[procedure_of(move)](after, seat, NONE)
                taken = [
                    len(after[at]) - len(state[at]) for at in (layout.hand, layout.hand + seat)
                ]
                gains[procedure_of(move)] = taken[0] - taken[1]
        return gains

    def _deal(self, seed: int) -> State:
        """A new round, in which seat 0 has the turn and nobody owes anything."""
        layout, kernel = self.layout, self.kernel
        state = layout.new_state(self.players, seed)
        state[HOST], state[LOG] = _Listener(self.machine, self.players, seed), []
        self.machine.begin_round(state, dealer=-1)
        state[layout.turn], state[HOST].asked_color = 0, False
        for variable, value in ((kernel.debt_seat, -1), (kernel.debt_amount, 0)):
            if layout.slots[variable] is not None:
                layout.write(state, variable, 0, value)
        return state

    def _play(self, state: State, card: int) -> None:
        if self.play is not None:
            self.machine.procedures[self.play](state, 0, card)

    def _piece(self, state: State, face: int, besides: int = NONE) -> int:
        """A card that has the face, turned to show it."""
        pieces = enumerate(self.program.pieces)
        card = next((i for i, p in pieces if face in p.faces and i != besides), NONE)
        if card == NONE:
            raise UnoError("the two faces are on one card")
        if self.kernel.face is not None:
            self.layout.write(state, self.kernel.face, card, face)
        return card

    def _turn_up(self, state: State, face: int, besides: int) -> None:
        self._move(state, [self._piece(state, face, besides)], self.layout.discard)
        if color := self.program.faces[face].color:
            self.layout.write(state, self.kernel.color, 0, self.program.colors.index(color))

    def _hold(self, state: State, face: int) -> int:
        """Gives seat 0 the face and another card of its colour. Returns that card."""
        layout, faces = self.layout, self.program.faces
        card, hue = self._piece(state, face), faces[face].color
        drawable = layout.read(state, self.kernel.draw_pile)
        mates = [c for c in drawable if c != card and faces[layout.face(state, c)].color == hue]
        moved = (card, *mates[:1])
        state[layout.hand] = layout.pack([c for c in state[layout.hand] if c not in moved][:_HAND])
        self._move(state, moved, layout.hand)
        return card

    def _move(self, state: State, cards: Sequence[int], to: int) -> None:
        for _, _, slot in self.layout.zones(state):
            state[slot] = self.layout.pack(card for card in state[slot] if card not in cards)
        state[to] = self.layout.pack((*state[to], *cards))
