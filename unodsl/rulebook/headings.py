"""Plain headings for the printed rulebook, in place of the ids of rules and variants."""

from unodsl.compiler.definitions import Definition
from unodsl.i18n import Language, later
from unodsl.program.model import Program

# For the steps of the kernel's `LESSON`. The base's other rules read well without one.
_OF_THE_LESSON = {
    "choose_dealer": later("Who deals"),
    "deal": later("The deal"),
    "turn_up": later("The start card"),
    "play": later("Your turn"),
    "match-color": later("What matches"),
    "match-kind": later("What matches"),
    "match-wild": later("What matches"),
    "wild-names-color": later("Naming the colour"),
    "draw": later("Drawing"),
    "play-drawn-card": later("Drawing"),
    "must-answer": later("Owing cards"),
    "take_debt": later("Owing cards"),
    "debt-costs-turn": later("Owing cards"),
    "go_out": later("Winning the round"),
}


class Headings:
    def __init__(self, program: Program, language: Language) -> None:
        self.language = language
        self._titles = {part.name: part.title for part in program.parts}

    def of_file(self, name: str) -> str:
        title = self._titles.get(name, "")
        return self.language.about(title if title and title != name else _plain(name))

    def of_entry(self, entry: Definition) -> str:
        layer = entry.layer
        if layer.rank == 1:
            heading = _OF_THE_LESSON.get(entry.name)
            return self.language.text(heading) if heading else ""
        if layer.is_variant and layer.source.is_installed:
            return self.of_file(layer.name)
        return self.language.about(_plain(entry.written))


def _plain(name: str) -> str:
    return name.strip("_-").replace("_", " ").replace("-", " ").capitalize()
