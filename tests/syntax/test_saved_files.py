"""A file as people really save it gives the same game as a clean one."""

import codecs
import json
import unicodedata

import pytest
from support import load, slow_but, uno

CLEAN = """\
name: Kesä
extends: classic
use: [jump-in]
drop: [wild4]
colors: [red, yellow, green, blue, vihreä]
set: {hand_size: 5, show_symbols: true}
cards:
  on: {per_color: 1, effect: skip next}
rules:
  no:
    forbid: play
    when: card is red draw2 and color is vihreä
"""


def respelt(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new).encode()


SAVED = {
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": respelt("\n", "\r\n"),
    "CR": respelt("\n", "\r"),
    "Notepad's UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "big-endian UTF-16": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "loose accents": respelt("is vihreä", unicodedata.normalize("NFD", "is vihreä")),
    "document markers": f"%YAML 1.2\n---\n{CLEAN}...\n".encode(),
    "a closing marker": f"---\n{CLEAN}---\n".encode(),
    "no-break spaces": respelt("  ", "\xa0\xa0"),
    "a quoted number": respelt("5", '"5"'),
    "a leading zero": respelt("5", "05"),
    "yes": respelt("true", "Yes"),
    "empty keys": (CLEAN + "variables:\ntests:\nabout: ~\n").encode(),
    "one name for a list": respelt("[jump-in]", "jump-in"),
    "Jump-In": respelt("jump-in", "Jump-In"),
    "jump_in": respelt("jump-in", "jump_in"),
    "colours": respelt("color", "colour"),
    "Hand Size": respelt("hand_size", "Hand Size"),
    "Red +2": respelt("red draw2", "Red +2"),
    "Red Draw Two": respelt("red draw2", "Red Draw Two"),
    "a card dropped by its title": respelt("wild4", "Wild Draw Four"),
}


def meaning(folder, data):
    (folder / "rules.yaml").write_bytes(data)
    program = load(folder / "rules.yaml").program
    settings = [setting.value for setting in program.settings]
    return program.name, program.faces, settings, program.functions, program.procedures


@pytest.mark.parametrize("way", slow_but([*SAVED][::4], SAVED))
def test_the_game_is_the_same(tmp_path, way):
    assert meaning(tmp_path, SAVED[way]) == meaning(tmp_path, CLEAN.encode())


@pytest.mark.slow
@pytest.mark.parametrize("format", ["text", "json", "github", "sarif"])
def test_accents_survive_a_locale_that_is_not_utf_8(tmp_path, format):
    (tmp_path / "säännöt.yaml").write_bytes(respelt("is vihreä", "is vihreää"))
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = uno("validate", ".", "--format", format, cwd=tmp_path, env=env)
    assert (done.returncode, done.stderr) == (1, "")
    assert "unknown-name" in done.stdout
    if format == "json":
        (found,) = json.loads(done.stdout)
        assert (found["line"], found["column"], found["hint"]) == (12, 42, "did you mean `vihreä`?")
