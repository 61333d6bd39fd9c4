"""The only ways in which a thinking bot looks at the table. The C twin is `senses.h`."""

from unodsl.engine.glance import Glance

Senses = Glance

value_of = Glance.value
size_of = Glance.size
seat_beside = Glance.beside


def faces_in(eyes: Senses, zone: int, owner: int, into: list[int], start: int) -> int:
    """Writes the faces that the seat sees there from `start` on, and returns how many they are."""
    faces = eyes.faces(zone, owner)
    into[start : start + len(faces)] = faces
    return len(faces)
