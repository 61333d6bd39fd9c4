"""Tables with which `bytes.translate` tests a whole hand against a set of faces."""

from collections.abc import Sequence

UNFIT = 255
# As it is written in the generated source.
UNFIT_BYTE = repr(bytes([UNFIT]))
_MOST_TABLES = 5_000


class FaceFilters(dict[int, bytes]):
    """Maps a bit mask of faces to a table that gives a fitting card's face, or else `UNFIT`.

    The same few masks recur, so tables are made on demand and kept.
    """

    def __init__(self, shown: Sequence[int]) -> None:
        self.shown = shown

    def __missing__(self, faces: int) -> bytes:
        if len(self) >= _MOST_TABLES:
            self.clear()
        table = bytes([face if faces >> face & 1 else UNFIT for face in self.shown])
        self[faces] = table = table.ljust(256, b"\0")
        return table
