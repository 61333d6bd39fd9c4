import pytest
from support import load, uno
from typer.testing import CliRunner

from unodsl import UnoError
from unodsl.cli import make_app


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(make_app(arguments[0]), arguments)


def test_the_first_validate_test_and_play_all_work(tmp_path):
    assert "uno play --rules friday.yaml" in run("new", "friday").stdout
    assert run("validate", "--strict", "friday.yaml").exit_code == 0
    assert run("test", "friday.yaml").stdout.endswith("1 passed, 0 failed\n")
    flags = ("--humans", "0", "--rounds", "1", "--seed", "1")
    played = uno("play", "--rules", "friday.yaml", *flags, cwd=tmp_path)
    assert played.returncode == 0 and "wins round 1" in played.stdout


def test_its_test_needs_its_rule():
    run("new", "friday")
    assert run("test", "friday.yaml", "--without", "generous-five").exit_code == 1


@pytest.mark.parametrize(
    ("name", "file", "title"),
    [
        ("our-rules.yaml", "our-rules.yaml", "Our rules"),
        ("Mine.YML", "Mine.YML", "Mine"),
        ("Äiti's #1 {rules}", "Äiti's #1 {rules}.yaml", "Äiti's #1 {rules}"),
        ("v1.2", "v1.2.yaml", "V1.2"),
        ("null", "null.yaml", "Null"),
        ("FILE", "FILE.yaml", "FILE"),
        ("club/rules/no", "club/rules/no.yaml", "No"),
        ("classic", "classic.yaml", "Classic"),
        ("uno-call", "uno-call.yaml", "Uno call"),
    ],
)
def test_an_odd_name_gives_a_working_file(tmp_path, name, file, title):
    assert run("new", name).exit_code == 0
    rules = load(tmp_path / file)
    assert (rules.name, len(rules.deck)) == (title, 108)


def test_a_file_is_never_overwritten(tmp_path):
    (tmp_path / "friday.yaml").write_text("mine")
    assert "exists already" in str(run("new", "friday").exception)
    assert (tmp_path / "friday.yaml").read_text() == "mine"


@pytest.mark.parametrize("name", ["", " ", ".", "..", ".yaml", "club/", "a\nb", "what?", "con"])
def test_a_name_that_can_be_no_file_is_refused(tmp_path, name):
    assert isinstance(run("new", name).exception, UnoError)
    assert list(tmp_path.iterdir()) == []
