"""Turns the way to a position into a scenario, and makes that as small as it can be."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any, NamedTuple

from unodsl.backends.python.layout import PINS, SEAT_COUNT, Layout, State
from unodsl.backends.python.runtime import SHUFFLE
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Source, Span, UnoError
from unodsl.engine.clocks import Timekeeper
from unodsl.engine.events import Event
from unodsl.engine.game import Game, Rules
from unodsl.engine.referee import Referee
from unodsl.names import seat_name
from unodsl.program.code import NONE
from unodsl.program.plan import Mode
from unodsl.scenarios.dealing import Dealing
from unodsl.scenarios.staging import Staging
from unodsl.scenarios.variables import carried, written
from unodsl.search.table import Node, Side, Table
from unodsl.syntax.nodes import Items, Pairs, Scalar
from unodsl.syntax.nodes import Node as YamlNode
from unodsl.syntax.writing import Data

# A test as plain data, with no name and no `expect`.
Case = dict[str, Any]

_NOWHERE = Span(Source("test", ""))
_SEAT = re.compile(r"\bp(\d+)\b")
_MOST_STEPS_BACK, _FEW_CARDS = 8, 24


class Trial(NamedTuple):
    """`game` is None if the case cannot begin. `before` and `events` are of its last step, and
    `done` counts the steps that were taken before any `error`."""

    game: Game | None
    before: Game | None = None
    events: Sequence[Event] = ()
    done: int = 0
    error: UnoError | None = None


def attempt(rules: Rules, case: Case, mode: Mode = "narrated", rounds: int | None = 1) -> Trial:
    """Runs a case as `uno test` would."""
    test, trial = as_fields(case), Trial(None)
    try:
        job = (Dealing if "deal" in case else Staging)(test, rules.compiled.spellings)
        game = rules.start(mode, job.players, test.number("seed"), rounds, job=job)
        trial = Trial(game, None, game.opening)
        for step in case["steps"]:
            seat, _, action = step.partition(" ")
            trial = trial._replace(before=game.clone(), events=())
            if seat == "wait":
                events = Timekeeper().wait(game, int(action))
            else:
                events = Referee(game).apply_written(int(seat[1:]) - 1, action)
            trial = trial._replace(events=events, done=trial.done + 1)
    except UnoError as error:
        return trial._replace(error=error)
    return trial


def as_fields(case: Case) -> Fields:
    return Fields.of(_node(case))


def _node(data: Any) -> YamlNode:
    if isinstance(data, dict):
        return Pairs(tuple((Scalar(k, _NOWHERE), _node(v)) for k, v in data.items()), _NOWHERE)
    if isinstance(data, list):
        return Items(tuple(map(_node, data)), _NOWHERE)
    return Scalar(data, _NOWHERE)


def reworded(data: Any, change: Callable[[str], str]) -> Any:
    if isinstance(data, dict):
        return {change(key): reworded(value, change) for key, value in data.items()}
    return [reworded(item, change) for item in data] if isinstance(data, list) else change(data)


def cases_for(table: Table, last: Node, *more: str, with_move: bool) -> Iterator[Case]:
    """Cases that may lead to a verified node, the plainest first. `more` are steps to add.

    Unless they must come `with_move` that led there, they may begin at the node itself.
    """
    trail = [last]
    while not trail[0].is_deal and trail[0].parent:
        trail.insert(0, trail[0].parent)
    trail = [node for node in trail if not node.restacked]
    side, ends = table.side, range(len(trail) - with_move - 1, -1, -1)
    starts = list(islice((at for at in ends if _can_be_laid(side, trail[at])), _MOST_STEPS_BACK))

    def begun(case: Case, at: int) -> Case:
        steps = [f"{seat_name(n.move[0])} {n.move[1]}" for n in trail[at + 1 :] if n.move]
        return {
            **case,
            **_chance(table, trail[at + ("deal" not in case) :]),
            "steps": [*steps, *more],
        }

    def turned(case: Case, state: State) -> Case:
        """In a scenario p1 moves first, and clockwise."""
        kernel, players = side.rules.program.kernel, state[SEAT_COUNT]
        way = 1 if side.layout.read(state, kernel.clockwise) else -1
        return _renumbered(case, [(state[side.turn] + way * n) % players for n in range(players)])

    for at in starts:
        yield turned(begun(_laid(side, trail[at].state), at), trail[at].state)
    for at in [*starts[:2], *starts[-1:]]:
        state, plain = trail[at].state, begun(_laid(side, trail[at].state), at)
        values = {
            key: value
            for other, position in reversed([*zip(table.sides, trail[at].positions, strict=True)])
            for _, key, value in written(other.layout, position.state, named=True)
        }
        turning = turned({**plain, "given": values | {"clockwise": "yes"}}, state)
        yield from (
            _without_defaults(table, each) for each in (turning, {**plain, "given": values})
        )
    if before := trail[0].parent:
        sides = reversed([*zip(table.sides, before.positions, strict=True)])
        left = {k: v for each, p in sides for k, v in carried(each.layout, p.state).items()}
        yield begun({"deal": {"players": str(before.state[SEAT_COUNT]), "before": left}}, 0)


def _can_be_laid(side: Side, node: Node) -> bool:
    is_open = all(not each.waiting and not each.over for each in node.positions)
    return is_open and bool(node.state[side.layout.discard])


def _names(layout: Layout, state: State | None, cards: Sequence[int]) -> list[str]:
    """From the top down. Without a state, the cards are named by their first faces."""
    names = []
    for card in reversed(cards):
        faces = layout.program.pieces[card].faces
        shown = layout.face(state, card) if state else faces[0]
        shown = shown if shown in faces else faces[0]
        both = [shown, faces[faces[0] == shown]] if len(faces) == 2 else [shown]
        names.append(" / ".join(layout.program.faces[face].name for face in both))
    return names


def _laid(side: Side, state: State) -> Case:
    layout, program = side.layout, side.rules.program
    kernel, seats = program.kernel, list(map(seat_name, range(state[SEAT_COUNT])))
    top, *discard = _names(layout, state, state[layout.discard])
    color, hands = layout.read(state, kernel.color), layout.by_seat(state, kernel.hand)
    shown = program.faces[layout.face(state, state[layout.discard][-1])]
    is_named = color != NONE and program.colors[color] != shown.color
    scores = zip(seats, layout.by_seat(state, kernel.score), strict=True)
    return {
        "hands": {s: _names(layout, state, h)[::-1] for s, h in zip(seats, hands, strict=True)},
        "top": top,
        **({"color": program.colors[color]} if is_named else {}),
        "draw": _names(layout, state, state[side.draw_pile]),
        "discard": discard,
        "piles": {
            ("" if seat is None else f"{seats[seat]}.") + program.variables[zone].name: cards
            for zone, seat, slot in layout.zones(state)
            if zone not in (kernel.hand, kernel.draw_pile, kernel.discard)
            if (cards := _names(layout, state, state[slot]))
        },
        "scores": {seat: str(total) for seat, total in scores if total},
    }


def _chance(table: Table, nodes: Sequence[Node]) -> Case:
    """The rolls and shuffles of those nodes. An answer's node has all those of its action."""
    whole = [n for n in nodes if not n.positions[0].waiting or n is nodes[-1]]
    rolls: dict[str, list[str]] = {}
    for number, side in reversed([*enumerate(table.sides)]):
        own: dict[str, list[str]] = {}
        for index, outcome in (roll for node in whole for roll in node.hosts[number].rolls):
            own.setdefault(side.rules.program.chances[index].name, []).append(outcome)
        rolls |= own
    orders = (cards for node in whole for _, _, cards in node.hosts[0].shuffles)
    return {"rolls": rolls, "shuffles": [_names(table.side.layout, None, each) for each in orders]}


