"""Joins each function, gate, verb and action with the rules attached to it."""

from collections.abc import Callable
from functools import cache
from itertools import combinations

from unodsl import limits
from unodsl.compiler.attachments import Attachment, Attachments
from unodsl.compiler.builtins.cards import EFFECTS
from unodsl.compiler.checker import Checker
from unodsl.compiler.definitions import Definition
from unodsl.compiler.members import card_attribute
from unodsl.compiler.phrases import Phrases
from unodsl.compiler.statements import lower_effect
from unodsl.compiler.symbols import NO_TYPE, Routine, Symbols, Value, appended
from unodsl.diagnostics import Report, RulesError, Span, rules_error
from unodsl.program.code import (
    FALSE,
    TRUE,
    Assign,
    Block,
    Const,
    Expr,
    Fire,
    Function,
    If,
    Load,
    Local,
    Mark,
    OpName,
    Procedure,
    Run,
    Stmt,
    Store,
    constants,
    negate,
    op,
)
from unodsl.program.logic import can_hold
from unodsl.program.model import CARD, KIND, NUMBER, SEAT, TRUTH, Role, Rule, Site, Type, Variable
from unodsl.program.walk import post_order, procedures_run
from unodsl.syntax.parser import parse_effect, parse_expression

# Each key of an adjustment, in order, with its operation and the operand that changes nothing.
_ADJUSTMENTS: tuple[tuple[str, OpName, int], ...] = (
    ("add", "add", 0),
    ("multiply", "mul", 1),
    ("divide", "div", 1),
    ("at_least", "max", -limits.NUMBER),
    ("at_most", "min", limits.NUMBER),
)

Names = dict[str, Value]


