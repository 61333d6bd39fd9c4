"""Slips planted in the bundled files: each is reported where it is, or else is harmless."""

import random
import re

import pytest
from fuzz.damage import damage
from support import ROOT, library

from unodsl.diagnostics import Source
from unodsl.syntax.nodes import Items, Pairs, read_yaml
from unodsl.validation.check import check_file
from unodsl.validation.codes import ERRORS, WARNINGS
from unodsl.validation.excerpts import render
from unodsl.validation.formats import as_github, as_sarif

FILES = sorted([*(ROOT / "rulesets").rglob("*.yaml"), *(ROOT / "plugins").rglob("*.yaml")])
PROSE = {"about", "name", "title", "label", "icon", "aliases", "symbols", "translations", "word"}
# What other lines refer to: a slip there is another name, and it is those lines that fail.
DECLARING = {
    "phrase",
    "also",
    "reserves",
    "stages",
    "words",
    "colors",
    "choices",
    "slots",
    "default",
}
NAMED = {"cards", "attributes", "settings", "variables", "zones", "functions", "gates", "verbs"}
NAMED |= {"actions", "rules"}


def without_tests(path):
    return re.sub(r"(?ms)^tests:.*?(?=^[a-z]|\Z)", "", path.read_text(encoding="utf-8"))


def checked(path, text):
    found = check_file(library(), Source(str(path), text, str(path)), (), 0).diagnostics
    assert {each.code for each in found} <= {*ERRORS, *WARNINGS}
    for each in found:
        assert not re.search(r"__ANON|\$END|<block|<scalar|token|Traceback", each.message)
        assert all(line.isprintable() for line in render(each).replace("\u200d", "").split("\n"))
    as_github(found), as_sarif(found, "0")
    return found


def scalars(node, path=()):
    """Each scalar with the keys that lead to it, and whether it is a key itself."""
    if isinstance(node, Pairs):
        for key, value in node.pairs:
            yield key, path, True
            yield from scalars(value, (*path, key.text))
    elif isinstance(node, Items):
        for item in node.items:
            yield from scalars(item, path)
    else:
        yield node, path, False


def words_that_refer(text):
    """Keys of the language, and words in values that must name something."""
    for scalar, path, is_key in scalars(read_yaml(Source("", text))):
        if set(path[:1] + path[2:]) & (PROSE | DECLARING):
            continue
        if is_key and len(path) == 1 and path[0] in NAMED:
            continue
        raw = text[scalar.span.start : scalar.span.end]
        masked = re.sub(
            r'(?<=.)"[^"\n]*"|#.*|\b(let|for|race to) \w+', lambda m: " " * len(m[0]), raw
        )
        for word in re.finditer(r"(?<!\w)[a-z]\w{2,}", masked):
            yield scalar.span.start + word.start(), scalar.span.start + word.end()


def typo(text, chance):
    start, end = chance.choice(list(words_that_refer(text)))
    at = chance.randrange(start + 1, end)
    return text[:at] + chance.choice(["q", "zq"]) + text[at + chance.randrange(2) :], at


def wrong_type(text, chance):
    values = [
        scalar
        for scalar, path, is_key in scalars(read_yaml(Source("", text)))
        if not is_key and scalar.text and "default" not in path and "translations" not in path
    ]
    span = chance.choice(values).span
    tail = "\n" * text[: span.end].endswith("\n")
    wrong = chance.choice(["{a: [b]}", "[[a], [b]]"])
    return text[: span.start] + wrong + tail + text[span.end :], span.start


def lost_mark(text, chance):
    """Deletes a closing bracket of code."""
    marks = [
        found.start() + scalar.span.start
        for scalar, path, is_key in scalars(read_yaml(Source("", text)))
        if not is_key and path[-1] in ("when", "value", "effect") and "\n" not in scalar.text
        for found in re.finditer(r"\)", text[scalar.span.start : scalar.span.end])
    ]
    if not marks:
        return typo(text, chance)
    at = chance.choice(marks)
    return text[:at] + text[at + 1 :], at


def files(chance, count):
    """A file for each trial, the longer ones more often."""
    texts = [without_tests(path) for path in FILES]
    return chance.choices(
        list(zip(FILES, texts, strict=True)), [len(t) ** 0.5 for t in texts], k=count
    )


SEEDS = [(0, 10), *(pytest.param(seed, 100, marks=pytest.mark.slow) for seed in (1, 2))]


@pytest.mark.parametrize(("seed", "count"), SEEDS)
def test_a_typo_a_deletion_or_a_wrong_type_is_reported_on_its_line(seed, count):
    chance, missed = random.Random(seed), []
    for path, text in files(chance, count):
        planted, at = chance.choice([typo, typo, wrong_type, lost_mark])(text, chance)
        line = planted.count("\n", 0, at) + 1
        found = checked(path, planted)
        if (str(path), line) not in [(each.file, each.line) for each in found]:
            missed.append((path.name, planted.split("\n")[line - 1], *map(str, found[:2])))
    assert missed == []


@pytest.mark.parametrize(("seed", "count"), SEEDS)
def test_no_damage_gives_a_traceback_or_jargon(seed, count):
    chance = random.Random(seed)
    faulty = [bool(checked(path, damage(text, chance))) for path, text in files(chance, count)]
    assert sum(faulty) > count / 3
