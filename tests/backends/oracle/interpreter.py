"""Runs linked code node by node, as `program/code.py` describes it.

It shares only the node classes and the limits with the product, so a bug in folding, inlining,
planning, a layout or a runtime helper shows as a difference. It also asserts what the compiler
promises of the code, such as that an index is never NONE. It cannot run a plugin's Python.
"""

from typing import NamedTuple

from unodsl import limits
from unodsl.program import code
from unodsl.program.code import NONE

# The plan decides what costs a step, so this only tells an endless action from an ordinary one.
_MOST_PASSES = 30_000


def split_mix(seed, index):
    mixed = (seed + (index + 1) * 0x9E3779B97F4A7C15) % 2**64
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> shift)) * factor % 2**64
    return mixed ^ (mixed >> 31)


class Generator:
    """One stream of a seed, as `program/rng.py` specifies it."""

    def __init__(self, seed, stream):
        self.state = split_mix(seed, stream)

    def below(self, bound):
        if bound <= 1:
            return 0
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return self.state // 2**32 * bound // 2**32

    def shuffled(self, items):
        items = list(items)
        for place in range(len(items) - 1, 0, -1):
            other = self.below(place + 1)
            items[place], items[other] = items[other], items[place]
        return items


class StandIns(NamedTuple):
    """What an expression gives in place of the value that a fault has denied it."""

    number: int
    index: int
    items: tuple


class Fault(NamedTuple):
    code: str
    site: int
    state: tuple


class RoundClosed(Exception):
    pass


class Endless(Exception):
    """The fault `steps` or `depth`, after which nothing can go on."""


class _LoopLeft(Exception):
    pass


