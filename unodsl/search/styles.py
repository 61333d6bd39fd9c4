"""Ways to play and to be lucky: who hoards, who stalls, and which cards keep turning up."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from unodsl.engine.actions import Action
from unodsl.engine.referee import argument_of
from unodsl.program.model import Card, Program

Move = tuple[int, Action]
# How much each face is liked.
Taste = Sequence[float]

# To `collect` is to play only what is not liked.
_MANNERS = ("shed", "shed", "shed", "hoard", "collect", "whim")


@dataclass(slots=True)
class Style:
    """The seat `hero` has the first of the `manners`, and all others the second.

    Shuffles put liked cards on top. Of the cards that fit, one of the highest `urge` is played.
    With `lingers`, each keeps its last card. The numbers are how often a thing is done.
    """

    chance: Random
    taste: Taste | None = None
    urge: Taste | None = None
    hero: int = 0
    manners: tuple[str, str] = ("shed", "shed")
    lingers: bool = False
    calls: float = 0.95
    reactions: float = 0.9
    judged: float = 0.0
    answer: int | None = None
    even_odds: bool = False
    numbers: Sequence[int] = ()

    def choose(self, seat: int, moves: Sequence[Action], others: Sequence[Move], held: int) -> Move:
        """`moves` are those of the seat that is waited on, which holds that many cards."""
        chance = self.chance
        if others:
            other = others[int(chance.random() * len(others))]
            eagerness = {"call": self.calls, "answer": 0.5}.get(other[1].kind, self.reactions)
            if not moves or chance.random() < eagerness:
                return other
        if len(moves) > 1:
            moves = self._preferred(seat, moves, held)
        return seat, moves[int(chance.random() * len(moves))]

    def _preferred(self, seat: int, moves: Sequence[Action], held: int) -> Sequence[Action]:
        if moves[0].kind == "answer":
            is_set = self.answer is not None and self.chance.random() < 0.8
            return [moves[(self.answer or 0) % len(moves)]] if is_set else moves
        manner = self.manners[seat != self.hero]
        if manner == "whim":
            return moves
        plays = [move for move in moves if move.card or move.unseen]
        if manner == "hoard" or (held == 1 and self.lingers):
            plays = []
        elif manner == "collect" and (taste := self.taste):
            plays = [play for play in plays if play.unseen or taste[argument_of(play)] <= 0]
        if not plays:
            return [move for move in moves if not (move.card or move.unseen)] or moves
        if len(plays) < len(moves) - 1 and self.chance.random() < 0.1:
            return moves
        if (urge := self.urge) and not any(play.unseen for play in plays):
            most = max(urge[argument_of(play)] for play in plays)
            return [play for play in plays if urge[argument_of(play)] == most]
        return plays

    def stacked(self, cards: Sequence[int], faces: Sequence[int]) -> list[int]:
        """Those cards in a new order, the top one last."""
        random, taste = self.chance.random, self.taste
        if taste is None:
            return sorted(cards, key=lambda card: random())
        blur = self.chance.choice((0.9, 0.9, 1.3, 2.5))
        return sorted(cards, key=lambda card: taste[faces[card]] + blur * random())

    def roll(self, options: Sequence[int], weights: Sequence[int]) -> int | None:
        """The place of the outcome, or None to leave it to the odds."""
        if not self.even_odds:
            return None
        possible = [at for at in range(len(options)) if not weights or weights[at]]
        telling = [at for at in possible if options[at] in self.numbers]
        choices = self.chance.choice((possible, telling, possible[:1], possible[-1:]))
        return self.chance.choice(choices or possible)


def brisk(program: Program, chance: Random) -> Style:
    """Short rounds that score little, which make for a long match."""
    points = [float(face.points) for face in program.faces]
    return Style(chance, [-each for each in points], points, calls=1.0)


def any_style(
    program: Program,
    chance: Random,
    players: int,
    top: Card | None,
    wishes: Sequence[Sequence[int]] = (),
    numbers: Sequence[int] = (),
) -> Style:
    """`wishes` hold a number for each face and `numbers` some values, both from a goal's code."""
    if chance.random() < 0.1:
        return brisk(program, chance)
    tastes = [
        _taste(program.faces, chance, top, wishes) for _ in range(chance.choice((0, 1, 1, 2)))
    ]
    taste = [sum(each) for each in zip(*tastes, strict=False)] or None
    urge = chance.choice((None, taste, taste, _taste(program.faces, chance, top, wishes)))
    manner = chance.choice(_MANNERS)
    return Style(
        chance,
        taste,
        urge,
        hero=chance.randrange(players),
        manners=(chance.choice((manner, *_MANNERS)), manner),
        lingers=chance.random() < 0.3,
        calls=chance.choice((0.95, 0.95, 0.5, 0.0)),
        reactions=chance.choice((0.9, 0.3, 0.05, 0.0)),
        judged=chance.choice((0.0, 0.0, 0.0, 0.05, 0.3)),
        answer=chance.choice((None, chance.randrange(60))),
        even_odds=chance.random() < 0.5,
        numbers=numbers,
    )


def _taste(
    faces: Sequence[Card], chance: Random, top: Card | None, wishes: Sequence[Sequence[int]]
) -> Taste:
    if wishes and chance.random() < 0.5:
        tables = chance.sample(wishes, chance.randint(1, min(len(wishes), 3)))
        liked = [sum(table[at] for table in tables) for at in range(len(faces))]
        low, sign = min(liked), 1 if chance.random() < 0.75 else -1
        scale = sign * min(len(tables), 2) / max(max(liked) - low, 1)
        return [(each - low) * scale + (sign < 0) for each in liked]
    like = chance.choice(faces)
    like = top if top and chance.random() < 0.4 else like
    traits = chance.choice(
        (
            [face.color == like.color for face in faces],
            [face.kind == like.kind for face in faces],
            [face.kind == like.kind for face in faces],
            [face.number is not None and face.color == like.color for face in faces],
            [face.number is None for face in faces],
            [face.number is not None for face in faces],
            [
                not (face.wild or like.color == face.color or like.kind == face.kind)
                for face in faces
            ],
        )
    )
    return list(map(float, traits))
