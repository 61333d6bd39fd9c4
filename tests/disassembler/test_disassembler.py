import ast
import re
import subprocess
import sys

import pytest
from backends.programs import made_up_rules
from support import load, slow_but, write
from typer.testing import CliRunner

from unodsl.backends.c import source as c_source
from unodsl.backends.c.layout import Layout
from unodsl.disassembler.__main__ import app

RULES = """
    extends: classic
    variables: {zebras: {per: seat}}
    verbs:
      graze:
        phrase: (player) grazes (amount)
        do: |
          let herd = amount * (2 + 1)
          player.zebras = herd
    rules:
      feed: {after: draw, when: count(player.hand) > 3 + 4, do: player grazes count(discard)}
"""


def shown(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def unnumbered(text):
    return re.sub(r"_(v|p|f|take)?\d+\b", "", text)


def unlabelled(text):
    return re.sub(r"\b\w+_((?:v|p|f|take)?\d+)\b", r"\1", text)


def test_linked_code_is_as_the_rules_wrote_it(tmp_path):
    text = unnumbered(shown(write(tmp_path, RULES), "--show", "code", "--only", "graze"))
    assert "procedure graze(player, amount):  # " in text
    assert "    herd = amount * (2 + 1)\n" in text
    assert "play" not in text.replace("player", "")


def test_the_plan_shows_what_was_folded_and_inlined(tmp_path):
    text = unnumbered(shown(write(tmp_path, RULES), "--only", "draw"))
    assert "listing draw(player) among moves:" in text
    assert "if not (length(hand[player]) <= 7):" in text
    assert "herd = amount * 3" in text
    assert "graze(" not in text


@pytest.mark.parametrize(
    ("stage", "store"), [("python", "s[ZEBRAS + "), ("c", "g->v[ZEBRAS + i] = x")]
)
def test_generated_code_has_the_names_of_the_rules(tmp_path, stage, store):
    text = unnumbered(shown(write(tmp_path, RULES), "--show", stage, "--only", "draw"))
    assert store in text
    assert "herd = " in text


@pytest.mark.parametrize("build", slow_but(["narrated"], ["narrated", "traced", "tallied"]))
def test_but_for_its_labels_the_python_is_what_runs(tmp_path, build):
    path = write(tmp_path, made_up_rules(5))
    printed = shown(path, "--show", "python", "--build", build)
    running = load(path).compiled.machine(build).source
    assert ast.dump(ast.parse(unlabelled(printed))) == ast.dump(ast.parse(running))
    assert "wordings[LOG" not in printed


def test_but_for_its_labels_the_c_is_what_is_built():
    plan = load("flip").compiled.machine("tallied").plan
    printed = unlabelled(shown("flip", "--show", "c"))
    built = c_source.generate(plan, Layout(plan))
    assert printed.replace('#include "runtime.h"', c_source.RUNTIME).split() == built.split()


@pytest.mark.parametrize(
    "flags", [["--show", "code"], ["--build", "traced"], ["--build", "tallied"]]
)
def test_every_sort_of_node_is_printed(tmp_path, flags):
    text = shown(write(tmp_path, made_up_rules(4)), *flags)
    assert " = ask choice " in text
    assert not re.search(r"None|\w+=", text)


@pytest.mark.parametrize("stage", ["code", "plan", "python", "c"])
@pytest.mark.sampled(2)
def test_a_rule_files_text_cannot_steer_the_terminal(tmp_path, stage):
    rules = 'extends: classic\nrules: {shout: {after: play, do: "say \\"\\e[31m\\u202e\\""}}'
    text = shown(write(tmp_path, rules), "--show", stage)
    assert text.replace("\n", "").isprintable()
    assert ("[31m" in text) == (stage in ("code", "plan"))


def test_an_unknown_name_is_an_error_with_a_hint():
    command = [sys.executable, "-m", "unodsl.disassembler", "--only", "darw"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert (
        done.stderr
        == "error: there is no `darw` here, or it has been inlined; did you mean `draw`?\n"
    )
