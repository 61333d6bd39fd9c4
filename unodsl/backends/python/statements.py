"""Statements as lines of Python."""

from unodsl import limits
from unodsl.backends.python.expressions import Module, indented, name
from unodsl.backends.python.layout import DEPTH, EVERYONE, HOST, LOG, SEAT_COUNT, STEPS
from unodsl.program.code import (
    Ask,
    Assign,
    Block,
    Break,
    Const,
    Do,
    Expr,
    Fire,
    For,
    Function,
    If,
    Load,
    Local,
    Loop,
    Op,
    Procedure,
    Roll,
    Run,
    Say,
    Stmt,
    Store,
    negate,
)
from unodsl.program.fold import fold, is_never_none
from unodsl.program.model import CARD, SEAT, Type
from unodsl.program.plan.choices import plain_chooser


def write_function(module: Module, index: int, function: Function) -> None:
    body = [f"return {module.expr(function.value)}"]
    if function.lenient:
        body = ["try:", *indented(body), "except Fault:", *indented(["return 0"])]
    module.define(f"f{index}", map(name, function.parameters), body)


def write_procedure(module: Module, index: int, procedure: Procedure) -> None:
    body = block(module, procedure.body)
    if procedure.recursive:
        check = f"if s[{DEPTH}] > {limits.RULE_DEPTH}: fail('depth', {procedure.site})"
        body = [f"s[{DEPTH}] += 1", check, *body, f"s[{DEPTH}] -= 1"]
    module.define(f"p{index}", map(name, procedure.parameters), body)


def block(module: Module, statements: Block) -> list[str]:
    return [line for stmt in statements for line in _statement(module, stmt)]


def _statement(module: Module, stmt: Stmt) -> list[str]:
    expr = module.expr
    match stmt:
        case Assign(target, value):
            return [f"{name(target)} = {expr(value)}"]
        case Store(variable, card, Const(0)) if card and _conceals(module, variable):
            return [f"s[{HOST}].conceal(s, {expr(card)})", *_store(module, stmt)]
        case Store():
            return _store(module, stmt)
        case If():
            return _if(module, stmt)
        case For(item, source, body):
            return [f"for {name(item)} in {module.items(source)}:", *indented(block(module, body))]
        case Loop(None, (If(test, (Break(),), ()), *rest)):
            return [f"while {expr(fold(negate(test)))}:", *indented(block(module, tuple(rest)))]
        case Loop(count, body):
            passes = "(0,)" if count == Const(1) else count and f"range({expr(count)})"
            return [
                f"for _ in {passes}:" if passes else "while True:",
                *indented(block(module, body)),
            ]
        case Break():
            return ["break"]
        case Run(procedure, args):
            return [f"p{procedure}(s, {module.arguments(args)})"]
        case Do():
            return _do(module, stmt)
        case Ask(target, prompt, asked, options, args):
            offered, seat = expr(options), plain_chooser(stmt, module.program)
            if seat and is_never_none(seat) and module.plan.mode != "traced":
                return [f"{name(target)} = s[{HOST}].choose(s, {prompt}, {expr(seat)}, {offered})"]
            if module.plan.mode == "traced" and module.program.prompts[prompt].type == CARD:
                offered = f"s[{HOST}].offering({_itself(module, stmt)}, {offered})"
            given = f"{expr(asked)}, {offered}, ({module.arguments(args)})"
            return [f"{name(target)} = s[{HOST}].ask(s, {prompt}, {given})"]
        case Roll(target, chance, options):
            return [f"{name(target)} = s[{HOST}].roll(s, {chance}, {expr(options)})"]
        case Say():
            return _say(module, stmt)
        case Fire(rule, body):
            return [f"s[{HOST}].fire(s, {rule})", *block(module, body), f"s[{HOST}].leave()"]


def _conceals(module: Module, variable: int) -> bool:
    return module.plan.mode == "traced" and variable == module.program.kernel.seen