def _without_defaults(table: Table, case: Case) -> Case:
    """Leaves out of `given` what laying the table sets anyway."""
    given = dict(case["given"])
    for side in table.sides:
        bare = {key: case[key] for key in ("hands", "top", "color", "scores") if key in case}
        if game := attempt(side.rules, reworded({**bare, "steps": []}, side.own)).game:
            for _, key, value in written(Referee(game).layout, Referee(game).state, named=True):
                if given.get(key) == value:
                    del given[key]
    return {**case, "given": given}


def _renumbered(case: Case, order: Sequence[int]) -> Case:
    """The seats in `order` become p1, p2 and so on."""
    names = {str(old + 1): seat_name(new) for new, old in enumerate(order)}
    result: Case = reworded(case, lambda text: _SEAT.sub(lambda m: names.get(m[1], m[0]), text))
    result["hands"] = dict(sorted(result["hands"].items(), key=lambda pair: int(pair[0][1:])))
    return result


def cards_in(case: Case) -> int:
    lists = [*case.get("hands", {}).values(), *case.get("piles", {}).values()]
    lists += [*case.get("shuffles", ()), case.get("draw", ()), case.get("discard", ())]
    return sum(map(len, lists))


def shrunk(
    case: Case, holds: Callable[[Case], bool], trials: int, keep: Sequence[str] = ()
) -> Case:
    """The smallest case found for which `holds` is still true. The keys in `keep` stay whole."""
    small = _Shrinker(case, holds, trials, keep).shrunk()
    if cards_in(small) > _FEW_CARDS and "hands" in small:
        # Cards that only have to be off the piles can be left out of the game.
        other = _Shrinker({**case, "rest": "none"}, holds, trials, keep).shrunk()
        if 2 * cards_in(other) < cards_in(small):
            return other
    return small


