"""Lines two rulesets up: what was only renamed, which cards both have, and which code differs."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import cast

from unodsl.compiler.build import Analysis
from unodsl.diagnostics import Span
from unodsl.engine.game import Rules
from unodsl.names import identifier
from unodsl.program.code import Const
from unodsl.program.model import Piece, Program
from unodsl.program.walk import expressions
from unodsl.search.focus import units_of
from unodsl.search.probes import Unit
from unodsl.syntax.nodes import Node
from unodsl.syntax.writing import data_of


class Pair:
    """`new` and `old` are the rules with only the cards that both have, in one order, so that a
    seed deals both the same. `whole` holds the real ones, in that order too.

    `changed` has the entries whose code differs, each with its place. `to_old` and `to_new` put
    one's names into the other's text.
    """

    def __init__(self, new: Analysis, old: Analysis) -> None:
        self.whole = Rules(new.program), Rules(old.program)
        renamed = _renamed(old.program, new.program)
        self.to_new = _translator(renamed)
        self.to_old = _translator({after: before for before, after in renamed.items()})
        ours, theirs = _pieces(new.program, str), _pieces(old.program, self.to_new)
        shared = [key for key in ours if key in theirs]
        self.new = Rules(replace(new.program, pieces=tuple(ours[key] for key in shared)))
        self.old = Rules(replace(old.program, pieces=tuple(theirs[key] for key in shared)))
        self.cards = [Counter(name for name, *_ in deck) for deck in (ours, theirs)]
        self.changed = _changed(new, old)
        ours_odds, their_odds = _odds(new.program), _odds(old.program)
        self.other_odds = {n for n, odds in ours_odds.items() if their_odds.get(n, odds) != odds}
        # Unless their options are in one order, the two need pins to roll the same.
        orders = [
            (p.colors, [k.name for k in p.kinds], p.words) for p in (new.program, old.program)
        ]
        is_alike = orders[0] == orders[1] and not (ours_odds or their_odds)
        self.unlike_chance = () if is_alike else ("rolls",)


def _odds(program: Program) -> dict[str, frozenset[tuple[object, Fraction]]]:
    odds = {}
    for setting in (each for each in program.settings if each.type == "odds"):
        pairs = cast("tuple[tuple[object, int], ...]", setting.value)
        total = sum(weight for _, weight in pairs) or 1
        odds[setting.name] = frozenset(
            (o, Fraction(weight, total)) for o, weight in pairs if weight
        )
    return odds


def _pieces(program: Program, named: Callable[[str], str]) -> dict[tuple[str, bool, int], Piece]:
    copies, pieces = Counter[Hashable](), {}
    for piece in program.pieces:
        name = " / ".join(named(program.faces[face].name) for face in piece.faces)
        key = name, piece.home == program.kernel.draw_pile
        copies[key] += 1
        pieces[(*key, copies[key])] = piece
    return pieces


def _renamed(old: Program, new: Program) -> dict[str, str]:
    """The names that players use, where one is gone and one of the same sort has come."""
    renamed: dict[str, str] = {}
    before, after = _names(old), _names(new)
    for sort in before.keys() & after.keys():
        everywhere = (
            {name for names in side.values() for name in names} for side in (before, after)
        )
        was, now = everywhere
        gone = [name for name in dict.fromkeys(before[sort]) if name not in now]
        come = [name for name in dict.fromkeys(after[sort]) if name not in was]
        if len(gone) == len(come):
            renamed |= zip(gone, come, strict=True)
    return dict(sorted(renamed.items()))


def _names(program: Program) -> dict[Hashable, list[str]]:
    names = defaultdict[Hashable, list[str]](list)
    names["color"] += program.colors
    names["text"] += program.texts
    names["word"] += (word for _, words in program.words for word in words)
    for action in program.actions:
        names["action", action.kind, action.takes].append(action.word)
    for prompt in program.prompts:
        names["answer", prompt.style].append(prompt.word)
    faces = [program.faces[face] for piece in program.pieces for face in piece.faces]
    for kind in program.kinds:
        cards = [card for card in faces if card.kind == kind.name]
        if cards and cards[0].number is None:
            # A card that has given way to one that does something else was not renamed.
            rules = (r for r in program.rules if r.role == "effect" and r.name == kind.name)
            parts = expressions(stmt for rule in rules for stmt in rule.body)
            numbers = frozenset(p.value for p in parts if isinstance(p, Const) and p.value > 0)
            names["kind", len(cards), cards[0].wild, cards[0].points, numbers].append(kind.name)
    return names


def _translator(names: Mapping[str, str]) -> Callable[[str], str]:
    words = sorted(filter(None, names), key=len, reverse=True)
    if not words:
        return str
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)")
    return lambda text: pattern.sub(lambda found: names[found[0]], text)


def _changed(new: Analysis, old: Analysis) -> dict[Unit, Span]:
    """It may have too many, which costs only effort."""
    values = [
        {s.name: (s.value, s.by_players) for s in side.program.settings} for side in (new, old)
    ]
    settings = {
        name for name in values[0] | values[1] if values[0].get(name) != values[1].get(name)
    }
    ours, theirs = (
        {unit: (entry, _code(keys)) for unit, entry, keys in units_of(side.definitions)}
        for side in (new, old)
    )
    changed = {}
    for unit, (entry, code) in (theirs | ours).items():
        is_same = unit in ours and unit in theirs and theirs[unit][1] == code
        # A parameter hides the setting of its name.
        parameters = re.findall(r"(\w+)\)", entry.fields.text("phrase"))
        parameters += ["target"] * (entry.fields.text("takes") == "seat")
        if not is_same or _mentions(code.values(), settings.difference(parameters)):
            own = (n.span for n in entry.fields.nodes.values() if not n.span.source.is_installed)
            changed[unit] = next(own, entry.span) if entry.span.source.is_installed else entry.span
    return changed


def _code(keys: Mapping[str, Node]) -> dict[str, str]:
    return {key: " ".join(str(data_of(node)).split()) for key, node in keys.items()}


def _mentions(texts: Iterable[str], names: set[str]) -> bool:
    code = identifier(" ".join(texts))
    return any(name in code for name in names)
