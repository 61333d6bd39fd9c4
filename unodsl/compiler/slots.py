"""Gives each `{slot}` of a message a plain name, so that no translation's key holds code."""

import re
from collections.abc import Iterable, Iterator, Mapping

from unodsl.names import SLOT
from unodsl.program.model import Message, Type

_NAME = re.compile(r"[^\W\d]\w*")
_PATH = re.compile(rf"{_NAME.pattern}(?:\(.*\))?(?:\.{_NAME.pattern})+")
_AS_OBJECT = ":object"


def slot_names(slots: Mapping[str, Type]) -> dict[str, str]:
    """A name for each slot's code.

    A plain name stays. Other code is named by its last attribute, or else by its type, with a
    number from 2 if that name is taken.
    """
    names = {code: code for code in slots if _NAME.fullmatch(code)}
    for code, type in slots.items():
        if code not in names:
            plain = _NAME.fullmatch(code.strip()) or _PATH.fullmatch(code.strip())
            stem = plain[0].rpartition(".")[2] if plain else type.name + "s" * type.is_list
            choices = (f"{stem}{n if n > 1 else ''}" for n in range(1, len(slots) + 1))
            names[code] = next(name for name in choices if name not in names.values())
    return names


def renamed(text: str, names: Mapping[str, str]) -> str:
    def rename(slot: re.Match[str]) -> str:
        code = slot[1] if slot[1] in names else slot[1].removesuffix(_AS_OBJECT)
        return f"{{{names.get(code, code)}{slot[1].removeprefix(code)}}}"

    return SLOT.sub(rename, text)


def rekeyed(
    translations: Iterable[tuple[str, str, str]], messages: Iterable[Message]
) -> Iterator[tuple[str, str, str]]:
    """Each language, text and translation, and again by slot names if the text is a message's.

    A key is matched by its wording and not by its code, so it still fits a message of the base
    whose slots have since been written another way.
    """
    by_wording: dict[str, list[Message]] = {}
    for message in messages:
        by_wording.setdefault(SLOT.sub("{}", message.template), []).append(message)
    for language, text, translated in translations:
        yield language, text, translated
        for message in by_wording.get(SLOT.sub("{}", text), ()):
            types = dict(message.slots)
            pairs = zip(SLOT.findall(text), SLOT.findall(message.template), strict=True)
            names = slot_names({code: types[name] for code, name in pairs if name in types})
            if renamed(text, names) == message.template != text:
                yield language, message.template, renamed(translated, names)