class Linker:
    """A verb becomes two procedures: the whole, and the bare one that `instead` replaces."""

    def __init__(
        self, symbols: Symbols, phrases: Phrases, attachments: Attachments, report: Report
    ) -> None:
        self.symbols, self.phrases, self.report = symbols, phrases, report
        self.attachments = attachments
        self.functions: list[Function] = []
        self.procedures: dict[int, Procedure] = {}
        self.rules: list[Rule] = []
        self.own_calls: dict[int, list[int]] = {}
        self._linked: dict[Routine, tuple[int, Type] | None] = {}
        self._linking: list[tuple[Routine, Span]] = []
        verbs = [name for name, routine in symbols.routines.items() if routine.is_verb]
        self._verb_ids = {name: 2 * index for index, name in enumerate([*verbs, EFFECTS])}

    def procedure(self, name: str, *, bare: bool = False) -> int:
        return self._verb_ids[name] + bare

    def function(self, routine: Routine, span: Span) -> tuple[int, Type]:
        """Links a function or gate when it is first needed, since its callers need its type."""
        if any(routine is open_routine for open_routine, _ in self._linking):
            raise self._cycle(routine, span)
        if len(self._linking) >= limits.NESTING:
            raise rules_error(
                "limit", f"calls are nested over the limit of {limits.NESTING} deep", span
            )
        if routine not in self._linked:
            self._linking.append((routine, span))
            self._linked[routine] = None
            with self.report.recovering():
                link = self._valued if routine.section == "functions" else self._gate
                value, type = link(routine)
                site = self._site(routine.name, routine.span)
                function = Function(
                    routine.name, _locals(routine.parameters), value, type.is_list, site
                )
                self._linked[routine] = appended(self.functions, function), type
            self._linking.pop()
        if (linked := self._linked[routine]) is None:
            raise RulesError([])
        return linked

    def _cycle(self, routine: Routine, span: Span) -> RulesError:
        start = next(i for i, (other, _) in enumerate(self._linking) if other is routine)
        circle = " asks ".join(
            f"`{other.name}`" for other, _ in [*self._linking[start:], (routine, 0)]
        )
        places = sorted(
            [span, *(at for _, at in self._linking[start + 1 :])], key=lambda at: at.source.bundled
        )
        others = [(place, "it goes on here") for place in places[1:]]
        return rules_error(
            "cycle", f"this question depends on itself: {circle}", places[0], "", *others
        )

    def _site(self, owner: str, span: Span) -> int:
        return appended(self.symbols.sites, Site(owner, span))

    def _attached(self, routine: Routine, role: Role) -> list[Attachment]:
        return self.attachments.get((routine.name, role), [])

    def _expression(
        self, entry: Definition, key: str, names: Names, type: Type, absent: Expr
    ) -> Expr:
        if scalar := entry.fields.scalar(key):
            with self.report.recovering():
                return Checker(self, entry.name, names).expect(parse_expression(scalar), type)
            return FALSE
        return absent

    def _effect(
        self, entry: Definition, key: str, names: Names, replacing: Routine | None = None
    ) -> Block:
        if scalar := entry.fields.scalar(key):
            with self.report.recovering():
                checker = Checker(self, entry.name, names)
                checker.replacing = replacing
                return lower_effect(checker, parse_effect(scalar))
        return ()

    def _rule(
        self, attachment: Attachment, routine: Routine, names: Names
    ) -> tuple[int, Expr, Block]:
        entry, role = attachment.rule, attachment.role
        test = self._expression(entry, "when", names, TRUTH, TRUE)
        body = self._effect(entry, "do", names, routine if role == "instead" else None)
        rule = Rule(
            name=entry.name,
            role=role,
            target=routine.name,
            about=entry.about,
            span=entry.span,
            origin=entry.layer.name,
            in_base=entry.layer.rank == 1,
            stage=attachment.stage,
            parameters=tuple((n, v.expr) for n, v in names.items() if isinstance(v.expr, Local)),
            test=test,
            body=body,
            runs_after=attachment.follows,
        )
        return appended(self.rules, rule), test, body

    def _verdicts(self, routine: Routine, role: Role, names: Names) -> list[Expr]:
        return [Mark(*self._rule(a, routine, names)[:2]) for a in self._attached(routine, role)]

    def _gate(self, routine: Routine) -> Value:
        entry, names = _definition(routine), routine.parameters
        is_action = routine.section == "actions"
        tests: list[Expr] = []
        if is_action:
            player, variables = names["player"].expr, self.symbols.variable_ids
            kind = entry.fields.text("kind", "move")
            if kind == "move":
                out_of_turn = self._expression(entry, "out_of_turn", names, TRUTH, FALSE)
                tests.append(op("or", op("eq", player, Load(variables["turn"])), out_of_turn))
            if kind != "judged":
                tests.append(negate(Load(variables["out"], player)))
        own = self._expression(entry, "when", names, TRUTH, Const(int(is_action)))
        tests.append(op("or", own, *self._verdicts(routine, "allow", names)))
        tests += map(negate, self._verdicts(routine, "forbid", names))
        return Value(op("and", *tests), TRUTH)

    def _valued(self, routine: Routine) -> Value:
        entry, names = _definition(routine), routine.parameters
        if not (scalar := entry.fields.scalar("value")):
            entry.fields.doubt("value")
            raise rules_error("missing-key", "a function needs a `value`", entry.span)
        value, type = Checker(self, entry.name, names).value(parse_expression(scalar))
        if type.item == NO_TYPE:
            raise rules_error("wrong-type", "the type of this value cannot be told", scalar.span)
        for attachment, index, test, _ in reversed(self._replacements(routine)):
            other = self._expression(attachment.rule, "value", names, type, FALSE)
            value = op("if", Mark(index, test), other, value)
        if adjustments := self._attached(routine, "adjust"):
            if type != NUMBER:
                message = f"`{routine.name}` is {type}, and only a number can be adjusted"
                raise rules_error("bad-rule", message, adjustments[0].rule.span)
            value = self._adjusted(routine, {"amount": Value(value, NUMBER), **names}, value)
        return Value(value, type)

    def _adjusted(self, routine: Routine, names: Names, amount: Expr) -> Expr:
        """Every condition sees the amount as it was, so their order cannot matter."""
        attached = self._attached(routine, "adjust")
        if len(attached) > limits.NESTING:
            message = f"the limit is {limits.NESTING} adjustments of one number"
            raise rules_error("limit", message, attached[-1].rule.span)
        rules = [(a.rule, *self._rule(a, routine, names)[:2]) for a in attached]
        marked: set[int] = set()
        for key, name, neutral in _ADJUSTMENTS:
            for entry, index, test in rules:
                if key in entry.fields:
                    operand = self._expression(entry, key, names, NUMBER, FALSE)
                    applies = test if index in marked else Mark(index, test)
                    marked.add(index)
                    site = self._site(entry.name, entry.fields.nodes[key].span)
                    amount = op(name, amount, op("if", applies, operand, Const(neutral)), site=site)
        return amount

    def _replacements(self, routine: Routine) -> list[tuple[Attachment, int, Expr, Block]]:
        attached = self._attached(routine, "instead")
        if len(attached) > limits.NESTING:
            message = f"the limit is {limits.NESTING} `instead` rules on one thing"
            raise rules_error("limit", message, attached[-1].rule.span)
        found = [(a, *self._rule(a, routine, routine.parameters)) for a in attached]
        ids = {a.rule.name: index for index, a in enumerate(attached)}
        beaten: Callable[[int], list[int]] = cache(
            lambda i: post_order([i], lambda j: [ids[n] for n in attached[j].follows if n in ids])
        )
        faces = len(self.symbols.deck.faces)
        for (i, first), (j, second) in combinations(enumerate(found), 2):
            if j not in beaten(i) and can_hold(
                op("and", first[2], second[2]), self.functions, faces
            ):
                self.report.add(*_rivals(routine, first[0].rule, second[0].rule).diagnostics)
        return found

    def _following(self, routine: Routine, role: Role, names: Names) -> list[Stmt]:
        linked = [self._rule(a, routine, names) for a in self._attached(routine, role)]
        return [If(test, (Fire(index, body),)) for index, test, body in linked]

    def link_verb(self, routine: Routine) -> None:
        entry, names = _definition(routine), routine.parameters
        whole, bare = self.procedure(routine.name), self.procedure(routine.name, bare=True)
        body = self._effect(entry, "do", names)
        self.own_calls[whole] = procedures_run(body)
        for attachment, index, test, block in reversed(self._replacements(routine)):
            # The flag keeps a rule from replacing what it does itself, however indirectly.
            flag = Variable(f"<{attachment.rule.name} on {routine.name}>", TRUTH)
            busy = self.symbols.add_variable(flag)
            work = (Store(busy, None, TRUE), Fire(index, block), Store(busy, None, FALSE))
            body = (If(op("and", negate(Load(busy)), test), work, body),)
        steps = self._following(routine, "before", names)
        if self._attached(routine, "adjust"):
            amount = self.symbols.local(NUMBER)
            steps.append(Assign(amount, self._adjusted(routine, names, names["amount"].expr)))
            names = {**names, "amount": Value(amount, NUMBER)}
        steps += [Run(bare, _locals(names)), *self._following(routine, "after", names)]
        if routine.section == "actions":
            steps.append(Run(self.procedure("after_action")))
        site, parameters = self._site(routine.name, entry.span), _locals(routine.parameters)
        self.procedures[whole] = Procedure(routine.name, parameters, tuple(steps), site)
        self.procedures[bare] = Procedure(routine.name, parameters, body, site)

    def link_effects(self, cards: dict[str, Definition], span: Span) -> None:
        symbols = self.symbols
        names = {n: Value(symbols.local(t, n), t) for n, t in (("player", SEAT), ("card", CARD))}
        # The kind is kept, since an effect may turn the card over.
        kind, branches, active = symbols.local(KIND), [], []
        own_kind = card_attribute(Checker(self, "", names), names["card"].expr, "kind")
        for index, entry in enumerate(cards.values()):
            if "effect" in entry.fields:
                body, at = self._effect(entry, "effect", names), entry.span
                test = op("eq", own_kind, Const(index))
                parameters = tuple(zip(names, _locals(names), strict=True))
                rule = Rule(
                    entry.name, "effect", entry.name, entry.about, at, entry.layer.name,
                    in_base=False, parameters=parameters, test=test, body=body,
                )  # fmt: skip
                fire = Fire(appended(self.rules, rule), body)
                branches.append(If(op("eq", kind, Const(index)), (fire,)))
                active.append(index)
        has_effect = op("contains", constants(active), own_kind)
        block = (If(has_effect, (Assign(kind, own_kind), *branches)),)
        site = self._site("effect", span)
        for bare in (False, True):
            procedure = Procedure("effect", _locals(names), () if bare else block, site)
            self.procedures[self.procedure(EFFECTS, bare=bare)] = procedure


def _definition(routine: Routine) -> Definition:
    assert routine.definition is not None
    return routine.definition


def _locals(names: Names) -> tuple[Local, ...]:
    return tuple(value.expr for value in names.values() if isinstance(value.expr, Local))


def _rivals(routine: Routine, *rules: Definition) -> RulesError:
    other, own = sorted(rules, key=lambda rule: not rule.span.source.bundled)
    settle = f"rules: {{{own.name}: {{change: true, wins_over: {other.name}}}}}"
    return rules_error(
        "conflict",
        f"`{own.name}` and `{other.name}` both replace `{routine.name}`",
        own.span,
        f"say which wins, in your own file: `{settle}`",
        (other.span, f"`{other.name}` is here"),
    )
