"""The search itself: climbs toward one goal after another, for a fixed number of actions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import inf, log2, sqrt
from random import Random
from typing import Any

from unodsl.backends.python.layout import SEAT_COUNT, State
from unodsl.program.code import Const, Each, Expr, Load, Local, op
from unodsl.program.model import NUMBER, Program
from unodsl.program.walk import subexpressions
from unodsl.search.distances import Ruler
from unodsl.search.goals import Goal, High, Holds, Path, Route, empty_piles, goals_of
from unodsl.search.styles import Style, any_style, brisk
from unodsl.search.table import Luck, Node, Side, Table

# How long a try goes on without getting closer, on average.
_STRIDES = (5, 5, 15, 40, 80)
_TRIES_IN_VAIN, _LONGEST_CLIMB, _LONGEST_WAIT = 30, 8_000, 100
_LONG_ROUND, _RESCUES, _LONG_MATCH = 1_500, 6, 120
_WORK_PER_ACTION, _MOST_SURVEYED = 12, 200
_SHARES = {"branch": 1.0, "fault": 3.0, "guess": 0.25}


@dataclass(eq=False)
class _Target:
    goal: Goal
    side: Side
    ruler: Ruler
    is_met: bool = False
    at_round_end: bool = False
    climbs: int = 0
    best: Node | None = None
    sizes: list[int] | None = None

    @property
    def share(self) -> float:
        return (0.15 if self.is_met else _SHARES[self.goal.kind]) / sqrt(2 + self.climbs)


class Search:
    """`found(node)` is told of each node with trouble. `endless(node, code)` is told of one from
    which a round or a match seems never to end. Either may lower `effort`."""

    def __init__(
        self,
        table: Table,
        effort: int,
        found: Callable[[Node], object],
        endless: Callable[[Node, str], object] | None = None,
    ) -> None:
        self.table, self.effort, self.found, self.endless = table, effort, found, endless
        self.chance, self.program = Random(0), table.side.rules.program
        # Turned off if the rules turn out to look at the draw pile.
        self.may_restack = True
        self.kept: list[Node] = []
        self._deals: list[Node] = []
        self.targets: list[_Target] = []
        self._closest, self._finishing = inf, 0

    @property
    def has_effort_left(self) -> bool:
        return self.table.spent < self.effort

    def forget(self) -> None:
        self.kept.clear()
        self._deals.clear()
        for target in self.targets:
            target.best = None

    def wander(self, actions: int) -> None:
        """Plays about that many actions at each table, in all sorts of styles."""
        for players in self.table.sizes:
            until, node = self.table.spent + actions, self._fresh(players)
            whim = Style(
                self.chance, manners=("whim", "whim"), calls=0.5, reactions=0.5, judged=0.1
            )
            node = self._roam(node, whim, actions // 2)
            while self.table.spent < min(until, self.effort):
                node = node if self.table.can_go_on(node) else self._fresh(players)
                node = self._roam(node, self._style(node), self.chance.choice((10, 30, 100)))

    def run(self) -> None:
        table, chance = self.table, self.chance
        for side in table.sides:
            ruler = Ruler(side.rules.program, side.machine)
            self.targets += [_Target(goal, side, ruler) for goal in goals_of(side.probes)]
        self.wander(self.effort // (25 * len(table.sizes)))
        self._long_match(table.sizes[0])
        for target in chance.sample(self.targets, len(self.targets)):
            if 2 * table.spent < self.effort:
                self._pursue(target)
        while self.has_effort_left:
            if self.targets and chance.random() < 0.9:
                shares = [target.share for target in self.targets]
                self._pursue(chance.choices(self.targets, shares)[0])
            else:
                node = self._origin(list(table.sizes), None)
                for _ in range(4):
                    node = self._roam(node, self._style(node), chance.choice((30, 100, 250)))
                self._finish(node)

    def _fresh(self, players: int) -> Node:
        return self.table.start(players, self.chance.getrandbits(32))

    def _origin(self, sizes: list[int], best: Node | None) -> Node:
        chance = self.chance
        kept = [node for node in self.kept if node.state[SEAT_COUNT] in sizes]
        if best and chance.random() < 0.3:
            return best
        if kept and chance.random() < 0.35:
            return chance.choice(kept)
        # Small tables are quicker, and easier to read.
        return self._fresh(sizes[int(len(sizes) * chance.random() ** 2)])

    def _nearest(self, target: _Target, sizes: list[int]) -> Node | None:
        """Judged by the table alone, for a goal whose station play seldom comes by."""
        nodes = [n for n in (*self.kept, *self._deals) if n.state[SEAT_COUNT] in sizes]
        measure = target.ruler.measuring(target.goal.routes[0].path)
        side = self.table.sides.index(target.side)
        some = self.chance.sample(nodes, min(len(nodes), _MOST_SURVEYED))
        return min(some, key=lambda node: measure(node.positions[side].state, {}), default=None)

    def _style(self, node: Node, *hints: Any) -> Style:
        top = self.table.side.top(node.state)
        return any_style(self.program, self.chance, node.state[SEAT_COUNT], top, *hints)

    def _walk(self, node: Node, style: Style, *, regardless: bool = False) -> Iterator[Node]:
        table = self.table
        if self.may_restack and table.can_go_on(node):
            node = table.restacked(node, style)
        while table.can_go_on(node) and (regardless or self.has_effort_left):
            self._closest = inf
            node = table.play(node, style)
            if node.trouble:
                closest = self._closest
                self.found(node)
                self._closest = closest
            yield node

    def _roam(self, node: Node, style: Style, actions: int) -> Node:
        return [node, *islice(self._walk(node, style), actions)][-1]

    def _long_match(self, players: int) -> None:
        until, rounds = self.table.spent + self.effort // 25, 0
        for node in self._walk(self._fresh(players), brisk(self.program, self.chance)):
            rounds += node.is_deal
            self._deals += [node] * node.is_deal
            if node.is_deal and rounds % 30 == 0:
                self.kept.append(node)
            if rounds > _LONG_MATCH or self.table.spent > until:
                return

    def _pursue(self, target: _Target) -> None:
        chance, goal = self.chance, target.goal
        if target.sizes is None:
            path = goal.routes[0].path
            target.sizes = [n for n in self.table.sizes if target.ruler.allows(path, n)]
        target.climbs += 1
        sizes = target.sizes or list(self.table.sizes)
        is_surveyed = target.climbs > 1 and chance.random() < 0.2
        node = (is_surveyed and self._nearest(target, sizes)) or self._origin(sizes, target.best)
        routes = [chance.choice(goal.routes[:-1] or goal.routes), *goal.routes[1:][-1:]]
        extra: Path = ()
        # What has been reached is reached again in some extreme position, or with few moves left.
        jams = goal.routes[0].station.in_gate and target.is_met and chance.random() < 0.7
        if not jams and (target.is_met or chance.random() < 0.15):
            extra = (High(_quantity(target.side.rules.program, chance)),)
        for route in routes[chance.random() < 0.25 and len(routes) > 1 :]:
            node, distance = self._climb(target, route, node, extra, jams)
            if distance == inf or (distance == 0 and goal.kind == "branch"):
                break
        target.best = node
        if distance == 0 and goal.kind == "branch" and not target.is_met:
            target.is_met = True
            self.kept.append(node)
            self._finish(node, is_extreme=False)
        elif extra or jams:
            self._finish(node)

    def _climb(
        self, target: _Target, route: Route, best: Node, extra: Path, jams: bool
    ) -> tuple[Node, float]:
        """Goes on from the closest position so far, or from a little before it, in a new style."""
        table, chance, ruler, probes = self.table, self.chance, target.ruler, target.side.probes
        measure, ids = ruler.measuring((*route.path, *extra)), [v.id for v in route.station.scope]

        def note(state: State, values: tuple[Any, ...]) -> None:
            self._closest = min(self._closest, measure(state, dict(zip(ids, values, strict=True))))

        ruler.reweigh(chance)
        probes.aim, probes.measure = route.station.number, note
        hints = list(dict.fromkeys(ruler.tables(route.path))), _numbers(route.path)
        stride, jam_weight = chance.choice(_STRIDES), jams * 2 ** (-4 * chance.random())
        lowest, in_vain, until = inf, 0, table.spent + min(_LONGEST_CLIMB, self.effort // 12)
        winning: Style | None = None
        while lowest and in_vain < _TRIES_IN_VAIN and table.spent < min(until, self.effort):
            node, back, luck = self._earlier(best)
            style = winning if winning and chance.random() < 0.4 else self._style(node, *hints)
            if target.at_round_end and style is not winning and chance.random() < 0.85:
                style.manners, style.lingers = ("shed", "shed"), False
            if luck:
                node = table.step(node, None, style, luck)
                if node.trouble:
                    self.found(node)
            left = allowed = back + 1 + int(chance.expovariate(1 / stride))
            in_vain += 1 if lowest < inf else 4
            table.spent += 1
            # A try that has not come by the station has told nothing yet.
            unmeasured = _LONGEST_WAIT
            for node in self._walk(node, style):  # noqa: B020
                distance = self._closest + jam_weight * log2(1 + len(node.moves))
                is_fit = table.can_go_on(node) and not (jams and node.positions[0].over)
                if distance < lowest and (is_fit or not distance):
                    left, in_vain, winning = allowed, 0, style
                    target.at_round_end = node.positions[0].over or node.is_deal
                if distance <= lowest and distance < inf and (is_fit or not distance):
                    best, lowest = node, distance
                left, unmeasured = left - 1, unmeasured - 1 if distance == inf else 0
                if (left <= 0 and unmeasured <= 0) or table.spent > until:
                    break
            table.spent += ruler.work // _WORK_PER_ACTION
            ruler.work = 0
        probes.aim = -1
        return best, lowest

    def _earlier(self, node: Node) -> tuple[Node, int, Luck | None]:
        """A node on the way to this one, the actions between, and perhaps a deal to begin with."""
        chance, back = self.chance, 0
        draw = chance.random()
        steps = 0 if draw < 0.25 else 1 + int(chance.expovariate(0.7 if draw < 0.6 else 0.08))
        deals = 0 if draw < 0.85 else 1 + int(chance.expovariate(1.5))
        luck = None
        while node.parent and (deals or back < steps or not self.table.can_go_on(node)):
            if node.is_deal and deals:
                deals, steps, luck = deals - 1, 0, node.luck
            node, back = node.parent, back + (not node.restacked)
        is_redealt = luck and node.positions[0].over and chance.random() < 0.4
        return node, min(back, 60), _nudged(luck, chance) if luck and is_redealt else None

    def _finish(self, start: Node, *, is_extreme: bool = True) -> None:
        """Plays the round out, and now and then the match, to see that they end.

        From an extreme position, such as a score far below 0, a match may rightly take very long.
        """
        table, chance, before = self.table, self.chance, self.table.spent
        if not self.endless or 6 * self._finishing > table.spent:
            return
        whole_match = not is_extreme and chance.random() < (1 if start.positions[0].over else 0.2)
        actions = rounds = 0
        for node in self._walk(start, Style(chance), regardless=True):
            actions, rounds = (0, rounds + 1) if node.is_deal else (actions + 1, rounds)
            if rounds == _LONG_MATCH:
                self.endless(node, "endless-match")
            elif actions == _LONG_ROUND and not any(map(self._ends_round, [node] * _RESCUES)):
                self.endless(node, "endless-round")
            if actions == _LONG_ROUND or rounds == (_LONG_MATCH if whole_match else 1):
                break
        self._finishing += table.spent - before

    def _ends_round(self, node: Node) -> bool:
        style = self._style(node)
        style.lingers, style.judged = False, 0.0
        walk = islice(self._walk(node, style, regardless=True), _LONG_ROUND // 3)
        return any(each.positions[0].over for each in walk)


def _nudged(luck: Luck, chance: Random) -> Luck:
    """The same deal, but for a card or two."""
    nudged = dict(luck)
    for key, outcome in luck.items():
        if not isinstance(outcome, (int, str)) and len(cards := list(outcome)) > 1:
            for _ in range(chance.randint(1, 3)):
                dealt = -1 - int(chance.expovariate(1 / 15)) % len(cards)
                other = chance.randrange(len(cards))
                cards[dealt], cards[other] = cards[other], cards[dealt]
            nudged[key] = cards
    return nudged


def _numbers(path: Path) -> list[int]:
    parts = subexpressions(*(step.test for step in path if isinstance(step, Holds)))
    return [part.value + off for part in parts if isinstance(part, Const) for off in (-1, 0, 1)]


def _quantity(program: Program, chance: Random) -> Expr:
    """Something to drive to an extreme."""
    kernel, seat = program.kernel, Local(0, never_none=True)

    def size(zone: int, owner: Expr | None = None) -> Expr:
        return op("length", Load(zone, owner))

    def over_seats(value: Expr) -> Expr:
        each = Each("map", seat, op("seats"), value)
        return chance.choice((op("sum", each), op("most", each), op("least", each)))

    counters = [
        over_seats(Load(index, seat)) if variable.per == "seat" else Load(index)
        for index, variable in enumerate(program.variables)
        if variable.type == NUMBER and variable.per != "card" and not variable.name.startswith("_")
    ]
    if chance.random() < 0.2:
        return empty_piles(program).value
    sizes = size(kernel.draw_pile), size(kernel.hand, Load(kernel.turn))
    value = chance.choice([*sizes, over_seats(size(kernel.hand, seat)), *counters])
    return value if chance.random() < 0.65 else op("sub", Const(0), value)