class _Shrinker:
    def __init__(
        self, case: Case, holds: Callable[[Case], bool], trials: int, keep: Sequence[str]
    ) -> None:
        self.case, self.holds, self.trials, self.keep = case, holds, trials, keep

    def shrunk(self) -> Case:
        piles = ("discard", "draw", "piles", "shuffles", "rolls", "scores")
        extras = [key for key in piles if key in self.case and key not in self.keep]
        self._take({key: value for key, value in self.case.items() if key not in extras})
        if "hands" in self.case:
            self._take({**self.case, "hands": _bare_hands(self.case)})
        before = None
        while self.case != before and self.trials > 0:
            before = self.case
            for key in extras:
                self._take({name: value for name, value in self.case.items() if name != key})
            self._fewer(["given"])
            self._fewer(["deal", "before"])
            self._fewer_seats()
            for seat in self.case.get("hands", ()):
                # A hand of one card would bring the rules for calls and going out into it.
                self._fewer(["hands", seat], least=2)
            self._fewer(["steps"], least=1)
            for key in extras:
                self._fewer([key])
                inner = self.case.get(key, ()) if key in ("piles", "shuffles", "rolls") else ()
                for name in range(len(inner)) if isinstance(inner, list) else list(inner):
                    self._fewer([key, name])
        case = {key: value for key, value in self.case.items() if value or key == "steps"}
        if "deal" in case:
            case["deal"] = {key: value for key, value in case["deal"].items() if value}
        return case

    def _take(self, case: Case) -> bool:
        if case == self.case or self.trials <= 0:
            return False
        self.trials -= 1
        if is_better := self.holds(case):
            self.case = case
        return is_better

    def _fewer(self, path: list[Any], least: int = 0) -> None:
        """Takes ever shorter runs out of a list or a mapping, from its end."""
        whole: Any = self.case
        for key in path:
            whole = whole.get(key, {}) if isinstance(whole, dict) else whole[key]
        # The parts of one thing, such as `debt.seat` and `debt.amount`, go together.
        items = (
            [list(group) for _, group in groupby(whole.items(), _family)]
            if isinstance(whole, dict)
            else whole
        )
        size = len(items) - least
        while size > 0:
            end = len(items)
            while end > 0:
                rest = items[: max(end - size, 0)] + items[end:]
                value = {k: v for g in rest for k, v in g} if isinstance(whole, dict) else rest
                if len(rest) >= least and self._take(_with(self.case, path, value)):
                    items = rest
                end -= size
            size = min(size // 2, len(items) - least)

    def _fewer_seats(self) -> None:
        for seat in reversed(range(len(self.case.get("hands", ())))):
            name, players = seat_name(seat), len(self.case["hands"])
            case = {
                key: {k: v for k, v in value.items() if k.partition(".")[0] != name}
                if isinstance(value, dict)
                else value
                for key, value in self.case.items()
            }
            if players > 2 and not re.search(rf"\b{name}\b", str(case)):
                self._take(_renumbered(case, [other for other in range(players) if other != seat]))


def _bare_hands(case: Case) -> dict[str, list[str]]:
    """Two cards for each seat, and first those that it plays."""
    played = [tuple(step.split(" ", 2)[::2]) for step in case["steps"]]
    return {
        seat: sorted(cards, key=lambda card: (seat, card) not in played)[:2]
        for seat, cards in case["hands"].items()
    }


def _family(pair: tuple[str, Any]) -> str:
    head = pair[0].partition(".")[0]
    return pair[0] if _SEAT.fullmatch(head) else head


def _with(data: Any, path: Sequence[Any], value: Any) -> Any:
    if not path:
        return value
    copy = data.copy()
    copy[path[0]] = _with(data[path[0]], path[1:], value)
    return copy


def with_used_pins(case: Case, game: Game | None) -> Case:
    """Without the rolls and shuffles that never came in that game, for which a test would fail."""
    rolls, shuffles = dict(case.get("rolls", {})), case.get("shuffles", [])
    for name, _ in Referee(game).state[PINS] if game else ():
        if name == SHUFFLE:
            shuffles = shuffles[:-1]
        else:
            rolls[name] = rolls[name][:-1]
    pins = {"rolls": {name: each for name, each in rolls.items() if each}, "shuffles": shuffles}
    return {key: value for key, value in (case | pins).items() if value or key == "steps"}


def as_test(name: str, case: Case) -> Data:
    order = ("hands", "top", "color", "draw", "discard", "piles", "rest", "deal", "scores")
    keys = sorted(case, key=lambda key: order.index(key) if key in order else len(order))
    last = ("steps", "playout")
    keys = [*(key for key in keys if key not in last), *(key for key in last if key in case)]
    return {"name": name, **{key: case[key] for key in keys if case[key]}}