class Interpreter:
    """One table. `answer(prompt, seats, options)` gives the place of the option that is chosen.

    A back end may skip an expression whose value makes no difference, and so miss its fault. So
    a fault is only noted in `faults`, and a stand-in takes the value's place. If two runs with
    different stand-ins then differ, the value was needed.
    """

    def __init__(self, program, players, seed, answer, stand_ins):
        self.program, self.kernel, self.players = program, program.kernel, players
        self.random, self.answer, self.stand_ins = Generator(seed, 0), answer, stand_ins
        self.faults, self.said = [], []
        self.values = [self._start(index) for index in range(len(program.variables))]
        self._begin()

    def _start(self, index):
        """A variable's values: one, or one for each seat or card."""
        variable, pieces = self.program.variables[index], self.program.pieces
        width = {"table": 1, "seat": self.players, "card": len(pieces)}[variable.per]
        if variable.type.is_list:
            return [tuple(card for card, p in enumerate(pieces) if p.home == index)] * width
        if index == self.kernel.face:
            return [piece.faces[0] for piece in pieces]
        return [0 if index in (self.kernel.turn, self.kernel.dealer) else variable.start] * width

    def clear_round(self):
        for index, variable in enumerate(self.program.variables):
            if variable.lasts != "match":
                self.values[index] = self._start(index)

    def state(self):
        return tuple(map(tuple, self.values))

    def face(self, card):
        if card == NONE:
            return NONE
        if self.kernel.face is None:
            return self.program.pieces[card].faces[0]
        return self.values[self.kernel.face][card]

    def holds(self, function, *args):
        self._begin()
        return self._call(function, args)

    def perform(self, procedure, *args):
        self._begin()
        self._run(procedure, args)

    def _begin(self):
        self._passes, self._depth, self._open_sites = 0, 0, []

    def _note(self, fault, site):
        self.faults.append(Fault(fault, site, self.state()))

    def _count_pass(self):
        self._passes += 1
        if self._passes > _MOST_PASSES:
            for site in self._open_sites:
                self._note("steps", site)
            raise Endless

    # Expressions

    def value(self, expr, names):
        match expr:
            case code.Op():
                return self._op(expr, names)
            case code.Local():
                assert not (expr.never_none and names[expr.id] == NONE)
                return names[expr.id]
            case code.Const():
                return expr.value
            case code.Load():
                index = 0 if expr.index is None else self.value(expr.index, names)
                if index != NONE:
                    return self.values[expr.variable][index]
                type = self.program.variables[expr.variable].type
                return () if type.is_list else type.blank
            case code.Lookup():
                index = self.value(expr.index, names)
                assert NONE <= index < len(expr.table) - 1
                return expr.table[index]
            case code.Call():
                return self._call(expr.function, self._values(expr.args, names))
            case code.Mark():
                return self.value(expr.value, names)
            case code.Each():
                return self._each(expr, names)
        raise NotImplementedError(expr)

    def _values(self, exprs, names):
        return [self.value(expr, names) for expr in exprs]

    def _call(self, index, args):
        function = self.program.functions[index]
        return self.value(function.value, _bound(function.parameters, args))

    def _each(self, each, names):
        items = self.value(each.source, names)
        results = (self.value(each.body, {**names, each.item.id: item}) for item in items)
        match each.name:
            case "filter":
                return tuple(item for item, kept in zip(items, results, strict=True) if kept)
            case "map":
                return tuple(results)
            case "flat":
                return self._short([item for part in results for item in part], each.site)
            case "any":
                return int(any(results))
            case "best":
                ratings = list(results)
                return items[ratings.index(max(ratings))] if items else NONE
        raise NotImplementedError(each.name)

    def _op(self, op, names):
        match op.name:
            case "and":
                return int(all(self.value(term, names) for term in op.args))
            case "or":
                return int(any(self.value(term, names) for term in op.args))
            case "if":
                test, then, otherwise = op.args
                return self.value(then if self.value(test, names) else otherwise, names)
        return self._operate(op.name, self._values(op.args, names), op.site)

    def _operate(self, name, args, site):
        match name, *args:
            case "not", truth:
                return int(not truth)
            case "eq", a, b:
                return int(a == b)
            case "face", card:
                return self.face(card)
            case "lt", a, b:
                return int(a < b)
            case "le", a, b:
                return int(a <= b)
            case "add", a, b:
                return self._number(a + b, site)
            case "sub", a, b:
                return self._number(a - b, site)
            case "mul", a, b:
                return self._number(a * b, site)
            case "div" | "mod", _, 0:
                self._note("division", site)
                return self.stand_ins.number
            case "div", a, b:
                return a // b
            case "mod", a, b:
                return a % b
            case "min", a, b:
                return min(a, b)
            case "max", a, b:
                return max(a, b)
            case "need", code.NONE:
                self._note("none", site)
                return self.stand_ins.index
            case "need", index:
                return index
            case ("seat_count",):
                return self.players
            case ("seats",):
                return tuple(range(self.players))
            case "neighbor", seat, clockwise:
                out = self.values[self.kernel.out]
                return next((s for s in self._ring(seat, clockwise) if not out[s]), seat)
            case "ring", seat, clockwise:
                return self._ring(seat, clockwise)
            case "list", *items:
                return tuple(items)
            case "only", item:
                return () if item == NONE else (item,)
            case "range", low, high:
                return self._short(range(low, high + 1), site)
            case "concat", first, second:
                return self._short(first + second, site)
            case "tail", items, count:
                return tuple(item for i, item in enumerate(items) if len(items) - i <= count)
            case "distinct", items:
                return tuple(sorted(set(items)))
            case "stored", items:
                return items
            case "length", items:
                return len(items)
            case "at", items, place, fallback:
                return dict(enumerate(items)).get(place, fallback)
            case "last", items, fallback:
                return (fallback, *items)[-1]
            case "contains", items, item:
                return int(item in items)
            case "sum", items:
                return self._number(sum(items), site)
            case "least", items:
                return min(items or [0])
            case "most", items:
                return max(items or [0])
        raise NotImplementedError(f"{name} is not in linked code, only in a plan")

    def _number(self, number, site):
        if abs(number) <= limits.NUMBER:
            return number
        self._note("overflow", site)
        return self.stand_ins.number

    def _short(self, items, site):
        if len(items) <= limits.LIST_ITEMS:
            return tuple(items)
        self._note("long-list", site)
        return self.stand_ins.items

    def _ring(self, seat, clockwise):
        assert seat != NONE
        way = 1 if clockwise else -1
        order = self.values[self.kernel.order][0] or range(self.players)
        places = (order.index(seat) + way * far for far in range(1, self.players + 1))
        return tuple(order[place % self.players] for place in places)

    # Statements

    def _run(self, index, args):
        procedure = self.program.procedures[index]
        self._depth += procedure.recursive
        if self._depth > limits.RULE_DEPTH:
            self._note("depth", procedure.site)
            raise Endless
        self._open_sites.append(procedure.site)
        self._block(procedure.body, _bound(procedure.parameters, args))
        self._open_sites.pop()
        self._depth -= procedure.recursive

    def _block(self, block, names):
        for statement in block:
            self._statement(statement, names)

    def _statement(self, stmt, names):
        match stmt:
            case code.If():
                self._block(stmt.then if self.value(stmt.test, names) else stmt.otherwise, names)
            case code.Run():
                self._run(stmt.procedure, self._values(stmt.args, names))
            case code.Assign():
                names[stmt.target.id] = self.value(stmt.value, names)
            case code.Store():
                self._store(stmt, names)
            case code.Fire():
                self._block(stmt.body, names)
            case code.For():
                items = self.value(stmt.source, names)
                self._loop(stmt, names, ({stmt.item.id: item} for item in items))
            case code.Loop():
                count = limits.NUMBER if stmt.count is None else self.value(stmt.count, names)
                self._loop(stmt, names, ({} for _ in range(count)))
            case code.Break():
                raise _LoopLeft
            case code.Do():
                self._do(stmt, names)
            case code.Ask():
                names[stmt.target.id] = self._ask(stmt, names)
            case code.Roll():
                names[stmt.target.id] = self._roll(stmt, names)
            case code.Say():
                self._say(stmt, names)
            case _:
                raise NotImplementedError(stmt)

    def _store(self, store, names):
        values = self.values[store.variable]
        places = range(len(values)) if store.index is None else [self.value(store.index, names)]
        value = self.value(store.value, names)
        for place in places:
            assert place != NONE
            values[place] = value

    def _loop(self, loop, names, passes):
        self._open_sites.append(loop.site)
        try:
            for bound in passes:
                names.update(bound)
                self._count_pass()
                self._block(loop.body, names)
        except _LoopLeft:
            pass
        self._open_sites.pop()

    def _do(self, do, names):
        def zone(load):
            index = 0 if load.index is None else self.value(load.index, names)
            assert index != NONE
            return _Zone(self.values[load.variable], index)

        match do.name, *do.args:
            case "move" | "tuck", cards, source, destination:
                cards, source, destination = (
                    self.value(cards, names),
                    zone(source),
                    zone(destination),
                )
                for card in cards:
                    source.hand_over(card, destination, under=do.name == "tuck")
            case "deal", count, source, destination:
                count, source, destination = (
                    self.value(count, names),
                    zone(source),
                    zone(destination),
                )
                for _ in range(min(count, len(source.cards))):
                    source.hand_over(source.cards[-1], destination, under=False)
            case "swap", one, other:
                one, other = zone(one), zone(other)
                one.cards, other.cards = other.cards, one.cards
            case "shuffle", load:
                mixed = zone(load)
                mixed.cards = self.random.shuffled(mixed.cards)
            case "invert", load:
                turned = zone(load)
                turned.cards = reversed(turned.cards)
            case ("close",):
                raise RoundClosed
            case _:
                raise NotImplementedError(do.name)

    def _ask(self, ask, names):
        prompt = self.program.prompts[ask.prompt]
        asked, offered, *_ = self._values((ask.asked, ask.options, *ask.args), names)
        seats = [seat for seat in dict.fromkeys(asked) if seat != NONE]
        by_look = {}
        for option in offered:
            if option != NONE or prompt.type.blank != NONE:
                by_look.setdefault(
                    self.face(option) if prompt.type.name == "card" else option, option
                )
        options = [*by_look.values(), *[NONE] * prompt.optional]
        if not seats or not options:
            return prompt.type.blank
        return options[self.answer(prompt, seats, options) if len(options) > 1 else 0]

    def _roll(self, roll, names):
        chance, options = self.program.chances[roll.chance], self.value(roll.options, names)
        if chance.weights:
            options = [o for o, n in zip(options, chance.weights, strict=True) for _ in range(n)]
        return options[self.random.below(len(options))] if options else chance.type.blank

    def _say(self, say, names):
        """Notes the message, the seats that hear it, and each slot as a list; cards as faces."""
        everyone, slots = range(self.players), []
        audience = everyone if say.audience is None else self.value(say.audience, names)
        for (_, type), arg in zip(self.program.messages[say.message].slots, say.args, strict=True):
            value = self.value(arg, names)
            items = value if type.is_list else (value,)
            slots.append(tuple(map(self.face, items)) if type.name == "card" else items)
        self.said.append((say.message, [seat for seat in everyone if seat in audience], slots))


class _Zone:
    def __init__(self, values, index):
        self._values, self._index = values, index

    @property
    def cards(self):
        return self._values[self._index]

    @cards.setter
    def cards(self, cards):
        self._values[self._index] = tuple(cards)

    def hand_over(self, card, other, under):
        if card in self.cards:
            self.cards = [kept for kept in self.cards if kept != card]
            other.cards = (card, *other.cards) if under else (*other.cards, card)


def _bound(parameters, args):
    return {local.id: arg for local, arg in zip(parameters, args, strict=True)}