def _itself(module: Module, stmt: Stmt) -> str:
    """A name for the statement, by which a traced build tells its host what it is doing."""
    module.tables[table := module.fresh("S")] = stmt
    return table


def _if(module: Module, stmt: If) -> list[str]:
    lines = [f"if {module.expr(stmt.test)}:", *indented(block(module, stmt.then))]
    while len(stmt.otherwise) == 1 and isinstance(stmt.otherwise[0], If):
        stmt = stmt.otherwise[0]
        lines += [f"elif {module.expr(stmt.test)}:", *indented(block(module, stmt.then))]
    return lines + (["else:", *indented(block(module, stmt.otherwise))] if stmt.otherwise else [])


def _store(module: Module, stmt: Store) -> list[str]:
    variable, slot = module.program.variables[stmt.variable], module.layout.slot(stmt.variable)
    match stmt.value:
        case Op("max", (Load(same, None), Op("length") as size)) if same == stmt.variable:
            return [f"if (i := {module.expr(size)}) > s[{slot}]: s[{slot}] = i"]
    value = module.expr(stmt.value)
    if variable.per == "table":
        return [f"s[{slot}] = {value}"]
    if stmt.index is None:
        if variable.is_seat_flag:
            return [f"s[{slot}] = -{value}"]
        width = f"s[{SEAT_COUNT}]" if variable.per == "seat" else len(module.program.pieces)
        return [f"s[{slot} : {slot} + {width}] = [{value}] * {width}"]
    index = module.expr(stmt.index)
    lines = [] if index.isidentifier() else [f"i = {index}"]
    index = "i" if lines else index
    if variable.is_seat_flag:
        on, off = f"s[{slot}] |= 1 << {index}", f"s[{slot}] &= ~(1 << {index})"
        if isinstance(stmt.value, Const):
            return [*lines, on if stmt.value.value else off]
        return [*lines, f"if {value}: {on}", f"elif s[{slot}]: {off}"]
    return [*lines, f"s[{slot} + {index}] = {value}"]


def _do(module: Module, stmt: Do) -> list[str]:
    def slot(place: Expr) -> str:
        assert isinstance(place, Load)
        return module.slot(place)

    if module.plan.mode == "traced" and stmt.name not in ("spend", "close"):
        takes_more = stmt.name in ("move", "tuck", "deal")
        what = module.expr(stmt.args[0]) if takes_more else "None"
        places = stmt.args[takes_more:]
        given = f"{_itself(module, stmt)}, {what}, {slot(places[0])}, {slot(places[-1])}"
        return [f"s[{HOST}].rearrange(s, {given})"]
    match stmt.name, stmt.args:
        case "move", (Op("only", (card,)), source, destination):
            without = "z.replace(c, b'')"
            if module.layout.pack is tuple:
                without = (
                    "z[: (i := z.index(c[0]))] + z[i + 1 :] if len(c) == 1 and c[0] in z else z"
                )
            return [
                f"c = {module.singles()}[{module.expr(card)}]; a = {slot(source)}; z = s[a]",
                f"if (rest := {without}) != z: s[a] = rest; s[{slot(destination)}] += c",
            ]
        case "move" | "tuck", (cards, source, destination):
            zones = f"{slot(source)}, {slot(destination)}"
            return [f"transfer(s, {module.expr(cards)}, {zones}, {stmt.name == 'tuck'})"]
        case "deal", (Const(1), source, destination):
            a = slot(source)
            return [f"z = s[{a}]; s[{a}] = z[:-1]; s[{slot(destination)}] += z[-1:]"]
        case "deal", (amount, source, destination):
            return [f"deal(s, {module.expr(amount)}, {slot(source)}, {slot(destination)})"]
        case "swap", (one, other):
            return [f"a = {slot(one)}; i = {slot(other)}; s[a], s[i] = s[i], s[a]"]
        case "shuffle", (zone,):
            return [f"shuffle(s, {slot(zone)})"]
        case "invert", (zone,):
            return [f"a = {slot(zone)}; s[a] = s[a][::-1]"]
        case "spend", (steps,):
            return [
                f"s[{STEPS}] -= {module.expr(steps)}",
                f"if s[{STEPS}] < 0: fail('steps', {stmt.site})",
            ]
    assert stmt.name == "close"
    return ["raise Closed"]


