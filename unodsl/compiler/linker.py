"""Joins each function, gate, verb and action with the rules attached to it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import combinations, product

from unodsl import limits
from unodsl.compiler.attachments import ROLES, Attachment, Attachments, stages_of
from unodsl.compiler.builtins.cards import EFFECTS
from unodsl.compiler.checker import Context
from unodsl.compiler.definitions import Definition
from unodsl.compiler.effort import Effort
from unodsl.compiler.fragments import checked
from unodsl.compiler.kernel import OPEN_ROUND
from unodsl.compiler.phrases import Phrases
from unodsl.compiler.queueing import run_queue_after
from unodsl.compiler.sentences.wordings import Wordings
from unodsl.compiler.statements import lower_effect
from unodsl.compiler.switching import while_on
from unodsl.compiler.symbols import NO_TYPE, Mention, Routine, Symbols, Use, Value, appended
from unodsl.compiler.trimming import put_off
from unodsl.diagnostics import Report, RulesError, Span, rules_error
from unodsl.names import identifier
from unodsl.program.code import (
    FALSE,
    NOTHING,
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
    Op,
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
from unodsl.program.model import (
    CARD,
    KIND,
    NUMBER,
    SEAT,
    TRUTH,
    Clock,
    Role,
    Rule,
    Site,
    Type,
    Variable,
)
from unodsl.program.walk import post_order, procedures_run
from unodsl.syntax.parser import parse_expression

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
        self,
        symbols: Symbols,
        phrases: Phrases,
        attachments: Attachments,
        report: Report,
        everything: bool,
    ) -> None:
        self.everything = everything
        self.symbols, self.phrases, self.report = symbols, phrases, report
        self.attachments, self.effort = attachments, Effort()
        self.functions: list[Function] = []
        self.procedures: dict[int, Procedure] = {}
        self.rules: list[Rule] = []
        self.mentions: list[Mention] = []
        self.uses: list[Use] | None = None
        self.clocks: dict[str, Clock | None] = {}
        self.own_calls: dict[int, list[int]] = {}
        self._linked: dict[Routine, tuple[int, Type] | None] = {}
        self._plain: dict[Routine, tuple[int, Type]] = {}
        self._linking: list[tuple[Routine, Span]] = []
        verbs = [n for n, r in symbols.routines.items() if r.is_verb and self._is_needed(r)]
        self._verb_ids = {name: 2 * index for index, name in enumerate([*verbs, EFFECTS])}

    @cached_property
    def wordings(self) -> Wordings:
        return Wordings(self.phrases.routines, self.symbols)

    def link(self, cards: dict[str, Definition], span: Span) -> None:
        for routine in filter(self._is_needed, self.symbols.routines.values()):
            with self.report.recovering():
                if routine.section != "verbs":
                    self.function(routine, routine.span)
            if routine.is_verb:
                self._link_verb(routine)
        actions = (r for r in self.symbols.routines.values() if r.section == "actions")
        self.clocks = {action.name: self._clock(action) for action in actions}
        self._link_effects(cards, span)
        if any(foreign.acts for foreign in self.symbols.foreigns):
            # A plugin's Python can run any verb by name.
            for name in (name for name, each in self.symbols.routines.items() if each.is_verb):
                self.procedure(name)
        while 2 * len(self._verb_ids) > len(self.procedures):
            waiting = [n for n, index in self._verb_ids.items() if index not in self.procedures]
            for name in waiting:
                self._link_verb(self.symbols.routines[name])
        self._put_off()
        if self.symbols.queued:
            with self.report.recovering():
                self._run_queue()

    def _run_queue(self) -> None:
        routines = self.symbols.routines

        def linked(name: str) -> tuple[int, int]:
            return self.procedure(name), self.gate_at_any_turn(routines[name], routines[name].span)

        ends = [name for name, routine in routines.items() if routine.section == "actions"]
        ends.append(OPEN_ROUND)
        run_queue_after(list(map(self.procedure, ends)), self.procedures, self.symbols, linked)

    def gate_at_any_turn(self, action: Routine, span: Span) -> int:
        """An action's gate without its first term, which for a move is whose turn it is."""
        index = self.function(action, span)[0]
        gate, is_move = self.functions[index], _kind(_definition(action)) == "move"
        if not is_move or not isinstance(gate.value, Op):
            return index
        return appended(self.functions, replace(gate, value=op("and", *gate.value.args[1:])))

    def _clock(self, action: Routine) -> Clock | None:
        entry = _definition(action)
        fields, is_clock = entry.fields, _kind(entry) == "clock"
        for key in ("takes", "out_of_turn") if is_clock else ("seconds", "lasts", "label"):
            if key in fields and "kind" not in fields.lost:
                message = f"`{key}` {'does not go' if is_clock else 'goes only'} with `kind: clock`"
                self.report.error("bad-value", message, fields.nodes[key].span)
        if not is_clock:
            return None
        if "seconds" not in fields and "seconds" not in fields.lost:
            self.report.error("missing-key", "a clock needs `seconds`", entry.span)
        seconds = self.expression(Context(entry, "seconds", action.parameters), NUMBER)
        function = self._added(action, Value(seconds, NUMBER))[0]
        return Clock(function, fields.text("lasts", "turn"), fields.prose("label"))

    def _is_needed(self, routine: Routine) -> bool:
        """What a bundled file has gained is otherwise linked only once some code uses it."""
        is_gained = routine.yields and routine.span.source.bundled and routine.section != "actions"
        if self.everything or not is_gained:
            return True
        is_changed = any(
            not n.span.source.bundled for n in _definition(routine).fields.nodes.values()
        )
        return is_changed or any((routine.name, role) in self.attachments for role in ROLES)

    def procedure(self, name: str, *, bare: bool = False) -> int:
        return self._verb_ids.setdefault(name, 2 * len(self._verb_ids)) + bare

    def function(self, routine: Routine, span: Span, *, bare: bool = False) -> tuple[int, Type]:
        """Links a function or gate when it is first needed, since its callers need its type.

        The `bare` one is for the rules that replace or adjust it.
        """
        if bare and routine in self._plain:
            return self._plain[routine]
        if any(routine is open_routine for open_routine, _ in self._linking):
            raise self._cycle(routine, span)
        if len(self._linking) >= limits.NESTING:
            message = f"calls are nested over the limit of {limits.NESTING} deep"
            raise rules_error("limit", message, span)
        if routine not in self._linked:
            self._linking.append((routine, span))
            self._linked[routine] = None
            with self.report.recovering():
                link = self._valued if routine.section == "functions" else self._gate
                self._linked[routine] = self._added(routine, link(routine))
            self._linking.pop()
        if (linked := self._linked[routine]) is None:
            raise RulesError([])
        return linked

    def _added(self, routine: Routine, value: Value) -> tuple[int, Type]:
        site, parameters = self._site(routine.name, routine.span), _locals(routine.parameters)
        function = Function(routine.name, parameters, value.expr, value.type.is_list, site)
        return appended(self.functions, function), value.type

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

    def expression(self, context: Context, type: Type, absent: Expr = FALSE) -> Expr:
        if context.key not in context.entry.fields:
            return absent
        return (
            checked(self, context, lambda c, code: c.expect(parse_expression(code), type)) or FALSE
        )

    def _effect(self, context: Context) -> Block:
        return (context.key in context.entry.fields and checked(self, context, lower_effect)) or ()

    def _context(self, attachment: Attachment, routine: Routine, names: Names, key: str) -> Context:
        is_plain = attachment.role == "instead" or (
            attachment.role == "adjust" and not routine.is_verb
        )
        return Context(attachment.rule, key, names, routine.name, routine if is_plain else None)

    def _rule(
        self, attachment: Attachment, routine: Routine, names: Names
    ) -> tuple[int, Expr, Block]:
        entry, role = attachment.rule, attachment.role
        under = partial(self._context, attachment, routine, names)
        test, body = self.expression(under("when"), TRUTH, TRUE), self._effect(under("do"))
        if "unless" in entry.fields:
            test = op("and", test, negate(self.expression(under("unless"), TRUTH)))
        if "otherwise" in entry.fields:
            site = self._site(entry.name, entry.span)
            test, body = TRUE, (If(test, body, self._effect(under("otherwise")), site),)
        test = while_on(self.symbols, entry.layer, test)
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
            kind = _kind(entry)
            if kind in ("move", "clock"):
                out_of_turn = self.expression(Context(entry, "out_of_turn", names), TRUTH)
                tests.append(op("or", op("eq", player, Load(variables["turn"])), out_of_turn))
            if kind != "judged":
                tests.append(negate(Load(variables["out"], player)))
        own = self.expression(Context(entry, "when", names), TRUTH, Const(int(is_action)))
        allowed = op("or", own, *self._verdicts(routine, "allow", names))
        tests.append(while_on(self.symbols, entry.layer, allowed) if is_action else allowed)
        tests += map(negate, self._verdicts(routine, "forbid", names))
        return Value(op("and", *tests), TRUTH)

    def _valued(self, routine: Routine) -> Value:
        entry, names = _definition(routine), routine.parameters
        if not (scalar := entry.fields.scalar("value")):
            entry.fields.doubt("value")
            raise rules_error("missing-key", "a function needs a `value`", entry.span)
        context = Context(entry, "value", names)
        if not (own := checked(self, context, lambda c, code: c.value(parse_expression(code)))):
            raise RulesError([])
        value, type = own
        if type.item == NO_TYPE:
            raise rules_error("wrong-type", "the type of this value cannot be told", scalar.span)
        if self._attached(routine, "instead") or self._attached(routine, "adjust"):
            self._plain[routine] = self._added(routine, own)
        for attachment, index, test, _ in reversed(self._replacements(routine)):
            other = self.expression(self._context(attachment, routine, names, "value"), type)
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
        rules = [(a, *self._rule(a, routine, names)[:2]) for a in attached]
        marked: set[int] = set()
        for key, name, neutral in _ADJUSTMENTS:
            for attachment, index, test in rules:
                if key in (entry := attachment.rule).fields:
                    operand = self.expression(
                        self._context(attachment, routine, names, key), NUMBER
                    )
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
        linked = [self._rule(a, routine, names) for a in self._running(routine, role)]
        return [If(test, (Fire(index, body),)) for index, test, body in linked]

    def _running(self, routine: Routine, role: Role) -> list[Attachment]:
        """A gained rule with a verb's name only sets that verb off, so it waits for a listener."""

        def is_idle(rule: Definition) -> bool:
            moment = self.symbols.scopes.of(rule.span.source).key(
                identifier(rule.written), ("verbs",)
            )
            return (
                rule.yields and bool(moment) and not self._is_needed(self.symbols.routines[moment])
            )

        return [a for a in self._attached(routine, role) if not is_idle(a.rule)]

    def _link_verb(self, routine: Routine) -> None:
        whole, bare = self.procedure(routine.name), self.procedure(routine.name, bare=True)
        site, parameters = (
            self._site(routine.name, _definition(routine).span),
            _locals(routine.parameters),
        )
        blocks: tuple[Block, Block] = (), ()
        with self.report.recovering():
            blocks = self._verb(routine, whole)
        for index, block in zip((whole, bare), blocks, strict=True):
            self.procedures[index] = Procedure(routine.name, parameters, block, site)

    def _verb(self, routine: Routine, whole: int) -> tuple[Block, Block]:
        entry, names = _definition(routine), routine.parameters
        body = self._effect(Context(entry, "do", names))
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
        steps += [Run(whole + 1, _locals(names)), *self._following(routine, "after", names)]
        if routine.section == "actions":
            steps.append(Run(self.procedure("after_action")))
        elif "when" in entry.fields:
            test = self.expression(Context(entry, "when", routine.parameters), TRUTH)
            otherwise = self._effect(Context(entry, "otherwise", routine.parameters))
            steps = [If(test, tuple(steps), otherwise)]
        return tuple(steps), body

    def _put_off(self) -> None:
        routines = self.symbols.routines.values()
        turn = Load(self.symbols.variable_ids["turn"])
        waiting = [
            r for r in routines if r.name in self._verb_ids and "waits_for" in _definition(r).fields
        ]
        for verb, action in product(waiting, (r for r in routines if r.section == "actions")):
            named = _definition(verb).fields.scalar("waits_for")
            assert named is not None
            stages, body = stages_of(action), self.procedures[self.procedure(action.name)].body
            if verb.signature.parameters:
                self.report.error("bad-value", "a verb with parameters cannot wait", named.span)
            elif (stage := identifier(named.text)) in stages and body:
                fired = [_stage_of(stmt, self.rules, stages) for stmt in body]
                later = [at for at, place in enumerate(fired) if place >= stages.index(stage)]
                start = later[0] if later else len(body) - 1
                run = Run(
                    self.procedure(verb.name),
                    tuple(
                        turn if value.type == SEAT else NOTHING
                        for value in verb.parameters.values()
                    ),
                )
                span = range(start, start + fired.count(stages.index(stage)))
                put_off(self.procedures, run, self.procedure(action.name), span, self.symbols)

    def _link_effects(self, cards: dict[str, Definition], span: Span) -> None:
        symbols = self.symbols
        names = {n: Value(symbols.local(t, n), t) for n, t in (("player", SEAT), ("card", CARD))}
        # The kind is kept, since an effect may turn the card over.
        kind, branches, active = symbols.local(KIND), [], []
        own_kind = symbols.attribute_of(names["card"].expr, "kind")
        for index, entry in enumerate(cards.values()):
            if "effect" in entry.fields:
                body, at = self._effect(Context(entry, "effect", names, "effect")), entry.span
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


def _stage_of(stmt: Stmt, rules: list[Rule], stages: list[str]) -> int:
    """The place of the stage whose rule a statement of an action runs, or -1."""
    fired = stmt.then[0] if isinstance(stmt, If) and stmt.then else None
    stage = rules[fired.rule].stage if isinstance(fired, Fire) else ""
    return stages.index(stage) if stage in stages else -1


def _kind(action: Definition) -> str:
    return action.fields.text("kind", "move")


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
