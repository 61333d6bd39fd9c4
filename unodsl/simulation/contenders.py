"""What the arguments of `uno compare` stand for.

An argument is terms joined by `+`: a ruleset (first, if at all), variants, `NAME=VALUE` for a
setting or a card's copies, `players=N` and `without=NAME`. Values separated by commas give one
contender each, and so does each number of a range such as `4..9` or `100..500:100`.
"""

import itertools
import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from unodsl.compiler.library import DEFAULT_RULESET, Library
from unodsl.diagnostics import Diagnostic, Report, Source, UnoError, closest, printable, suggest
from unodsl.engine.game import Rules
from unodsl.loading import Recipe
from unodsl.names import identifier
from unodsl.plugin.offers import Offers
from unodsl.program.model import Program
from unodsl.simulation.titles import Term, as_title, card_title, part_title

MOST_CONTENDERS = 50
_DROP, _PLAYERS = "without", "players"
_WHOLE = r"[-+]?[0-9]{1,10}"
_RANGE = re.compile(rf"({_WHOLE})\s*\.\.\s*({_WHOLE})(?:\s*:\s*([0-9]{{1,10}}))?")
_COPIES = ".copies"


@dataclass(frozen=True)
class Contender:
    label: str
    ruleset: str
    use: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    assignments: tuple[str, ...] = ()
    players: int | None = None
    # The terms of its label.
    terms: tuple[str, ...] = field(default=(), compare=False)


def contenders(
    arguments: Sequence[str], ruleset: str, library: Library, shared: Sequence[str] = ()
) -> list[Contender]:
    """One for each alternative in the arguments.

    `ruleset` is used where an argument names none. It is also added as the baseline if there is
    only one contender, and its label then has the terms that are `shared` by all.
    """
    spelled = (terms for argument in arguments for terms in itertools.product(*_terms(argument)))
    chosen = list(itertools.islice(spelled, MOST_CONTENDERS + 1))
    if len(chosen) > MOST_CONTENDERS:
        raise UnoError(f"at most {MOST_CONTENDERS} things can be compared at once")
    found = [_contender(terms, ruleset, library) for terms in chosen]
    if len(found) > 1 or found == [Contender(ruleset, ruleset)]:
        return found
    return [Contender("+".join([ruleset, *shared]), ruleset, terms=(ruleset, *shared)), *found]


def card_set_by(assignment: str, program: Program) -> str | None:
    """The kind whose copies it sets. A setting's name wins over a card's, but for `CARD.copies`."""
    name = identifier(assignment.partition("=")[0])
    if any(setting.name == name for setting in program.settings):
        return None
    wanted = name.removesuffix(_COPIES)
    for kind in program.kinds:
        titles = (card.title for card in program.faces if card.kind == kind.name)
        if wanted in map(identifier, (kind.name, *kind.aliases, *titles)):
            return kind.name
    if wanted != name:
        hint = suggest(wanted, [kind.name for kind in program.kinds])
        raise UnoError(f"{program.name} has no card `{wanted}`" + (hint and f"; {hint}"))
    return None


def with_copies(rules: Rules, copies: Mapping[str, str], offers: Offers) -> Rules:
    """`copies` has the assignment for each kind. A coloured card is counted in each colour."""
    recipe, program = rules.origin, rules.program
    assert isinstance(recipe, Recipe)
    lines, wanted = [f"{recipe.options.text}cards:"], {}
    for kind, assignment in copies.items():
        faces = [card for card in program.faces if card.kind == kind]
        if not faces:
            raise UnoError(f"`{assignment}` cannot be tried, since the deck has no {kind}")
        key = "per_color" if faces[0].color else "wilds" if faces[0].wild else "copies"
        change = f"{{change: true, {key}: {_count(assignment)}}}"
        lines.append(
            f"  {json.dumps(kind, ensure_ascii=False)}: {change} # {printable(assignment)}"
        )
        wanted[kind] = _count(assignment) * (len(program.colors) if faces[0].color else 1)
    options = Source(recipe.options.name, "\n".join(lines) + "\n")
    changed = replace(recipe, options=options).rebuild(offers)
    pieces, faces_now = changed.program.pieces, changed.program.faces
    held = Counter(kind for piece in pieces for kind in {faces_now[f].kind for f in piece.faces})
    decks = program.setting("decks")
    assert isinstance(decks, int)
    for kind, count in wanted.items():
        if held[kind] not in (count, count * decks):
            raise UnoError(
                f"`{copies[kind]}` cannot be tried, since `deck:` lists each {kind}; "
                "compare two files instead"
            )
    return changed


def terms_of(contender: Contender, program: Program) -> tuple[Term, ...]:
    """`program` is that of its rules before any copies were changed."""
    return tuple(_term(text, program) for text in contender.terms)


def _term(text: str, program: Program) -> Term:
    if not _is_assignment(text):
        return Term(text, title=Term(part_title(program, text)))
    name, _, value = text.partition("=")
    number = int(value) if re.fullmatch(_WHOLE, value.strip()) else None
    if name == _DROP:
        return Term(text, title=Term(f"Without {part_title(program, value)}"))
    if identifier(name) == _PLAYERS:
        return Term(text, name, number, Term(f"{value} players", "the number of players", number))
    if kind := card_set_by(text, program):
        title = card_title(program, kind)
        each = " in each colour" * any(card.color for card in program.faces if card.kind == kind)
        titled = Term(f"{title} ×{value}{each}", f"the count of {title}{each}", number)
        return Term(text, name, number, titled)
    words = as_title(name).lower()
    return Term(text, name, number, Term(f"{as_title(words)} {value}", words, number))


