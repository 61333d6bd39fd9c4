"""What the arguments of `uno compare` stand for.

An argument is terms joined by `+`: a ruleset (first, if at all), variants, `NAME=VALUE` for a
setting, and `without=NAME`. Values separated by commas give one contender each.
"""

import itertools
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from unodsl.compiler.library import DEFAULT_RULESET, Library
from unodsl.diagnostics import Diagnostic, Report, UnoError, suggest
from unodsl.names import identifier

MOST_CONTENDERS = 50
_DROP = "without"


@dataclass(frozen=True)
class Contender:
    label: str
    ruleset: str
    use: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    assignments: tuple[str, ...] = ()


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
    return [Contender("+".join([ruleset, *shared]), ruleset), *found]


def as_terms(use: Iterable[str], drop: Iterable[str], assignments: Iterable[str]) -> list[str]:
    """The flags that load rules, as an argument would spell them."""
    return [*use, *(f"{_DROP}={name}" for name in drop), *assignments]


def with_owner(found: Diagnostic, assigned: Iterable[str], library: Library) -> Diagnostic:
    """If one of the `assigned` settings is unknown, the hint names the variant that has it."""
    for name in assigned if found.code == "unknown-setting" else ():
        if f"`{name}`" in identifier(found.message) and (owner := _owner(name, library)):
            hint = f"it belongs to `{owner}`: add --with {owner}, or write {owner}+{name}=VALUE"
            return replace(found, hint=hint)
    return found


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
        terms.append([f"{name.strip()}{equals}{value}" for value in alternatives])
    return terms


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
    label = "+".join(terms)
    if not _is_assignment(terms[0]) and _is_ruleset(terms[0], ruleset, library):
        ruleset, terms = terms[0], terms[1:]
    assigned = [term for term in terms if _is_assignment(term)]
    dropped = [term for term in assigned if term.startswith(f"{_DROP}=")]
    return Contender(
        label,
        ruleset,
        tuple(term for term in terms if term not in assigned),
        tuple(term.partition("=")[2] for term in dropped),
        tuple(term for term in assigned if term not in dropped),
    )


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
