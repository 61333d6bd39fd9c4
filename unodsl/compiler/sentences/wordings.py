"""Every way to write each routine and variable, and the ways in which a row of words fits one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise, product
from typing import NamedTuple

from unodsl.compiler.definitions import Definition
from unodsl.compiler.symbols import Routine, Symbols
from unodsl.names import fold, is_private
from unodsl.syntax.english import ARTICLES, DEFINITE, INDEFINITE, UNITS, stem
from unodsl.syntax.signature import Signature

# The cost of a small word that is added or left out, or of a word in another form.
LIBERTY = 10
_MOST_SPELLINGS = 32
_COUNTED = UNITS | {"player", "turn"}

Piece = frozenset[str] | int
Slots = dict[int, tuple[int, int]]


class Wording(NamedTuple):
    """`pieces` holds the positions of parameters, and sets of words of which any one will do.

    `inflected` holds the places of the words that may be singular or plural.
    """

    routine: Routine
    text: str
    pieces: tuple[Piece, ...]
    inflected: frozenset[int]
    is_call: bool

    def fits(self, words: Sequence[str], start: int, end: int) -> Iterator[tuple[Slots, int]]:
        """Each way to share the words out among the parameters, with its cost."""
        return self._from(0, words, start, end)

    def _from(
        self, place: int, words: Sequence[str], at: int, end: int
    ) -> Iterator[tuple[Slots, int]]:
        if place == len(self.pieces):
            yield from [({}, 0)] if at == end else []
            return
        piece = self.pieces[place]
        if isinstance(piece, int):
            for stop in range(end if place + 1 == len(self.pieces) else at + 1, end + 1):
                for slots, cost in self._from(place + 1, words, stop, end) if stop > at else ():
                    yield {piece: (at, stop), **slots}, cost
            return
        for taken, extra in self._steps(place, piece, words[at:end]):
            for slots, cost in self._from(place + 1, words, at + taken, end):
                yield slots, cost + extra

    def _steps(
        self, place: int, piece: frozenset[str], words: Sequence[str]
    ) -> Iterator[tuple[int, int]]:
        """How many words this piece can take, and at what cost."""
        first, second = (*words[:2], "", "")[:2]
        if first in piece:
            yield 1, 0
        elif piece <= ARTICLES:
            yield int(first in ARTICLES or first in ("your", "my")), LIBERTY
        elif place in self.inflected and stem(first) in map(stem, piece):
            yield 1, LIBERTY
        elif second in piece and (first in DEFINITE or first in INDEFINITE):
            yield 2, LIBERTY


class Wordings:
    def __init__(self, routines: Iterable[Routine], symbols: Symbols) -> None:
        self._by_stem: dict[str, list[tuple[Wording, frozenset[str]]]] = {}
        self.calls: dict[str, list[Wording]] = {}
        self.adjectives: dict[tuple[str, ...], list[Routine]] = {}
        self.variables: dict[tuple[str, ...], list[Definition]] = {}
        self.units: dict[Routine, set[str]] = {}
        self.words: set[str] = set()
        for routine in routines:
            for signature in (routine.signature, *routine.wordings()):
                for wording in _wordings(routine, signature):
                    self._add(wording)
        for entry in (entry for entries in symbols.scopes.names.values() for entry in entries):
            if entry.section in ("variables", "zones") and entry.name in symbols.variable_ids:
                texts = [entry.written, *(item.text for item in entry.fields.scalars("also"))]
                for text in (text for text in texts if not is_private(text)):
                    words = content(fold(text).replace("_", " ").split())
                    self.variables.setdefault(words, []).append(entry)
                    self.words.update(words)

    def within(self, words: Sequence[str], *, verb: bool) -> Iterator[Wording]:
        """The wordings, other than calls, whose telling words are among these."""
        stems = dict.fromkeys(map(stem, words))
        found = {
            id(wording): wording
            for key in stems
            for wording, last in self._by_stem.get(key, ())
            if wording.routine.is_verb == verb and not last.isdisjoint(stems)
        }
        return iter(found.values())

    def _add(self, wording: Wording) -> None:
        routine, pieces = wording.routine, wording.pieces
        telling = [p for p in pieces if not isinstance(p, int) and not p <= ARTICLES]
        if not telling:
            return
        if not (routine.definition and routine.definition.written.startswith("_")):
            self.words.update(*telling)
        if wording.is_call:
            self.calls.setdefault(min(telling[0]), []).append(wording)
            return
        last = frozenset(map(stem, telling[-1]))
        for key in {stem(word) for word in telling[0]}:
            self._by_stem.setdefault(key, []).append((wording, last))
        for before, piece in pairwise(pieces):
            if isinstance(before, int) and not isinstance(piece, int):
                self.units.setdefault(routine, set()).update(_COUNTED & set(map(stem, piece)))
        if _describes_a_card(wording):
            for words in _spelt_out(telling[1:]):
                if key_words := tuple(stem(w) for w in words if stem(w) != "card"):
                    self.adjectives.setdefault(key_words, []).append(routine)


def content(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(word for word in words if word not in DEFINITE)


def _wordings(routine: Routine, signature: Signature) -> Iterator[Wording]:
    positions = {p.name: i for i, p in enumerate(routine.signature.parameters)}
    is_own = signature is routine.signature
    for form in signature.forms:
        listed = [
            piece
            if isinstance(piece, str) or is_own
            else positions[signature.parameters[piece].name]
            for piece in form
        ]
        spaced = [w for p in listed for w in (p.split("_") if isinstance(p, str) else (p,))]
        can_part = spaced != listed and "" not in spaced and not signature.is_call
        for parts in (listed, spaced) if can_part else (listed,):
            pieces = tuple(frozenset(p.split("|")) if isinstance(p, str) else p for p in parts)
            inflected = _inflected(routine, pieces)
            yield Wording(routine, signature.text, pieces, inflected, signature.is_call)


def _inflected(routine: Routine, pieces: Sequence[Piece]) -> frozenset[int]:
    """The verb, and the nouns after a number. Elsewhere `card` and `cards` are two things."""
    places = [place for place, piece in enumerate(pieces) if not isinstance(piece, int)]
    has_verb = routine.is_verb or isinstance(pieces[0], int)
    numbers = (
        place
        for place, piece in enumerate(pieces)
        if isinstance(piece, int) and routine.signature.parameters[piece].type == "number"
    )
    first_number = next(numbers, len(pieces))
    counted = [
        place
        for place in places
        if place > first_number and all(p in places for p in range(first_number + 1, place))
    ]
    return frozenset((*places[:has_verb], *counted))


def _describes_a_card(wording: Wording) -> bool:
    """Whether it is like `(card) is odd`."""
    routine, pieces = wording.routine, wording.pieces
    if routine.is_verb or len(pieces) < 3 or pieces[:2] != (0, frozenset({"is"})):
        return False
    is_of_card = routine.signature.parameters[0].type == "card"
    return is_of_card and not any(isinstance(piece, int) for piece in pieces[2:])


def _spelt_out(pieces: Sequence[frozenset[str]]) -> Iterator[tuple[str, ...]]:
    return islice(product(*map(sorted, pieces)), _MOST_SPELLINGS)
