"""Each way to install gives a whole product, outside the checkout."""

import shutil
import subprocess
import sys
import zipfile

import pytest
from support import ROOT

pytestmark = pytest.mark.slow


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


@pytest.fixture
def project(tmp_path):
    """A copy, so that building leaves nothing in the checkout."""
    copy = tmp_path / "project"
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


def test_the_wheel_claims_only_its_own_names(project):
    with zipfile.ZipFile(built(project, "wheel")) as wheel:
        tops = {name.partition("/")[0] for name in wheel.namelist()}
        pages = {name for name in wheel.namelist() if "/static/" in name}
    files = (path for path in (project / "unodsl/web/static").rglob("*") if path.is_file())
    assert pages == {path.relative_to(project).as_posix() for path in files}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"unodsl", "unodsl_plugins"}


@pytest.mark.parametrize("way", ["wheel", "sdist", "git"])
def test_it_installs_and_plays_outside_the_checkout(project, tmp_path, way):
    source = committed(project) if way == "git" else built(project, way)
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", source)
    shutil.rmtree(project)

    def uno(*arguments, typed=""):
        return run(tmp_path / "venv/bin/uno", *arguments, cwd=tmp_path, input=typed)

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
    run(tmp_path / "venv/bin/python", "-c", "import unodsl.terminal.screen.app", cwd=tmp_path)
