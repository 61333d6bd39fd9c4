"""Makes damaged inputs from sound ones. FUZZ_SEED and FUZZ_SCALE choose a run and its length."""

import os
import random
import re

SEED, SCALE = int(os.environ.get("FUZZ_SEED", 0)), int(os.environ.get("FUZZ_SCALE", 1))

JUNK = [*"[]{}:,#&*!|>'\"%@`-?.()=;\t\n\\“\0\u2028é", ": ", "- ", " #", "  ", "<<: ", "none", "0"]
JUNK += ["9" * 40, " if ", " not ", " where ", "..", "it", "[]", "-1", "²", "İ", "change: true"]
ODD_TEXTS = [
    "",
    " ",
    "p0",
    "p1",
    "p99",
    "-1",
    "0",
    "1000000000",
    "1" * 5_000,
    "none",
    "red 5",
    "wild",
]
ODD_TEXTS += ["red 5 / red 6", "/", "\0", "\ud800", "٣", "²", "{player}", "x" * 70_000, "..", "%s"]
ODD_VALUES = [None, True, -1, 0, 1, 21, 2**31, 2**64, -(2**70), 0.5, 1e308, [], {}, [[]], {"": {}}]


def chances(name, count):
    """A generator for each trial. What it prints tells how to make a failing input again."""
    for trial in range(count * SCALE):
        print(f"FUZZ_SEED={SEED}, {name}, trial {trial}")
        yield random.Random(f"{SEED} {name} {trial}")


def damage(text, chance):
    for _ in range(chance.choice([1, 1, 2, 5])):
        lines, at = text.split("\n"), chance.randrange(len(text) + 1)
        line = chance.randrange(len(lines))
        words = list(re.finditer(r"\w+", text)) or [re.match("", text)]
        word, other = chance.choice(words), chance.choice(words)
        text = chance.choice(
            [
                text[:at] + text[at + chance.randint(1, 3) :],
                text[:at] + chance.choice(JUNK) + text[at:],
                "\n".join(lines[:line] + lines[line + 1 :]),
                "\n".join([*lines[:line], chance.choice(lines), *lines[line:]]),
                text[: word.start()] + text[word.end() :],
                text[: word.start()] + chance.choice(JUNK) + text[word.end() :],
                *[text[: word.start()] + other[0] + text[word.end() :]] * 3,
            ]
        )
    return text


def _parts(data):
    yield data
    for inner in (
        data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    ):
        yield from _parts(inner)


def reshaped(data, chance, odd=(*ODD_VALUES, *ODD_TEXTS), whole=None):
    """Plain data with one part lost, doubled, damaged, or replaced by another."""
    whole = data if whole is None else whole
    if isinstance(data, (dict, list)) and data and (data is whole or chance.random() < 0.8):
        copy, key = (
            data.copy(),
            chance.choice([*data] if isinstance(data, dict) else range(len(data))),
        )
        if chance.random() < 0.15:
            del copy[key]
        else:
            copy[key] = reshaped(data[key], chance, odd, whole)
        return copy
    ways = [chance.choice(odd), chance.choice(odd), chance.choice([*_parts(whole)])]
    ways += [damage(data, chance)] if isinstance(data, str) else []
    ways += [data * chance.choice([2, 30])] if isinstance(data, list) else []
    return chance.choice(ways)
