"""What a job in CI relies on: no leak, nothing skipped in silence, and reports that are taken."""

import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import ROOT, uno, write
from typer.testing import CliRunner
from validating import run

from unodsl.cli import make_app

FAILING = (
    "tests:\n  - {name: %s, hands: {p1: [red 1, red 2], p2: [red 3]}, top: red 5, steps: %s}\n"
)
SECRETS = {
    "secrets.env": b"TOKEN=hunter2\nOTHER: [hunter2\n",
    "secrets.yaml": b"name: prod\nhunter2: hunter2\n",
    "ci.yaml": b"variables: {TOKEN: hunter2}\n",
    "latin.yaml": b"hunter2 \xe4",
    "title.yaml": b"name: hunter2",
}


@pytest.fixture(autouse=True)
def in_a_repository(tmp_path, monkeypatch):
    for folder in (".git", "rules/tests"):
        (tmp_path / "repo" / folder).mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "repo")


def validate(*arguments):
    return run("validate", "--playouts=0", *arguments)


def codes(*arguments):
    return [found["code"] for found in json.loads(validate("--format=json", *arguments).stdout)]


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * (n != "secrets.env")) for n in SECRETS]
)
@pytest.mark.parametrize("key", ["use", "extends", "ruleset", "link", "companion"])
@pytest.mark.sampled(4)
def test_no_text_is_shown_of_an_outside_file_that_is_no_rule_file(tmp_path, name, key):
    (tmp_path / name).write_bytes(SECRETS[name])
    if key in ("link", "companion"):
        write(Path("rules"), "extends: classic", "club.yaml")
        Path("rules/x.yaml" if key == "link" else "rules/tests/club.yaml").symlink_to(
            tmp_path / name
        )
    else:
        write(Path("rules"), f"{key}: ../../{name}\ntests: [{{hands: {{}}}}]", "club.yaml")
    for command in (["validate", "--playouts=0", *Path("rules").glob("*.yaml")], ["test", "rules"]):
        result = run(*command)
        assert (result.exit_code, "hunter2" in result.output) == (1, False)
        assert "outside-file" in result.output


def test_nor_of_the_checkouts_own_tokens_or_of_what_lies_in_an_outside_folder(tmp_path):
    write(Path(".git"), "extraheader = hunter2", "config")
    write(tmp_path, "extends: classic", "hunter2.yaml")
    write(Path("rules"), f"use: [../.git/config, {tmp_path}/hunter3.yaml]")
    assert "hunter2" not in validate("rules").output
    assert codes("rules") == ["outside-file", "unknown-variant"]


def test_an_outside_rule_file_loads_unless_the_run_is_confined(tmp_path):
    write(tmp_path, "extends: classic", "parent.yaml")
    write(Path("rules"), "extends: ../../parent.yaml")
    assert codes("rules") == codes("--confine", "classic") == []
    assert codes("--confine", "rules") == ["outside-file"]
    for name in (".pre-commit-hooks.yaml", "examples/ci/.github/workflows/rules.yml"):
        assert "uno validate --confine" in (ROOT / name).read_text()


def test_nothing_in_a_folder_is_passed_over_in_silence(tmp_path):
    write(Path("rules"), "extends: classic")
    Path("rules/gone.yaml").symlink_to("nowhere")
    Path("rules/loop").symlink_to(".")
    Path("rules/out").symlink_to(tmp_path)
    Path("rules/more").symlink_to("../more")
    Path("more").mkdir()
    write(Path("more"), "use: [nope]", "more.yaml")
    os.mkfifo("rules/pipe.yaml")
    assert codes("rules") == [
        "unreadable-file",
        "unknown-variant",
        "outside-file",
        "unreadable-file",
    ]


