"""Plays on probed rules with chance under control, and keeps each position with the way to it.

A shuffle is arranged as it happens. Later, the part of the draw pile that has lain untouched since
may be arranged again, which comes to the same as another shuffle unless a rule has looked at it. So
a trail counts only once `Table.verified` has played it again from the first deal.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from unodsl import limits
from unodsl.backends.python.layout import HOST, SEAT_COUNT, SEATS, STEPS, State
from unodsl.backends.python.runtime import Fault
from unodsl.diagnostics import UnoError
from unodsl.engine.actions import Action
from unodsl.engine.compiled import built
from unodsl.engine.events import Event
from unodsl.engine.faults import RuleFault, rule_fault, stuck
from unodsl.engine.game import Rules
from unodsl.engine.host import Host
from unodsl.engine.machine import Machine
from unodsl.engine.position import Job, Position, Runner
from unodsl.engine.values import decode, spell
from unodsl.program.model import CARD, Card
from unodsl.program.plan import Mode
from unodsl.search.probes import Probes, Unit
from unodsl.search.styles import Move, Style

# The outcomes of chance in one action, under keys that do not depend on a ruleset's names or order.
Luck = dict[Hashable, Any]

_STEPS_PER_ACTION = 100
_MOST_ACTIONS_WITH_NO_MOVE = 30


@dataclass(slots=True, eq=False)
class Node:
    """A position under each ruleset, and how its parent led to it.

    With no `move` it is a deal, or else the draw pile was `restacked`. `order` is the outcome that
    the pile's last shuffle must have had. `moves` are those of `seat`, whom the game waits on.
    """

    parent: "Node | None"
    positions: list[Position]
    move: Move | None = None
    luck: Luck | None = None
    order: Sequence[int] = ()
    restacked: bool = False
    hosts: Sequence["Fortune"] = ()
    seat: int = 0
    moves: Sequence[Action] = ()
    others: Sequence[Move] = ()
    blocked: int = 0
    trouble: Any = None

    @property
    def state(self) -> State:
        return self.positions[0].state

    @property
    def is_deal(self) -> bool:
        return self.move is None and not self.restacked


class Fortune(Host):
    """Takes each roll and shuffle from `luck`, or else has `style` decide it and notes it there."""

    def __init__(self, side: "Side", answers: Sequence[int]) -> None:
        super().__init__(side.machine, answers)
        self.side = side
        self._counts: dict[Hashable, int] = {}
        self.rolls: list[tuple[int, str]] = []
        self.shuffles: list[tuple[Hashable, int, Sequence[int]]] = []

    def _key(self, sort: str, options: Iterable[object]) -> Hashable:
        """An extra roll under one ruleset leaves the keys of the others as they are."""
        key = sort, frozenset(options)
        self._counts[key] = self._counts.get(key, 0) + 1
        return key, self._counts[key]

    def roll(self, state: State, index: int, options: Sequence[int]) -> int:
        side, natural = self.side, super().roll(state, index, options)
        if not options:
            return natural
        program, layout = side.machine.program, side.machine.layout
        chance = program.chances[index]

        def name(value: int) -> str:
            shown = layout.face(state, value) if chance.type == CARD else value
            return spell(chance.type, decode(program, chance.type, shown))

        is_plain = chance.type.name in ("card", "seat", "number")
        outcomes = list(options) if is_plain else [side.shared(name(each)) for each in options]
        key = self._key("roll", outcomes)
        if key not in side.luck:
            place = side.style.roll(options, chance.weights) if side.style else None
            side.luck[key] = outcomes[options.index(natural) if place is None else place]
        place = outcomes.index(side.luck[key])
        chosen = options[place] if not chance.weights or chance.weights[place] else natural
        self.rolls.append((index, name(chosen)))
        return chosen

    def shuffled(self, state: State, zone: int, seat: int) -> None:
        side, layout = self.side, self.machine.layout
        slot = layout.slot(zone) + seat
        key = self._key("shuffle", state[slot])
        if key not in side.luck:
            side.luck[key] = side.stacked(state, state[slot]) if side.style else state[slot]
        state[slot] = layout.pack(side.luck[key])
        self.shuffles.append((key, zone, state[slot]))


def _shuffled(state: State, zone: int, seat: int) -> None:
    if isinstance(state[HOST], Fortune):
        state[HOST].shuffled(state, zone, seat)


class Side(Runner):
    """One ruleset with its probes. A round's end stops it, and the next deal is a step apart."""

    def __init__(self, rules: Rules, focus: Collection[Unit], *, stations: bool = True) -> None:
        self.rules, self.probes = rules, Probes(rules.program, focus, stations=stations)
        super().__init__(rules.compiled, self.built("narrated"), rounds=0)
        self.layout, self.luck, self.fortune = self.machine.layout, Luck(), Fortune(self, ())
        self.style: Style | None = None
        self.draw_pile = self.layout.slot(rules.program.kernel.draw_pile)
        self.probes.shuffled = _shuffled
        # From this side's names to those of the table's first side, and back.
        self.shared: Callable[[str], str] = str
        self.own: Callable[[str], str] = str

    def built(self, mode: Mode) -> Machine:
        return built(self.probes.program, mode, self.probes.probe)

    def host(self, answers: tuple[int, ...] = ()) -> Host:
        self.fortune = Fortune(self, answers)
        return self.fortune

    def explained(
        self, fault: BaseException, job: Job, start: State, answers: tuple[int, ...]
    ) -> RuleFault:
        code, site = (fault.code, fault.site) if isinstance(fault, Fault) else ("depth", 0)
        return rule_fault(self.machine.program, code, site)

    def advance(self, position: Position, move: Move | None) -> tuple[Position, list[Event]]:
        if move is None:
            return self.run(Machine.begin_round, position.state)
        return self.step(position, *move)

    def listed(self, position: Position) -> tuple[int, list[Action], list[Move]]:
        """The seat that is waited on, its moves or answers, and all else that can be done."""
        state, waiting = position.state, position.waiting
        if waiting:
            seat, *rest = waiting.question.asked
            others = [(each, action) for each in rest for action in self.offered(position, each)]
            return seat, self.offered(position, seat), others
        seat = state[self.turn]
        moves = self.offered(position, seat)
        if position.over or not self.asking(self.machine.window_is_open, state):
            return seat, moves, []
        legal = (moves if each == seat else self.offered(position, each) for each in state[SEATS])
        others = [(at, a) for at, actions in enumerate(legal) for a in actions if a.kind != "move"]
        return seat, [action for action in moves if action.kind == "move"], others

    def unlisted(self, state: State, seat: int) -> list[Action]:
        """What people or the clocks may bring up, and no listing has."""
        legal, found = self.asking(self.legal, state, seat), self.judged(state, seat)
        if self.rules.program.kernel.turns is not None:
            found += self.judged(state, seat, clocks=True)
        return [action for action in found if action not in legal]

    def stacked(self, state: State, cards: Sequence[int]) -> list[int]:
        assert self.style is not None
        layout = self.layout
        faces = layout.first_faces if layout.face_slot is None else state[layout.face_slot :]
        return self.style.stacked(cards, faces)

    def top(self, state: State) -> Card | None:
        pile, program = state[self.layout.discard], self.rules.program
        if not pile:
            return None
        color = self.layout.read(state, program.kernel.color)
        card = program.faces[self.layout.face(state, pile[-1])]
        return replace(card, color=program.colors[color]) if color >= 0 else card


