"""What each colour of a game looks like, on any screen."""

from contextlib import suppress

from textual.color import Color, ColorParseError

from unodsl.program.model import Program

# Richer than the web's colours of the same names, which serve for any other.
_TUNED = {
    "red": "#d7263d", "yellow": "#f5c518", "green": "#1f9143", "blue": "#1c6fe0",
    "pink": "#e0479e", "teal": "#0f9199", "orange": "#f78c1f", "purple": "#7d3fc9",
}  # fmt: skip
_SPARE = ("#a5673f", "#5f87af", "#afd75f", "#af5f87", "#5fd7d7", "#8a8a8a")
_LIGHT = 0.6

WHITE, BLACK = "#ffffff", "#15151a"


def paints(program: Program) -> dict[str, Color]:
    given = dict(program.paints)
    return {name: _paint(given.get(name, name), place) for place, name in enumerate(program.colors)}


def ink_on(paint: Color) -> str:
    return BLACK if paint.brightness > _LIGHT else WHITE


def _paint(name: str, place: int) -> Color:
    with suppress(ColorParseError):
        if (name.isalpha() or name[0] == "#") and (
            known := Color.parse(_TUNED.get(name, name))
        ).a == 1:
            return known
    return Color.parse(_SPARE[place % len(_SPARE)])
