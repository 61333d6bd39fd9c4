"""Runs the examples of README.md and docs/, each page from the top in a scratch folder.

The folder starts with copies of examples/ and rulesets/. A block's language says what it is:

- yaml: a rule file, which must pass `uno validate --strict` and its own tests.
- python: a script, which must run.
- console: each `$ ` line must succeed, and print the lines under it in that order. `...` stands
  for any text.

A first line such as `# friday.yaml` or `# bot.py` saves the block under that name. A comment on
the line above a block changes how it is treated:

- `<!-- example: fails -->`: the file has faults, or the commands end with status 1.
- `<!-- example: add to NAME -->`: the block goes on the end of that file, which is checked again.
- `<!-- example: skip, REASON -->`: a fragment, or something that another test runs.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from markdown_it import MarkdownIt
from support import ROOT
from typer.testing import CliRunner

from unodsl import UnoError
from unodsl.cli import make_app

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Example(NamedTuple):
    place: str
    line: int
    language: str
    marker: str
    text: str


def examples(page):
    text = page.read_text(encoding="utf-8")
    for token in MarkdownIt().parse(text):
        if token.type == "fence":
            line = token.map[0] + 1
            above = "\n".join(text.split("\n")[: line - 1]).rstrip().rpartition("\n")[2]
            marker = re.search(r"<!-- example: (.*?) -->", above)
            language, place = token.info.strip(), f"{page.name}:{line}"
            yield Example(place, line, language, marker[1] if marker else "", token.content)


def saved(example, suffix):
    if example.marker.startswith("add to "):
        path = Path(example.marker.removeprefix("add to "))
        text = path.read_text(encoding="utf-8") + example.text
    else:
        named = re.match(r"# ([\w./-]+\.(?:ya?ml|py))\n", example.text)
        path, text = Path(named[1] if named else f"line-{example.line}{suffix}"), example.text
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def check_rule_file(example):
    path = saved(example, ".yaml")
    commands = [["validate", "--strict"]]
    commands += [["test"]] if re.search("^tests:", path.read_text(encoding="utf-8"), re.M) else []
    runs = [CliRunner().invoke(make_app(c[0]), [*c, str(path)]) for c in commands]
    said = "\n".join(f"{run.output}{run.exception or ''}" for run in runs)
    assert all(isinstance(run.exception, SystemExit | UnoError | None) for run in runs), said
    status = max(run.exit_code for run in runs)
    assert status == (example.marker == "fails"), f"{example.place}\n{said}"


def run(command, example):
    tools = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command,
        env={**os.environ, "PATH": tools, "PYTHONUTF8": "1", "NO_COLOR": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
    )
    assert done.returncode == (example.marker == "fails"), f"{example.place}\n{done.stdout}"
    return done.stdout


def check_script(example):
    run([sys.executable, saved(example, ".py")], example)


def check_console(example):
    before, *commands = re.split(r"^\$ ", example.text.replace("\\\n", ""), flags=re.M)
    assert commands and not before, f"{example.place}: begin with a `$ ` line"
    for command, *shown in map(str.splitlines, commands):
        output = run(["bash", "-c", command], example)
        rest = " ".join(output.split())
        for piece in (" ".join(part.split()) for line in shown for part in line.split("...")):
            assert piece in rest, f"{example.place}: `{command}` lacks {piece!r}\n{output}"
            rest = rest[rest.index(piece) + len(piece) :]


CHECKS = {"yaml": check_rule_file, "python": check_script, "console": check_console}


@pytest.mark.slow
@each_page
def test_every_example_runs(page, tmp_path, monkeypatch):
    for folder in ("examples", "rulesets"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    for example in examples(page):
        if example.language in CHECKS and not example.marker.startswith("skip"):
            CHECKS[example.language](example)


@each_page
def test_no_example_is_left_out_without_a_reason(page):
    for example in examples(page):
        assert re.fullmatch(r"|fails|add to \S+|skip, .+", example.marker), example.place
        if example.language in ("sh", "bash", "shell", "py", "pycon", "yml"):
            assert example.marker.startswith("skip"), f"{example.place}: use one of {[*CHECKS]}"


@each_page
def test_links_between_pages_lead_somewhere(page):
    inline = (
        t for block in MarkdownIt().parse(page.read_text("utf-8")) for t in block.children or ()
    )
    for target in filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline)):
        if ":" not in target:
            name, _, anchor = target.partition("#")
            path = page.parent / name if name else page
            assert path.exists(), target
            if anchor:
                headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
                assert anchor in [
                    re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings
                ]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("yaml", "extends: classic\nuse: [no-such-variant]\n"),
        ("python", "raise SystemExit(1)\n"),
        ("console", "$ echo one two\ntwo\none\n"),
        ("console", "$ false\n"),
    ],
)
def test_a_wrong_example_is_caught(language, text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(AssertionError, match="page:1"):
        CHECKS[language](Example("page:1", 1, language, "", text))
