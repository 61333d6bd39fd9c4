"""The entries of a match's record as JSON."""

import re
from typing import Any

from unodsl.names import seat_name
from unodsl.record import Acted, Entry, Holder, RulesChanged, Seated, Undone
from unodsl.saves.sources import sources_as_json, sources_from_json
from unodsl.saves.values import expect

_SEAT = re.compile(r"p([1-9]\d?)")


def entry_as_json(entry: Entry) -> str | dict[str, Any]:
    """Each stands by itself, so that a store can append them one at a time."""
    match entry:
        case Acted(seat, action):
            return f"{seat_name(seat)} {action}"
        case Seated(seat, holder):
            given = {key: value for key, value in holder._asdict().items() if value}
            return {"seat": seat_name(seat), **given}
        case Undone(seat, actions):
            return {"seat": seat_name(seat), "undo": actions}
        case RulesChanged(sources):
            return {"rules": sources_as_json(sources)}


def entry_from_json(data: Any) -> Entry:
    """Raises `LookupError` or `TypeError`."""
    if isinstance(data, str):
        seat, _, action = data.partition(" ")
        return Acted(_seat(seat), action)
    if "rules" in expect(dict, data):
        return RulesChanged(sources_from_json(data["rules"]))
    if "undo" in data:
        return Undone(_seat(data["seat"]), expect(int, data["undo"]))
    holder = Holder(**{key: expect(str, value) for key, value in data.items() if key != "seat"})
    return Seated(_seat(data["seat"]), holder)


def _seat(name: object) -> int:
    return int(expect(re.Match, _SEAT.fullmatch(expect(str, name)))[1]) - 1