def _say(module: Module, stmt: Say) -> list[str]:
    """Builds the event field by field, since calling its constructor would double the cost."""
    message = module.program.messages[stmt.message]
    audience = (
        "None"
        if stmt.audience is None or stmt.audience == Op("seats")
        else f"listeners(s, {module.expr(stmt.audience)})"
    )
    shown = message.kind == "show"
    if shown and module.plan.mode == "traced":
        given = f"{_itself(module, stmt)}, ({module.arguments(stmt.args)}), {audience}"
        return [f"s[{HOST}].show(s, {given})"]
    if (made := _made_once(module, stmt)) and audience == "None":
        return made
    values = "".join(
        f"{_sighted(module, arg, type, shown) if type.item == CARD else module.expr(arg)}, "
        for (_, type), arg in zip(message.slots, stmt.args, strict=True)
    )
    return [
        f"e = new(Event); e._wording = wordings[{stmt.message}]; e._values = ({values})",
        f"e._audience = {audience}; s[{LOG}].append(e)",
    ]


def _made_once(module: Module, stmt: Say) -> list[str] | None:
    """Events are immutable, so one that names a seat and the top discard is kept in a table."""
    program, layout = module.program, module.layout
    types = [type for _, type in program.messages[stmt.message].slots]
    is_public = program.variables[program.kernel.discard].seen_by in ("everyone", "top")
    if types != [SEAT, CARD] or not is_public or module.face_slot is not None:
        return None
    if not all(isinstance(arg, Local) and arg.never_none for arg in stmt.args):
        return None
    (seat, card), table = map(module.expr, stmt.args), module.fresh("E")
    module.tables[table] = [[None] * len(program.pieces) for _ in range(program.max_players)]
    kept = f"{table}[{seat}][{card}]"
    made = f"Event(wordings[{stmt.message}], ({seat}, sight(s, {card}, {{}})), None)"
    return [
        f"if (z := s[{layout.discard}]) and z[-1] == {card}:",
        f" if (e := {kept}) is None: e = {kept} = {made.format(True)}",
        f"else: e = {made.format(program.messages[stmt.message].kind == 'show')}",
        f"s[{LOG}].append(e)",
    ]


def _sighted(module: Module, cards: Expr, type: Type, shown: bool) -> str:
    """The cards of a message with who sees each, which is fixed now, before they move again."""
    value, program = (module.items if type.is_list else module.expr)(cards), module.program
    if not type.is_list:
        pile = f"s[{module.layout.discard}]"
        if shown or program.variables[program.kernel.discard].seen_by not in ("everyone", "top"):
            return f"sight(s, {value}, {shown})"
        on_top = f"({module.face_of('c')}, {EVERYONE})"
        if module.face_slot is None:
            on_top = f"{module.table(tuple((face, EVERYONE) for face in module.first_faces))}[c]"
        return (
            f"({on_top} if (c := {value}) >= 0 and (z := {pile}) and z[-1] == c else sight(s, c))"
        )
    zone = cards.args[0] if isinstance(cards, Op) and cards.name == "tail" else cards
    if module.face_slot is None and shown:
        return f"[{value}, {EVERYONE}]"
    if isinstance(zone, Load) and isinstance(zone.index, Local) and zone.index.never_none:
        plain = module.face_slot is None and program.kernel.seen in module.plan.constants
        if plain and program.variables[zone.variable].seen_by == "owner":
            return f"[{value}, 1 << {name(zone.index)}]"
    return f"sights(s, {value}, {shown})"
