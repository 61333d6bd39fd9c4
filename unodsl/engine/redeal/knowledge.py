"""What each card at the table could be, as far as one seat can tell.

A card is known here by a token, which moves as the seat sees it move. Each token has the set of
pieces that it could be, as bits. Copies of a card cannot be told apart, so a card that is seen is
taken to be one of them, and that piece is struck from every other set. A piece must be somewhere:
if only the tokens of one hand could be it, then it is known to be in that hand.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_

from unodsl.program.code import NONE
from unodsl.program.model import Piece, Program
from unodsl.program.rng import Stream

ANY = -1


class Deck:
    """Sets of pieces: those with each face, and for each piece its copies and its pile."""

    def __init__(self, program: Program) -> None:
        self.with_face: dict[int, int] = defaultdict(int)
        alike: dict[Piece, int] = defaultdict(int)
        by_home: dict[int, int] = defaultdict(int)
        for index, piece in enumerate(program.pieces):
            # Only a card with two faces has a back to see.
            for face in (*piece.faces, *[NONE] * (len(piece.faces) != 2)):
                self.with_face[face] |= 1 << index
            alike[piece] |= 1 << index
            by_home[piece.home] |= 1 << index
        if program.kernel.face_down is not None:
            self.with_face[program.kernel.face_down] = ANY
        self.copies = [alike[piece] for piece in program.pieces]
        self.pile = [by_home[piece.home] for piece in program.pieces]

    def with_copies(self, pieces: int) -> int:
        return reduce(or_, (self.copies[piece] for piece in _members(pieces)), 0)

    def are_copies(self, pieces: int) -> bool:
        return pieces != 0 and not pieces & ~self.copies[pieces.bit_length() - 1]


class Knowledge:
    """`zones` has the tokens in each zone, by its slot, from the bottom up."""

    def __init__(self, deck: Deck, zones: Mapping[int, Iterable[int]], sets: Iterable[int]) -> None:
        self.deck, self.could_be = deck, list(sets)
        self.zones = {slot: list(tokens) for slot, tokens in zones.items()}

    def copy(self) -> "Knowledge":
        return Knowledge(self.deck, self.zones, self.could_be)

    def is_sure(self, token: int) -> bool:
        return self.could_be[token].bit_count() == 1

    def see(self, token: int, look: int) -> None:
        """The card turns out to be among the pieces in `look`."""
        if look == ANY or (self.is_sure(token) and self.could_be[token] & look):
            return
        pieces = self.could_be[token] = self.could_be[token] & look
        if self.deck.are_copies(pieces):
            self._confine(pieces, [token])
            self.could_be[token] = pieces & -pieces

    def learn_of(self, slot: int, looks: Iterable[int]) -> None:
        """The zone holds a different card for each look, though it is not known where."""
        tokens, counted = self.zones[slot], 0
        others = set(range(len(self.could_be))).difference(tokens)
        for look in looks:
            pieces = self._any_of(tokens) & look & ~counted
            if held := pieces & ~self._any_of(others):
                counted |= held & -held
            elif self.deck.are_copies(pieces):
                self._confine(pieces, tokens)
                counted |= pieces & -pieces

    def move(self, source: int, places: Sequence[int], look: int, to: int, under: bool) -> None:
        """A card that looks like that has left the source, from one of those places."""
        tokens, could_be = self.zones[source], self.could_be
        places = [place for place in places if could_be[tokens[place]] & look] or places
        first, moved = places[0], self._any_of(tokens[place] for place in places)
        # Each card between those places either stayed where it was, or slid down by one.
        for place in range(places[-1], first, -1):
            could_be[tokens[place]] |= could_be[tokens[place - 1]]
        token = tokens.pop(first)
        could_be[token] = moved
        self.zones[to].insert(0 if under else len(self.zones[to]), token)
        self.see(token, look)

    def shuffle(self, slot: int) -> None:
        pieces = self._any_of(self.zones[slot])
        for token in self.zones[slot]:
            self.could_be[token] = pieces

    def _any_of(self, tokens: Iterable[int]) -> int:
        return reduce(or_, (self.could_be[token] for token in tokens), 0)

    def _confine(self, copies: int, tokens: Sequence[int]) -> None:
        """One of the copies is among the tokens, so call that one the first."""
        first = copies & -copies
        for token, pieces in enumerate(self.could_be):
            if pieces & copies:
                self.could_be[token] = (pieces | copies) & ~(0 if token in tokens else first)


def random_deal(could_be: Sequence[int], stream: Stream) -> list[int] | None:
    """A different piece for each set, or None if there is no such deal.

    The sets with the fewest pieces choose first, and lean to pieces that few other sets would take.
    That makes all the deals that fit about equally likely.
    """
    groups: dict[int, list[int]] = {}
    for token, pieces in enumerate(could_be):
        groups.setdefault(pieces, []).append(token)
    members = {pieces: _members(pieces) for pieces in groups}
    takers = Counter[int]()
    for pieces, tokens in groups.items():
        takers.update(dict.fromkeys(members[pieces], len(tokens)))
    holders: dict[int, int] = {}
    deal = [NONE] * len(could_be)
    for pieces in sorted(groups, key=int.bit_count):
        tokens, free = groups[pieces], [p for p in members[pieces] if p not in holders]
        if len(free) > len(tokens):
            free.sort(key=lambda piece: (stream.below(1 << 30) + 1) * takers[piece])
        picked = (free + [NONE] * len(tokens))[: len(tokens)]
        for token, piece in zip(tokens, stream.shuffled(picked), strict=True):
            deal[token], holders[piece] = piece, token
    for token in [token for token, piece in enumerate(deal) if piece == NONE]:
        if not _make_room(token, deal, holders, [members[pieces] for pieces in could_be], stream):
            return None
    return deal


def _make_room(
    start: int, deal: list[int], holders: dict[int, int], options: list[list[int]], stream: Stream
) -> bool:
    """Finds the shortest chain of tokens that can each take the next one's piece."""
    wanted_by: dict[int, int] = {}
    queue = [start]
    for token in queue:
        for piece in stream.shuffled([p for p in options[token] if p not in wanted_by]):
            wanted_by[piece] = token
            if piece in holders:
                queue.append(holders[piece])
                continue
            while piece != NONE:
                taker = holders[piece] = wanted_by[piece]
                deal[taker], piece = piece, deal[taker]
            return True
    return False


def _members(pieces: int) -> list[int]:
    if pieces.bit_count() == 1:
        return [pieces.bit_length() - 1]
    return [piece for piece, bit in enumerate(reversed(f"{pieces:b}")) if bit == "1"]
