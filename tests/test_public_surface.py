"""The product offers just what `surface.yaml` lists, and the manual describes it."""

import re
from functools import cache
from pathlib import Path

import pytest
from support import ROOT
from surface import FINDERS, parsed

LISTED = parsed(Path(__file__).with_name("surface.yaml").read_text(encoding="utf-8"))
INTERNAL = LISTED.pop("internal")
# The pages on keys, phrases and variants are generated, and that on diagnostics has its own test.
DESCRIBED_BY_HAND = ("python", "learning", "commands", "server", "pre_commit", "bots")


def entries(tree, *path):
    if isinstance(tree, dict):
        below = (entries(branch, *path, name) for name, branch in tree.items())
        # A file that defines nothing is still promised by its name.
        return set().union(*below) if tree else {path}
    return {(*path, leaf) for leaf in (tree.split() if isinstance(tree, str) else tree)}


def bare(entry):
    """Without its parameters."""
    return (*entry[:-1], entry[-1].partition("(")[0])


def differences(found, promised, internal):
    found = {bare(entry) if bare(entry) in internal else entry for entry in found}
    listed = promised | internal
    return sorted(
        [f"gone: {' > '.join(entry)}" for entry in listed - found]
        + [f"not in surface.yaml: {' > '.join(entry)}" for entry in found - listed]
    )


@pytest.mark.parametrize("find", FINDERS, ids=lambda find: find.__name__)
def test_nothing_listed_has_gone_and_nothing_unlisted_has_come(find):
    topic = find.__name__
    internal = entries(INTERNAL.get(topic, []), topic)
    found = differences(entries(find(), topic), entries(LISTED[topic], topic), internal)
    assert not found, "\n".join(found)


def test_every_topic_of_the_list_is_checked():
    assert list(LISTED) == [find.__name__ for find in FINDERS]


def test_a_loss_a_gain_and_a_changed_parameter_are_each_reported():
    promised = entries({"Game": "seed view(seat)", "plain": {}})
    found = entries({"Game": ["view(player)", "start(mode)", "mood"]})
    assert differences(found, promised, entries({"Game": "start"})) == [
        "gone: Game > seed",
        "gone: Game > view(seat)",
        "gone: plain",
        "not in surface.yaml: Game > mood",
        "not in surface.yaml: Game > view(player)",
    ]


@cache
def code_in_the_manual():
    pages = (page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    spans = (re.findall(r"^```.*?^```|`[^`]+`", page, re.DOTALL | re.MULTILINE) for page in pages)
    return "\n".join(span for found in spans for span in found)


@pytest.mark.parametrize("topic", DESCRIBED_BY_HAND)
def test_the_manual_names_each_promise(topic):
    names = {bare(entry)[-1].partition("=")[0] for entry in entries(LISTED[topic])}
    names = {name.split()[-1].replace("{code}", "CODE") for name in names if not name.isupper()}
    pattern = r"(?<![\w-]){}(?![\w-])"
    code = code_in_the_manual()
    assert sorted(n for n in names if not re.search(pattern.format(re.escape(n)), code)) == []
