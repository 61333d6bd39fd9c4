"""Each way to install gives a whole product, outside the checkout."""

import json
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from lsp.editing import Editor
from support import ROOT
from web.serving import Server, play_out

pytestmark = pytest.mark.slow

TYPO = "extends: classic\nrules:\n  a:\n    after: play\n    do: next tkaes 1\n"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def copied(folder):
    """A copy, so that building leaves nothing in the checkout."""
    copy = folder / "project"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    return copy


def built(project, target):
    run(sys.executable, "-m", "hatchling", "build", "-t", target, cwd=project)
    return next((project / "dist").iterdir())


def committed(project):
    who = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (("init",), ("add", "."), (*who, "commit", "-m", "Test")):
        run("git", *command, cwd=project)
    return f"git+{project.as_uri()}"


def test_the_wheel_claims_only_its_own_names(tmp_path):
    project = copied(tmp_path)
    with zipfile.ZipFile(built(project, "wheel")) as wheel:
        tops = {name.partition("/")[0] for name in wheel.namelist()}
        pages = {name for name in wheel.namelist() if "/static/" in name}
    files = (path for path in (project / "unodsl/web/static").rglob("*") if path.is_file())
    assert pages == {path.relative_to(project).as_posix() for path in files}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"unodsl", "unodsl_plugins"}


@pytest.mark.parametrize("way", ["wheel", "sdist", "git"])
def test_it_installs_and_runs_outside_the_checkout(tmp_path, monkeypatch, way):
    """One test for each way, since parallel workers would each install a fixture afresh."""
    project = copied(tmp_path)
    source = committed(project) if way == "git" else built(project, way)
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", source)
    shutil.rmtree(project)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    program = tmp_path / "venv/bin/uno"
    check_the_commands(program)
    check_the_server(program, tmp_path)
    check_the_studio(program, tmp_path)
    check_the_language_server(program, tmp_path)


def check_the_commands(program):
    def uno(*arguments, typed=""):
        return run(program, *arguments, input=typed)

    assert "wins the match" in uno(
        "play", "--rules", "classic.yaml", "--humans", "0", "--seed", "1"
    )
    assert "nosta" in uno("play", "--lang", "fi", "--seed", "1", typed="nosta\n").lower()
    uno("new", "ours")
    uno("validate", "--strict", "ours.yaml")
    assert uno("test", "ours.yaml").endswith("1 passed, 0 failed\n")
    assert "<style>" in uno("explain", "flip", "--format", "html")
    simulated = uno(
        "simulate", "--bots", "expert", "--rounds", "9", "--backend", "native", "--format", "json"
    )
    assert '"native"' in simulated
    uno("compare", "jump-in", "--rounds", "50", "--backend", "python", "--report", "report.html")
    run(program.with_name("python"), "-c", "import unodsl.terminal.screen.app")


def check_the_server(program, folder):
    with Server(folder / "served", uno=[program]) as server:
        check_the_page(server, "/")
        # Rules that are sent as text run in a process of their own.
        clients = server.table(text="extends: classic\nset: {hand_size: 2}", rounds=1, grace=0)
        assert len(clients[0].state["hand"]) >= 2
        play_out(clients)
        assert clients[0].state["over"]


def check_the_studio(program, folder):
    with Server(folder / "edited", "ours.yaml", command="studio", uno=[program]) as studio:
        check_the_page(studio, "/studio")
        file = studio.request("GET", "/api/studio", bearer=studio.key)[1]["file"]
        assert file["text"] == (folder / "ours.yaml").read_text(encoding="utf-8")
        _, found = studio.request("POST", "/api/studio/analysis", {"text": TYPO}, studio.key)
        assert ["takes" in json.dumps(fault) for fault in found["faults"]] == [True]


def check_the_page(server, path):
    status, page = server.request("GET", path)
    needed = re.findall(r'(?:src|href)="(?:\./)?(static/[^"]+)"', page.decode())
    assert status == 200 and any(name.endswith(".js") for name in needed)
    assert {server.request("GET", f"/{name}")[0] for name in needed} == {200}


def check_the_language_server(program, folder):
    editor = Editor(folder, "visual-studio-code", uno=[str(program)])
    try:
        editor.open("typo.yaml", TYPO)
        (found,) = editor.diagnostics("typo.yaml", "unknown-name")
        assert "takes" in found.message
    finally:
        editor.quit()