def as_terms(use: Iterable[str], drop: Iterable[str], assignments: Iterable[str]) -> list[str]:
    """The flags that load rules, as an argument would spell them."""
    return [*use, *(f"{_DROP}={name}" for name in drop), *assignments]


def with_hint(
    found: Diagnostic,
    assignments: Iterable[str],
    library: Library,
    own: Program | None,
    others: Mapping[str, Program],
) -> Diagnostic:
    """If one of the `assignments` sets nothing, the hint says where its name does belong.

    That is a variant, one of the `others` by its label, or with a slip, a card of its `own`.
    """
    for assignment in assignments if found.code == "unknown-setting" else ():
        name = identifier(assignment.partition("=")[0])
        if f"`{name}`" not in identifier(found.message):
            continue
        if owner := _owner(name, library):
            hint = f"it belongs to `{owner}`: add --with {owner}, or write {owner}+{name}=VALUE"
            return replace(found, hint=hint)
        for label, program in others.items():
            if name in _settable(program):
                hint = f"each argument is a column of its own: write {label}+{name}=VALUE"
                return replace(found, hint=hint)
        if own and (close := closest(name, _settable(own))):
            return replace(found, hint=f"did you mean `{close}`?")
    return found


def _settable(program: Program) -> list[str]:
    return [*(setting.name for setting in program.settings), *(k.name for k in program.kinds)]


def _owner(setting: str, library: Library) -> str | None:
    for name in library.names("variants"):
        source = library.named("variants", name)
        declared = library.document(source, Report()).pairs("settings") if source else ()
        if any(identifier(key.text) == setting for key, _ in declared):
            return name
    return None


def _terms(argument: str) -> list[list[str]]:
    """The alternatives for each term."""
    if _is_file(argument):
        return [[argument]]
    terms = []
    for term in _split(argument, "+"):
        name, equals, values = term.partition("=")
        if not equals or _is_file(term):
            name, equals, values = "", "", term
        alternatives = _split(values, ",") if equals else [values]
        if not all(alternatives) or (equals and not name):
            raise UnoError(f"`{argument}` has an empty part; write it like classic+hand_size=5,7")
        if equals and name.strip() != _DROP:
            alternatives = [value for each in alternatives for value in _spelt_out(each)]
        terms.append([f"{name.strip()}{equals}{value}" for value in alternatives])
    return terms


def _spelt_out(value: str) -> list[str]:
    if not (found := _RANGE.fullmatch(value)):
        return [value]
    start, end, step = (int(number or 1) for number in found.groups())
    if not step:
        raise UnoError(f"the step of `{value}` must be 1 or more")
    numbers = range(start, end + 1, step) if start <= end else range(start, end - 1, -step)
    if len(numbers) > MOST_CONTENDERS:
        wider = max(abs(end - start) // 10, 1)
        raise UnoError(
            f"at most {MOST_CONTENDERS} things can be compared at once, and `{value}` has "
            f"{len(numbers):,}; give it a step, as in {start}..{end}:{wider}"
        )
    return list(map(str, numbers))


def _split(text: str, mark: str) -> list[str]:
    """Splits at `mark`, but not within brackets, nor at a `+` that is the sign of a number."""
    parts, depth = [""], 0
    for char in text:
        depth += (char in "[{") - (char in "]}")
        if char == mark and not depth and not (mark == "+" and parts[-1].endswith(("=", ","))):
            parts.append("")
        else:
            parts[-1] += char
    return [part.strip() for part in parts]


def _contender(terms: Sequence[str], ruleset: str, library: Library) -> Contender:
    label, written = "+".join(terms), tuple(terms)
    if not _is_assignment(terms[0]) and _is_ruleset(terms[0], ruleset, library):
        ruleset, terms = terms[0], terms[1:]
    assigned = [term for term in terms if _is_assignment(term)]
    dropped = [term for term in assigned if term.startswith(f"{_DROP}=")]
    sizes = [term for term in assigned if identifier(term.partition("=")[0]) == _PLAYERS]
    return Contender(
        label,
        ruleset,
        tuple(term for term in terms if term not in assigned),
        tuple(term.partition("=")[2] for term in dropped),
        tuple(term for term in assigned if term not in dropped + sizes),
        _count(sizes[-1]) if sizes else None,
        written,
    )


def _count(term: str) -> int:
    name, _, value = term.partition("=")
    if not re.fullmatch("[0-9]{1,9}", value.strip()):
        raise UnoError(f"`{name}` takes a whole number from 0 up, not `{value}`")
    return int(value)


def _is_ruleset(name: str, under: str, library: Library) -> bool:
    """Whether a term is a ruleset, and not a variant to put on top of `under`.

    A file without `extends` counts as a variant, unless `under` is only the default ruleset.
    """
    if source := library.find("rulesets", name):
        return under == DEFAULT_RULESET or "extends" in library.document(source, Report())
    if library.find("variants", name):
        return False
    hint = suggest(name, [*library.names("rulesets"), *library.names("variants")])
    raise UnoError(f"there is no ruleset, variant or file `{name}`; {hint or 'see `uno list`'}")


def _is_assignment(term: str) -> bool:
    return "=" in term and not _is_file(term)


def _is_file(text: str) -> bool:
    return os.path.isfile(text)  # noqa: PTH113 (unlike Path.is_file, it never raises)
