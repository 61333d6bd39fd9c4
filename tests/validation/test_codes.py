"""docs/diagnostics.md has every code, and each of its examples gets that code."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT
from validating import check_text

from unodsl.validation import playtest
from unodsl.validation.codes import ERRORS, WARNINGS

PAGE = (ROOT / "docs" / "diagnostics.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"(?ms)^### (\S+)\n(.*?)(?=^##|\Z)", PAGE))
IN_PLAY = {"no-table", "no-legal-move", "run-time-fault", "slow-rules"}
IN_PLAY |= {"endless-rules", "endless-round", "endless-match"}


def block(code, language):
    found = re.search(rf"(?s)```{language}\n(.*?)```", SECTIONS[code])
    return found and found[1]


def test_the_page_lists_every_code_with_its_meaning():
    assert list(SECTIONS) == [*ERRORS, *WARNINGS]
    assert all(meaning in SECTIONS[code] for code, meaning in (ERRORS | WARNINGS).items())


def test_the_source_uses_no_code_that_is_not_listed():
    call = re.compile(r'\b(?:fault|report\.error|warning|Diagnostic|Endless)\(\s*"([a-z-]+)",')
    sources = (ROOT / "unodsl").rglob("*.py")
    used = {code for path in sources for code in call.findall(path.read_text(encoding="utf-8"))}
    assert len(used) > 30
    assert used <= {*ERRORS, *WARNINGS}


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(code, marks=[pytest.mark.slow] * (code in IN_PLAY))
        for code in SECTIONS
        if block(code, "yaml")
    ],
)
@pytest.mark.sampled(4)
def test_an_example_gets_its_code_and_no_other(tmp_path, monkeypatch, code):
    monkeypatch.setattr(playtest, "_LEAST_SECONDS", 1)
    playouts = 5 if code == "slow-rules" else 150 * (code in IN_PLAY)
    (found,) = check_text(tmp_path, block(code, "yaml"), playouts)
    assert (found.code, found.severity) == (code, "error" if code in ERRORS else "warning")
    if shown := block(code, "text"):
        assert f"{found.line}:{found.column}: {found.message}".startswith(shown.rstrip(" .\n"))


@pytest.mark.slow
@pytest.mark.parametrize("code", [code for code in SECTIONS if not block(code, "yaml")])
def test_an_example_command_gets_its_code(tmp_path, code):
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = ["bash", "-c", block(code, "console").removeprefix("$ ")]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert (done.returncode, re.findall(r"(?:error|warning)\[(.*?)\]", done.stdout)) == (1, [code])
