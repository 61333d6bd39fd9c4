"""The one C file of a `VectorEnv`: the rules, their observation, and the loop of `games.h`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple
from pathlib import Path

from unodsl.backends.c import source as rules
from unodsl.backends.c.layout import Layout
from unodsl.backends.c.statements import braced
from unodsl.program.code import NONE, Ask, Block, If, Lookup, Run, op
from unodsl.program.fold import terms_of
from unodsl.program.model import ActionRule
from unodsl.program.plan import Plan
from unodsl.program.walk import blocks_of, post_order, procedures_run, statements
from unodsl.rl.actions import RANKS, ActionTable
from unodsl.rl.stretches import BOUND, Stretch, length
from unodsl.rl.table import DEALS

_SEEN = {"all": "SEES_ALL", "top": "SEES_TOP", "none": "SEES_NONE"}


def generate(plan: Plan, players: int, described: Sequence[Stretch], actions: ActionTable) -> str:
    """`actions` are those of seat 0. Raises `Unavailable`."""
    layout, here = Layout(plan), Path(__file__).parent
    parts = [
        rules.generate(plan, layout),
        *_macros(plan, layout, players, described, actions),
        (here / "observing.h").read_text(encoding="utf-8"),
        *_observe(layout, described),
        *_places(plan, actions),
        (here / "games.h").read_text(encoding="utf-8"),
    ]
    return "\n".join(parts)


def _array(name: str, values: Iterable[int]) -> str:
    return f"static const V {name}[] = {{{', '.join(map(str, values)) or 0}}};"


def _macros(
    plan: Plan, layout: Layout, players: int, described: Sequence[Stretch], actions: ActionTable
) -> Iterator[str]:
    program, kernel, read = plan.program, plan.program.kernel, layout.read
    macros = {
        "PLAYERS": players,
        "ENTRIES": length(described),
        "ACTIONS": len(actions.names),
        "RANKS": RANKS,
        "DEALS": DEALS,
        "BOUND": BOUND,
        "OWN_HAND": _SEEN[described[0].seen],
        "DEAL_ASKS": int(_asks(plan, astuple(program.steps))),
        "TURN(g)": read(kernel.turn),
        "ROUND(g)": read(kernel.round),
        "WON(g)": read(kernel.won),
        "ROUND_WINNER(g)": read(kernel.round_winner),
        "REVEALED(g, card)": read(kernel.seen, "card"),
    }
    yield from (f"#define {name} ({value})" for name, value in macros.items())
    # The zones of seats that are not at this table are left out.
    zones = (
        f"DO({layout.zones[s.variable] + (s.owner or 0)}, {layout.is_tracked(s.variable)});"
        for s in _every_zone(described)
    )
    yield f"#define FOR_EACH_ZONE(DO) {' '.join(zones)}"
    for side in (0, 1):
        sides = (piece.faces[side] if len(piece.faces) == 2 else NONE for piece in program.pieces)
        yield _array(f"SIDES_{side}", sides)


def _asks(plan: Plan, procedures: Iterable[int]) -> bool:
    reached = post_order(procedures, lambda index: procedures_run(plan.procedures[index].body))
    bodies = (plan.procedures[index].body for index in reached)
    return any(isinstance(stmt, Ask) for body in bodies for stmt in statements(body))


def _asks_by_form(plan: Plan, rule: ActionRule, forms: int) -> list[int]:
    """Whether each form of the action can lead to a question. Most cards cannot."""
    if rule.takes != "card" or plan.program.kernel.face is not None:
        return [int(_asks(plan, [rule.run]))] * forms
    procedure = plan.procedures[rule.run]
    played = op("face", procedure.parameters[1])

    def asking(block: Block, faces: set[int]) -> Iterator[int]:
        for stmt in block:
            if isinstance(stmt, Ask) or (isinstance(stmt, Run) and _asks(plan, [stmt.procedure])):
                yield from faces
            elif isinstance(stmt, If):
                terms = terms_of("and", stmt.test)
                tables = [t.table for t in terms if isinstance(t, Lookup) and t.index == played]
                yield from asking(stmt.then, {f for f in faces if all(t[f] for t in tables)})
                yield from asking(stmt.otherwise, faces)
            else:
                for inner in blocks_of(stmt):
                    yield from asking(inner, faces)

    found = set(asking(procedure.body, set(range(forms))))
    return [int(face in found) for face in range(forms)]


def _owner(stretch: Stretch) -> str:
    return "0" if stretch.owner is None else f"seat_on(seat, {stretch.owner})"


def _zone(layout: Layout, stretch: Stretch) -> str:
    return f"&g->zones[{layout.zones[stretch.variable]} + {_owner(stretch)}]"


def _every_zone(described: Sequence[Stretch]) -> Iterable[Stretch]:
    return {(s.variable, s.owner): s for s in described if s.form == "faces"}.values()


def _observe(layout: Layout, described: Sequence[Stretch]) -> Iterator[str]:
    """`out` comes as zeros, and `prompt` is NONE unless a question is open."""
    tests = (
        f"lies_open(cards_of({_zone(layout, s)}), {_SEEN[s.seen]}, card) ||"
        for s in _every_zone(described)
    )
    yield from braced(
        "static V is_seen(Game *g, V seat, V card)",
        ["return", *tests, "is_revealed(g, seat, card);"],
    )
    yield from (_array(f"PLACES_{s.start}", s.places) for s in described if s.places)
    written: dict[Stretch, int] = {}
    lines = []
    for stretch in (stretch for stretch in described if stretch.width):
        first = written.setdefault(stretch._replace(start=0), stretch.start)
        if first == stretch.start or stretch.form != "faces":
            lines.append(_stretch(layout, stretch))
        else:
            lines.append(f"memcpy(out + {stretch.start}, out + {first}, sizeof(V) * FACES);")
    yield from braced("INLINE void observe(Game *g, V seat, V prompt, V *restrict out)", lines)


def _stretch(layout: Layout, stretch: Stretch) -> str:
    form, out, places = stretch.form, f"out + {stretch.start}", f"PLACES_{stretch.start}"
    if form == "question":
        return f"add_name({out}, {places}, prompt);"
    variable = layout.program.variables[stretch.variable]
    if variable.is_zone:
        cards = f"cards_of({_zone(layout, stretch)})"
        if form == "size":
            return f"*({out}) = {cards}.size;"
        cards = f"tail({cards}, 1)" if form == "top" else cards
        add = "add_backs" if form == "backs" else "add_faces"
        return f"{add}({out}, g, seat, {cards}, {_SEEN[stretch.seen]});"
    is_constant = stretch.variable in layout.constants
    if variable.is_seat_flag and not is_constant:
        return f"*({out}) = {layout.read(stretch.variable)} >> {_owner(stretch)} & 1;"
    value = layout.read(stretch.variable, _owner(stretch))
    adding = {
        "number": f"*({out}) = (V){{}};",
        "seat": f"add_seat({out}, seat, {{}});",
        "name": f"add_name({out}, {places}, {{}});",
        "card": f"add_card({out}, g, seat, {{}});",
    }[form]
    if not variable.holds_list:
        return adding.format(value)
    if is_constant:
        return ""
    items = f"stored(&{value})"
    if form == "number":
        return adding.format(f"higher(-BOUND, lower(sum({items}), BOUND))")
    return f"for (V i = 0; i < {items}.size; i++) {adding.format(f'{items}.at[i]')}"


def _places(plan: Plan, actions: ActionTable) -> Iterator[str]:
    """For `games.h`: `forms_of` an action's procedure, and the `ANSWERS` to each prompt."""
    program, cases, prompts = plan.program, [], []
    for rule in (rule for rule in program.actions if rule.kind != "judged"):
        yield _array(f"FORMS_{rule.run}", forms := actions.of_action(rule))
        yield _array(f"ASKS_{rule.run}", _asks_by_form(plan, rule, len(forms)))
        takes, rank = f"TAKES_{(rule.takes or 'nothing').upper()}", actions.first_rank(rule.word)
        form = f"FORMS_{rule.run}, ASKS_{rule.run}, {takes}, {rank}"
        cases.append(f"case {rule.run}: return (Forms){{{form}}};")
    yield from braced(
        "INLINE Forms forms_of(V procedure)",
        [*braced("switch (procedure)", cases), "__builtin_unreachable();"],
    )
    for index, prompt in enumerate(program.prompts):
        places = actions.of_answers(index)
        yield _array(f"OPTIONS_{index}", places)
        yield _array(f"ANSWERS_{index}", places.values())
        rank = actions.first_rank(prompt.word) if prompt.type.name == "number" else NONE
        prompts.append(f"{{OPTIONS_{index}, ANSWERS_{index}, {len(places)}, {rank}}}")
    yield f"static const Answers ANSWERS[] = {{{', '.join(prompts) or '{0}'}}};"