@pytest.mark.slow
def test_the_tests_beside_a_file_run_and_a_failure_says_under_what():
    write(Path("rules"), "extends: classic\nrules: {r: {forbid: pass}}", "club.yaml")
    write(Path("rules/tests"), FAILING % ("x", "[p1 play red 3]"), "club.yaml")
    for result in (validate("rules/club.yaml"), run("test", "rules/club.yaml")):
        assert result.exit_code == 1
        assert "under `classic`" in result.output
        assert "`ruleset: ../club.yaml`" in result.output


@pytest.mark.slow
def test_a_parents_tests_run_under_its_child_unless_the_child_redoes_them():
    write(Path("rules"), "extends: classic\n" + FAILING % ("Ones", "[p1 play red 1]"), "club.yaml")
    child = "extends: club.yaml\nrules: {r: {forbid: play, when: card is 1 and top is 5}}\n"
    path = write(Path("rules"), child, "child.yaml")
    assert codes(path) == []
    assert codes(path, "--inherited") == ["test-failed"]
    assert "under rules/child.yaml" in run("test", "rules", "--inherited").output
    write(Path("rules"), child + FAILING % ("Ones", "[p1 cannot play red 1]"), "child.yaml")
    assert run("test", "rules", "--inherited").exit_code == 0


def test_junit_tells_passes_failures_and_errors_apart():
    write(Path("rules"), FAILING % ('"<a> \\e ##[error]"', "[p1 play red 1]"), "a.yaml")
    write(Path("rules"), FAILING % ("b", "[p1 cannot play red 1]"), "b.yaml")
    write(Path("rules"), "a: [", "c.yaml")
    result = run("test", "rules", "--format=junit")
    root = ElementTree.fromstring(result.stdout)
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    cases = [(case.get("name"), [part.tag for part in case]) for case in root.iter("testcase")]
    assert cases[:2] == [("<a> \\x1b ##[error]", []), ("b", ["failure"])]
    assert (result.exit_code, "##[" in result.output) == (1, False)


@pytest.mark.parametrize("arguments", [["--with=nope"], ["missing.yaml"], ["--set=hand_size=x"]])
def test_every_sarif_result_has_a_place_in_the_repository(arguments):
    path = write(Path("rules"), "extends: classic")
    (log,) = json.loads(validate(path, "--format=sarif", *arguments).stdout)["runs"]
    ((location,),) = (result["locations"] for result in log["results"])
    assert location["physicalLocation"]["artifactLocation"]["uri"] == "rules/rules.yaml"
    assert all(r["help"]["text"] and r["fullDescription"] for r in log["tool"]["driver"]["rules"])


def test_rules_are_read_from_standard_input():
    write(Path(), "rules: {r: {forbid: play, when: crad is 5}}", "mine.yaml")
    for name in ("-", "/dev/stdin"):
        arguments = ["validate", name, "--playouts=0"]
        result = CliRunner().invoke(make_app("validate"), arguments, input="use: [mine.yaml]")
        assert "mine.yaml:1:33: error[unknown-name]" in result.stdout


@pytest.mark.slow
def test_a_pipe_works_as_a_path():
    command = "$0 -m unodsl explain --rules <(echo 'extends: classic\nname: Piped')"
    done = subprocess.run(["bash", "-c", command, sys.executable], capture_output=True, text=True)
    assert done.stdout.startswith("Piped")


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    ["test", "explain", "explain --format html", "simulate --rounds 2 --backend python --rules"],
)
def test_no_command_hands_a_files_text_to_the_runner(command):
    name = '"##[error]x"'
    rules = f"extends: classic\nname: {name}\nabout: '::error::x'\n" + FAILING % (name, "[p2 draw]")
    done = uno(*command.split(), write(Path(), rules))
    output = done.stdout + done.stderr
    assert ("error]x" in output, "##[" in output, "\n::" in output) == (True, False, False)


@pytest.mark.slow
def test_a_file_format_is_utf_8_whatever_the_terminal():
    done = uno("explain", "coloradd", "--format=markdown", env={"PYTHONIOENCODING": "cp1252"})
    assert "▲" in done.stdout
