"""A rulebook's content, apart from any format. Every string in it is plain text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Picture:
    """A face to draw. `palette` holds its colour, or every colour for a wild."""

    name: str
    icon: str
    palette: tuple[str, ...]
    symbol: str
    caption: str = ""
    is_die: bool = False
    is_wild: bool = False
    title: str = ""
    mark: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    """One card, rule, action or setting.

    `key` finds the same thing in another rulebook. `exact` says what its code does, whatever its
    author's `text` claims. `but` points to its exceptions, and `numbers` is the range of number
    cards that it stands for. A page for the table leaves out the label if that `is_code`, and the
    whole entry if it is `for_screens`. In print, a `heading` takes the place of a label that is an
    id, and `plain_but` that of `but`. It `is_own` if the table itself wrote it or asked for it.
    """

    key: tuple[str, ...]
    label: str
    text: str
    origin: str = ""
    facts: str = ""
    items: tuple[str, ...] = ()
    pictures: tuple[Picture, ...] = ()
    exact: str = ""
    but: str = ""
    numbers: range | None = None
    is_code: bool = False
    for_screens: bool = False
    heading: str | None = None
    plain_but: str = ""
    is_own: bool = False

    @property
    def stated_facts(self) -> str:
        """The facts as a sentence, for formats that cannot box them."""
        return self.facts if self.facts[-1:] in ".!?" else f"{self.facts}."

    @property
    def prose(self) -> str:
        return f"{self.text} {self.but}".strip()

    @property
    def source(self) -> str:
        """Where it came from, unless its label says so already."""
        return "" if self.origin == self.label else self.origin


@dataclass(frozen=True, slots=True)
class Section:
    """`minor` marks what a family seldom needs to read."""

    title: str
    entries: tuple[Entry, ...]
    note: str = ""
    minor: bool = False


@dataclass(frozen=True, slots=True)
class Book:
    """`colors` repeats what the `lead` says of them, as an entry that can be compared."""

    title: str
    language: str
    lead: tuple[str, ...]
    sections: tuple[Section, ...]
    colors: Entry | None = None


def in_runs(entries: Iterable[Entry]) -> list[Entry]:
    """Joins neighbouring number cards of which the same is said: 1, 2 and 3 become 1-3."""
    joined: list[Entry] = []
    for entry in entries:
        last = joined[-1] if joined else None
        if (
            last
            and last.numbers
            and entry.numbers
            and last.numbers.stop == entry.numbers.start
            and last.label.partition(" ")[2] == entry.label.partition(" ")[2]
            and (last.prose, last.facts, last.origin) == (entry.prose, entry.facts, entry.origin)
        ):
            numbers = range(last.numbers.start, entry.numbers.stop)
            label = " ".join((f"{numbers[0]}-{numbers[-1]}", *entry.label.split()[1:]))
            pictures = last.pictures + entry.pictures
            joined[-1] = replace(last, label=label, numbers=numbers, pictures=pictures)
        else:
            joined.append(entry)
    return joined
