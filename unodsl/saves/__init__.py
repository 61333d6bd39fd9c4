"""The file of a saved game: the text of its rules, the seed, and the entries of its record.

The format number also pins the generators, the shuffle and the kernel's meaning, since a game is
restored by going through its entries again. Reading a save runs nothing and compiles nothing.
"""

from unodsl.saves.entries import entry_as_json, entry_from_json
from unodsl.saves.file import (
    FORMAT,
    Save,
    SaveError,
    damaged,
    encoded,
    read,
    readable,
    standing,
    write,
)

__all__ = [
    "FORMAT",
    "Save",
    "SaveError",
    "damaged",
    "encoded",
    "entry_as_json",
    "entry_from_json",
    "read",
    "readable",
    "standing",
    "write",
]
