"""The cards and dice of a rulebook."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from unodsl.program.model import Card, Piece
from unodsl.rulebook.book import Entry, Picture, Section
from unodsl.rulebook.describe import Describer
from unodsl.rulebook.settings import kind_title


class DeckPages:
    def __init__(self, describer: Describer) -> None:
        self.describer = describer
        self.program, self.language = describer.program, describer.language
        self._symbols = dict(self.program.symbols)

    def sections(self) -> Iterator[Section]:
        """The main deck first, and then each side deck."""
        program = self.program
        main = program.kernel.draw_pile
        for home in sorted({piece.home for piece in program.pieces}, key=lambda z: (z != main, z)):
            zone = program.variables[home]
            name = self.language.about(zone.label or zone.name.replace("_", " ").capitalize())
            pieces = [piece for piece in program.pieces if piece.home == home]
            if cards := [piece for piece in pieces if len(piece.faces) <= 2]:
                title = self.language.text("The deck") if home == main else name
                note = "" if home == main else self.describer.prose(zone.about)
                yield from self._cards(zone.name, title, note, cards)
            if dice := [piece for piece in pieces if len(piece.faces) > 2]:
                title = self.language.text("The dice") if home == main else name
                yield from self._dice(zone.name, title, dice)

    def _cards(self, zone: str, title: str, note: str, pieces: list[Piece]) -> Iterator[Section]:
        language, count = self.language, len(pieces)
        fronts, backs = self._side(pieces, 0), self._side(pieces, 1)
        if not backs:
            total = sum(face.points for face in fronts)
            worth = language.text("They are worth {points} points in all.", points=total)
            yield Section(
                language.text("{deck}: {count} cards", deck=title, count=count),
                tuple(self._kinds((zone, "front"), fronts)),
                note or (worth if total else ""),
            )
            return
        yield Section(
            language.text("{deck}: {count} cards, side one", deck=title, count=count),
            tuple(self._kinds((zone, "front"), fronts)),
            note or language.text("A round begins with this side in play."),
        )
        yield Section(
            language.text("{deck}: {count} cards, side two", deck=title, count=len(backs)),
            tuple(self._kinds((zone, "back"), backs)),
        )
        behind: dict[Card, list[str]] = {}
        for front, *back in map(self._faces, pieces):
            behind.setdefault(front, []).extend(map(language.card, back))
        pairs = (
            Entry(("backs", zone, front.name), language.card(front), ", ".join(names))
            for front, names in behind.items()
            if names
        )
        yield Section(language.text("What is on the other side"), tuple(pairs), minor=True)

    def _dice(self, zone: str, title: str, pieces: list[Piece]) -> Iterator[Section]:
        language = self.language
        dice = (
            Entry(
                key=("dice", zone, str(number)),
                label=language.text("Die {number}", number=number),
                text=", ".join(map(language.card, self._faces(piece))),
                facts=self._count(count) if count > 1 else "",
                pictures=tuple(replace(self._picture(f), is_die=True) for f in self._faces(piece)),
            )
            for number, (piece, count) in enumerate(Counter(pieces).items(), 1)
        )
        heading = language.text("{deck}: {count} in all", deck=title, count=len(pieces))
        yield Section(heading, tuple(dice))
        faces = [face for piece in pieces for face in self._faces(piece)]
        kinds = (replace(entry, pictures=()) for entry in self._kinds((zone, "face"), faces))
        yield Section(language.text("Their faces"), tuple(kinds))

    def _faces(self, piece: Piece) -> list[Card]:
        return [self.program.faces[face] for face in piece.faces]

    def _side(self, pieces: Sequence[Piece], side: int) -> list[Card]:
        return [self._faces(piece)[side] for piece in pieces if side < len(piece.faces)]

    def _kinds(self, place: tuple[str, str], faces: Sequence[Card]) -> Iterator[Entry]:
        order = {kind.name: index for index, kind in enumerate(self.program.kinds)}
        alike: dict[tuple[str, tuple[str, ...]], list[Card]] = {}
        for face in faces:
            alike.setdefault((face.kind, _marks(face)), []).append(face)
        for kind, marks in sorted(alike, key=lambda group: (group[1], order[group[0]])):
            yield self._kind(place, alike[kind, marks], marks)

    def _kind(self, place: tuple[str, str], copies: list[Card], marks: tuple[str, ...]) -> Entry:
        describer, language, face = self.describer, self.language, copies[0]
        sections = describer.written.sections
        title = kind_title(face, language)
        name = title if face.number is None or title == face.kind else f"{face.number} {title}"
        label = " ".join((name, *map(language.about, marks)))
        entry = describer.entry("cards", sections["cards"][face.kind], label)
        colors = Counter(copy.color for copy in copies)
        shown = sorted(colors, key=lambda color: self.program.colors.index(color) if color else -1)
        plain = face.number if title == face.kind else None
        numbered = sorted({int(w) for copy in copies for w in _suffix(copy) if w.isdecimal()})
        facts = [self._copies(face, colors, shown), self._points(face)]
        if numbered:
            facts.append(language.text("numbered {numbers}", numbers=_ranges(numbered)))
        return replace(
            entry,
            key=("cards", *place, face.kind, *marks),
            text=" ".join(filter(None, (entry.text, *self._meanings(marks)))),
            facts="; ".join(filter(None, facts)),
            pictures=tuple(
                replace(
                    self._picture(next(copy for copy in copies if copy.color == color)),
                    caption=f"×{colors[color]}",
                )
                for color in shown
            ),
            numbers=None if plain is None else range(plain, plain + 1),
        )

    def _meanings(self, marks: tuple[str, ...]) -> Iterator[str]:
        """A mark is an attribute's name, or the colour that the attribute before it holds."""
        attributes, language = self.describer.written.sections["attributes"], self.language
        for mark, after in zip_longest(marks, marks[1:]):
            if mark in attributes and (about := self.describer.prose(attributes[mark].about)):
                if after is None or after in attributes:
                    yield language.text("{gate}: yes", gate=about.rstrip(".")) + "."
                else:
                    yield f"{about.rstrip('.')}: {language.color(after)}."

    def _points(self, face: Card) -> str:
        if face.points == face.number:
            return self.language.text("points as numbered")
        can_be_held = face.points or face.color or face.wild
        return self.language.plural("{n} point", "{n} points", face.points) if can_be_held else ""

    def _count(self, count: int) -> str:
        return self.language.plural("{n} copy", "{n} copies", count)

    def _copies(self, face: Card, colors: Counter[str | None], shown: list[str | None]) -> str:
        language, most = self.language, max(colors.values())
        if shown == [None]:
            return language.text("{count} wild", count=most) if face.wild else self._count(most)
        if colors == dict.fromkeys(self.program.colors, most):
            return language.text("{count} in each colour", count=most)
        return ", ".join(
            f"{colors[color]} {language.color(color) if color else language.text('wild')}"
            for color in shown
        )

    def _picture(self, face: Card) -> Picture:
        initials = "".join(word[0] for word in (face.title or face.kind).replace("_", " ").split())
        icon = face.icon or (initials.upper()[:3] if face.number is None else str(face.number))
        palette = (face.color,) if face.color else self.program.colors if face.wild else ()
        return Picture(
            self.language.card(face),
            icon,
            palette,
            self._symbols.get(face.color or "", ""),
            is_wild=face.wild,
            title=kind_title(face, self.language) if face.number is None else "",
            mark=" ".join(map(self.language.about, _marks(face))),
        )


def _suffix(face: Card) -> list[str]:
    """What is printed after a card's kind, as in `red 5 spin` and `red dare 3`."""
    return face.name.split()[2 if face.color else 1 :]


def _marks(face: Card) -> tuple[str, ...]:
    return tuple(word for word in _suffix(face) if not word.isdecimal())


def _ranges(numbers: list[int]) -> str:
    unbroken = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
    return f"{numbers[0]}-{numbers[-1]}" if unbroken else ", ".join(map(str, numbers))