def cost_of(error: UnoError) -> int:
    """In actions. Rules that run away have used up their budget of steps."""
    is_runaway = isinstance(error, RuleFault) and error.diagnostics[0].code == "endless-rules"
    return is_runaway * limits.STEPS // _STEPS_PER_ACTION


class Table:
    """`spent` counts the actions taken, and a long one as several. `rounds` counts the deals."""

    def __init__(self, *sides: Side) -> None:
        self.sides, self.side = sides, sides[0]
        self.sizes = self.side.compiled.table_sizes(self.side.machine)
        self.spent = self.rounds = 0

    def start(self, players: int, seed: int) -> Node:
        """The table before the first deal."""
        states = (side.compiled.new_state(side.machine, players, seed) for side in self.sides)
        return Node(None, [Position(state, None, True) for state in states])

    def can_go_on(self, node: Node) -> bool:
        if node.positions[0].over:
            won = self.side.layout.seats_with(node.state, self.side.rules.program.kernel.won)
            return not won and not node.blocked
        return bool(node.moves or node.others)

    def play(self, node: Node, style: Style) -> Node:
        """The next deal, or an action in that style."""
        if node.positions[0].over:
            return self.step(node, None, style)
        state, chance = node.state, style.chance
        if style.judged and not node.positions[0].waiting and chance.random() < style.judged:
            seat = chance.choice((node.seat, chance.randrange(state[SEAT_COUNT])))
            found = self.unlisted(node, seat)
            if isinstance(found, Node):
                return found
            if found:
                word = chance.choice(list(dict.fromkeys(action.word for action in found)))
                action = chance.choice([action for action in found if action.word == word])
                return self.step(node, (seat, action), style)
        held = len(state[self.side.layout.hand + node.seat])
        return self.step(node, style.choose(node.seat, node.moves, node.others, held), style)

    def unlisted(self, node: Node, seat: int) -> list[Action] | Node:
        """A seat's judged actions, or the trouble that asking for them leads to."""
        self.spent += 2
        try:
            return self.side.unlisted(node.state, seat)
        except UnoError as error:
            return Node(
                node, node.positions, None, None, node.order, True, seat=seat, trouble=error
            )

    def step(
        self, node: Node, move: Move | None, style: Style | None, luck: Luck | None = None
    ) -> Node:
        """With no `style`, what `luck` leaves open falls as it would in a game."""
        # An answer runs its action again, which must have the same luck.
        luck = dict(luck or (node.positions[0].waiting and node.luck) or ())
        child = Node(node, node.positions, move, luck, node.order)
        for side in self.sides:
            side.luck, side.style = luck, style
        self.rounds += move is None
        self.advance(child)
        child.hosts = [side.fortune for side in self.sides]
        for _, zone, cards in self.side.fortune.shuffles:
            child.order = cards if zone == self.side.rules.program.kernel.draw_pile else child.order
        self.spent += 1 + (limits.STEPS - child.state[STEPS]) // _STEPS_PER_ACTION
        return child

    def advance(self, child: Node) -> None:
        """Takes the child's move, and notes what can be done next, or else its trouble."""
        try:
            child.positions = [self.side.advance(child.positions[0], child.move)[0]]
        except UnoError as error:
            child.trouble, child.blocked = error, 1
            self.spent += cost_of(error)
            return
        self.examine(child)

    def examine(self, node: Node) -> None:
        try:
            node.seat, node.moves, node.others = self.side.listed(node.positions[0])
        except UnoError as error:
            node.trouble, node.seat = error, node.state[self.side.turn]
            return
        if not node.moves and not node.positions[0].over and node.parent:
            # A call or a reaction may yet open a move.
            node.blocked = node.parent.blocked + 1
            if not node.others or node.blocked > _MOST_ACTIONS_WITH_NO_MOVE:
                node.trouble, node.others = stuck(self.side.rules.program, node.seat), ()

    def restacked(self, node: Node, style: Style) -> Node:
        """The same position, with the untouched top of the draw pile in a new order."""
        side, position = self.side, node.positions[0]
        pile, order = position.state[side.draw_pile], list(node.order)
        if position.waiting or position.over or len(pile) < 2 or pile[-1] not in order:
            return node
        if any(
            p.state[s.draw_pile] != pile for s, p in zip(self.sides, node.positions, strict=True)
        ):
            return node
        at, free = order.index(pile[-1]), 1
        way = -1 if at and order[at - 1] == pile[-2] else 1
        while free < len(pile) and 0 <= at + way * free < len(order):
            if order[at + way * free] != pile[-1 - free]:
                break
            free += 1
        side.style = style
        cards = side.stacked(position.state, pile[-free:])
        for depth, card in enumerate(reversed(cards)):
            order[at + way * depth] = card
        child = replace(node, parent=node, move=None, order=order, restacked=True, trouble=None)
        child.positions = [each._replace(state=each.state.copy()) for each in node.positions]
        for other, each in zip(self.sides, child.positions, strict=True):
            each.state[other.draw_pile] = pile[:-free] + side.layout.pack(cards)
        self.spent += 1
        return child

    def verified(self, last: Node) -> Node | None:
        """The same node, by a trail with every shuffle as it had to be; None if there is none."""
        steps: list[tuple[Move | None, Luck]] = []
        draw_pile = self.side.rules.program.kernel.draw_pile
        node, order, luck, is_whole = last, last.order, Luck(), True
        while node.parent:
            if not node.restacked:
                if is_whole:
                    luck = dict(node.luck or ())
                    piles = (key for key, zone, _ in node.hosts[0].shuffles if zone == draw_pile)
                    if key := [None, *piles][-1]:
                        luck[key] = order
                steps.append((node.move, luck))
                is_whole = not node.parent.positions[0].waiting
                order = node.parent.order if is_whole and key else order
            node = node.parent
        for move, luck in reversed(steps):
            if not self.can_go_on(node) or not self._is_legal(node, move):
                return None
            node = self.step(node, move, None, luck)
        if last.restacked and last.trouble:
            found = self.unlisted(node, last.seat)
            return found if isinstance(found, Node) else None
        return node

    def _is_legal(self, node: Node, move: Move | None) -> bool:
        if move is None or node.positions[0].over:
            return move is None and node.positions[0].over
        seat, action = move
        if (seat == node.seat and action in node.moves) or move in node.others:
            return True
        found = [] if node.positions[0].waiting else self.unlisted(node, seat)
        return isinstance(found, list) and action in found
