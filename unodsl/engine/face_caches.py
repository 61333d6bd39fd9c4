"""What generated code looks up by a set of faces. The same few sets come up again and again."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from unodsl.engine.actions import Action

K = TypeVar("K")
V = TypeVar("V")

_MOST_ENTRIES = 20_000


class Cache(dict[K, V], Generic[K, V]):
    """A hit is a plain subscript, which costs half of a call through `lru_cache`."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self.work_out = work_out

    def __missing__(self, key: K) -> V:
        if len(self) >= _MOST_ENTRIES:
            self.clear()
        self[key] = value = self.work_out(key)
        return value


def actions_by_faces(actions: Sequence[Action]) -> Cache[int | bytes, tuple[Action, ...]]:
    """The faces come as a bit mask, or as bytes in any order."""

    def work_out(faces: int | bytes) -> tuple[Action, ...]:
        if isinstance(faces, bytes):
            return tuple([actions[face] for face in sorted(set(faces))])
        found = []
        while faces:
            found.append(actions[(faces & -faces).bit_length() - 1])
            faces &= faces - 1
        return tuple(found)

    return Cache(work_out)


def cards_without(shown: Sequence[int]) -> Cache[int, bytes]:
    """The cards whose face is not in a bit mask."""
    return Cache(
        lambda faces: bytes([card for card, face in enumerate(shown) if not faces >> face & 1])
    )
