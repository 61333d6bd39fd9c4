"""`uno validate` and `uno schema`, as CI and editors use them."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from support import ROOT, uno, write
from validating import run

from unodsl.cli.paths import in_folder

BUNDLED = [path for top in ("rulesets", "plugins") for path in in_folder(ROOT / top)]
TYPO = "extends: classic\nuse: [jumpin]\n"
WARNING = "extends: classic\nvariables: {x: {}}\n"
HOSTILE = r'"\e[2J\n::error::x\r ##[group]y %0A [red](z) {0} \u202e"'


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def validate(text, *flags, name="rules.yaml"):
    return run("validate", write(Path(), text, name), "--playouts", "0", *flags)


@pytest.mark.parametrize(
    ("text", "flags", "status"),
    [
        ("extends: classic", ["--strict"], 0),
        (WARNING, [], 0),
        (WARNING, ["--strict"], 1),
        (TYPO, [], 1),
        ("", [], 1),
        ("extends: classic", ["missing.yaml"], 1),
        (TYPO, ["--format", "xml"], 2),
        (TYPO, ["--playouts", "-1"], 2),
    ],
)
def test_the_exit_status_tells_the_outcome(text, flags, status):
    result = validate(text, *flags)
    assert result.exit_code == status
    assert isinstance(result.exception, SystemExit | None)


def test_bots_play_150_rounds_at_every_table_by_default():
    output = run("validate", "classic").stdout
    assert int(re.search(r"ok \((\d+) rounds played at tables of 2 to 10\)", output)[1]) >= 150


def test_a_folder_is_searched_and_a_shared_fault_is_shown_once(tmp_path):
    for folder in ("rules/deep", "rules/.hidden"):
        Path(folder).mkdir(parents=True)
    write(tmp_path, TYPO, "rules/parent.yaml")
    write(tmp_path, "extends: ../parent.yaml", "rules/deep/a.yaml")
    write(tmp_path, WARNING, "rules/deep/b.YML")
    write(tmp_path, "not: rules", "rules/.hidden/c.yaml")
    found = json.loads(run("validate", "rules", "--playouts=0", "--format=json").stdout)
    assert [each["file"] for each in found] == ["rules/deep/b.YML", "rules/parent.yaml"]


def test_json_has_the_promised_keys():
    assert json.loads(validate("extends: classic", "--format=json").stdout) == []
    assert json.loads(validate(TYPO, "--format=json").stdout) == [
        {
            "file": "rules.yaml",
            "line": 2,
            "column": 7,
            "severity": "error",
            "code": "unknown-variant",
            "message": "there is no variant or file `jumpin`",
            "hint": "did you mean `jump-in`?",
            "fixes": [
                {
                    "text": "jump-in",
                    "edits": [
                        {
                            "file": "rules.yaml",
                            "line": 2,
                            "column": 7,
                            "end_line": 2,
                            "end_column": 13,
                            "text": "jump-in",
                        }
                    ],
                }
            ],
        }
    ]


def test_a_plugin_file_that_fails_is_reported_in_the_format_asked_for():
    result = validate(TYPO, "--format=json", "--plugin", write(Path(), "1 / 0", "broken.py"))
    assert [found["code"] for found in json.loads(result.stdout)] == ["plugin"]


def test_a_file_that_notepad_gave_another_ending_is_pointed_out():
    write(Path(), TYPO, "note.yaml.txt")
    assert "did you mean `note.yaml.txt`?" in run("validate", "note.yaml").stdout


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("extends: clbu", "did you mean `club.yaml`?"),
        ("extends: clasic", "did you mean `classic`?"),
        ("extends: zzzz", "give the path of a file, or a name that `uno list` shows"),
        ("rules: {r: {after: paly, do: reverse}}", "did you mean `pay` or `play`?"),
    ],
)
def test_an_unknown_name_gets_the_likely_ones(text, hint):
    write(Path(), "extends: classic", "club.yaml")
    assert [found["hint"] for found in json.loads(validate(text, "--format=json").stdout)] == [hint]


def test_the_bundled_base_has_no_warnings():
    result = run("validate", "base", "--strict", "--playouts=0")
    assert (result.exit_code, result.stdout) == (0, "unodsl/rulesets/base.yaml: ok\n")


def test_notes_stand_under_their_file_and_are_cut_short():
    rule = '  r{0}: {{after: play, when: round is {0}00, do: say "x"}}\n'
    path = write(Path(), f"{WARNING}rules:\n{''.join(map(rule.format, range(1, 13)))}")
    lines = run("validate", path, "--playouts=1").stdout.splitlines()
    assert lines[0].startswith("rules.yaml: no errors (")
    assert lines[1] == "  rules.yaml:4: note: play never reached the rule `r1`"
    assert lines[11] == "  and 2 more notes"


def test_github_gets_one_escaped_command_for_each_fault():
    assert validate(TYPO, "--format=github", name="a,b%.yaml").stdout == (
        "::error file=a%2Cb%25.yaml,line=2,col=7,endLine=2,endColumn=13,title=unknown-variant::"
        "a,b%25.yaml:2:7: there is no variant or file `jumpin`%0Ahint: did you mean `jump-in`?\n"
    )


def test_the_real_command_gives_github_its_own_commands_and_no_others():
    path = write(Path(), f"extends: classic\nuse: [{HOSTILE}]\n")
    (line,) = uno("validate", path, "--format=github").stdout.splitlines()
    assert line.startswith("::error file=rules.yaml,line=2,")
    assert "##[" not in line


def test_sarif_gives_each_result_its_rule_and_region():
    log = json.loads(validate(TYPO, "--format=sarif", name="our rules.yaml").stdout)
    ((result,), rules) = log["runs"][0]["results"], log["runs"][0]["tool"]["driver"]["rules"]
    assert rules[result["ruleIndex"]]["id"] == result["ruleId"] == "unknown-variant"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "our%20rules.yaml"},
        "region": {"startLine": 2, "startColumn": 7, "endColumn": 13},
    }


@pytest.mark.slow
@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="SARIF_SCHEMA names no schema file")
@pytest.mark.parametrize("text", ["extends: classic", WARNING, TYPO + "use: []", f"{HOSTILE}: 1"])
def test_sarif_passes_its_schema(text):
    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text(encoding="utf-8"))
    log = json.loads(validate(text, "--format=sarif", "--with=nothing").stdout)
    jsonschema.validate(log, schema, format_checker=jsonschema.FormatChecker())


@pytest.mark.parametrize("format", ["text", "json", "github", "sarif"])
def test_a_files_text_cannot_steer_a_terminal_or_a_runner(format):
    text = f"extends: classic\nuse: {HOSTILE}\n{HOSTILE}: 1\n"
    output = validate(text, "--format", format, name="::warning::x.yaml").stdout
    lines = output.split("\n")
    assert all(line.isprintable() for line in lines)
    assert "##[" not in output
    assert sum(line.lstrip().startswith("::") for line in lines) == (2 if format == "github" else 0)


def test_the_schema_describes_every_key_and_catches_slips():
    schema = json.loads(run("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    records = [schema, *schema["definitions"].values()]
    assert all(key["description"] for r in records for key in r.get("properties", {}).values())
    assert "jump-in" in schema["definitions"]["variant"]["anyOf"][0]["enum"]
    validator = jsonschema.Draft7Validator(schema)
    assert validator.is_valid(
        yaml.safe_load("use: jump-in\ncolours: [red]\ncards: {x: {wilds: '4'}}")
    )
    for slip in (
        "uses: [jump-in]",
        "cards: {x: {points: many}}",
        "set: {hand-size: many}",
        "tests: [{steps: [play red 5]}]",
        "rules: {x: {aftr: play}}",
        "variables: {x: {per: player}}",
        "tests: [{steps: [{expect: {trun: p1}}]}]",
    ):
        assert not validator.is_valid(yaml.safe_load(slip))


@pytest.mark.slow
def test_every_bundled_file_passes_the_schema_under_check_jsonschema(tmp_path):
    pytest.importorskip("check_jsonschema")
    schema = write(tmp_path, run("schema").stdout, "schema.json")
    files = [*BUNDLED, *in_folder(ROOT / "examples")]
    command = [sys.executable, "-m", "check_jsonschema", "--schemafile", schema, *files]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.slow
def test_the_pre_commit_hook_passes_sound_rules_and_stops_a_typo(tmp_path):
    """The hook runs from this environment, so that the test installs nothing."""
    pytest.importorskip("pre_commit")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PRE_COMMIT_HOME": str(tmp_path / ".cache"), "PATH": path}

    def pre_commit(*arguments):
        command = [sys.executable, "-m", "pre_commit", *arguments]
        return subprocess.run(command, env=env, capture_output=True, text=True)

    manifest = ROOT / ".pre-commit-hooks.yaml"
    assert pre_commit("validate-manifest", manifest).returncode == 0
    hooks = [{**hook, "language": "system"} for hook in yaml.safe_load(manifest.read_text())]
    config = json.dumps({"repos": [{"repo": "local", "hooks": hooks}]})
    shutil.copytree(ROOT / "examples" / "ci", tmp_path, dirs_exist_ok=True)
    write(tmp_path, config, ".pre-commit-config.yaml")
    write(tmp_path, "services: {}", "compose.yaml")
    for command in (["git", "init", "-q"], ["git", "add", "."]):
        subprocess.run(command, check=True)
    assert "Passed" in pre_commit("run", "--all-files").stdout
    write(tmp_path, TYPO, "rules/club.yaml")
    assert "did you mean `jump-in`?" in pre_commit("run", "--all-files").stdout


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_the_example_workflow_passes_actionlint():
    workflow = ROOT / "examples" / "ci" / ".github" / "workflows" / "rules.yml"
    assert subprocess.run(["actionlint", workflow]).returncode == 0


@pytest.mark.slow
def test_the_example_workflow_diffs_a_ruleset_that_was_renamed(tmp_path):
    workflow = ROOT / "examples" / "ci" / ".github" / "workflows" / "rules.yml"
    script = yaml.safe_load(workflow.read_text())["jobs"]["validate"]["steps"][-1]["run"]
    text = "name: The club's rules\nextends: classic\nuse: [seven-zero]\nset: {hand_size: %d}\n"
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    subprocess.run([*git, "init", "-q"], check=True)
    for name, hand in (("old name.yaml", 7), ("new name.yaml", 5)):
        shutil.rmtree("rules", ignore_errors=True)
        Path("rules").mkdir()
        write(Path("rules"), text % hand, name)
        subprocess.run([*git, "add", "."], check=True)
        subprocess.run([*git, "commit", "-qm", name], check=True)
    summary = tmp_path / "summary.md"
    environment = {**os.environ, "GITHUB_STEP_SUMMARY": str(summary)}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", "-eo", "pipefail", "-c", script], env=environment, check=True)
    assert "old name.yaml" in summary.read_text()


@pytest.mark.parametrize(
    "text",
    [
        "cards: {blank: {per-color: 1, Points: 5}}",
        "variables: {x: {per: Seat}}\nrules: {r: {after: play, do: player.x += 1}}",
        "$schema: uno.schema.json",
        "set: {Hand Size: 5, show-symbols: Yes}",
    ],
)
def test_the_schema_and_the_loader_take_the_same_spellings(text, schema_validator):
    assert validate(f"extends: classic\n{text}").exit_code == 0
    schema_validator.validate(yaml.safe_load(text))


@pytest.fixture(scope="module")
def schema_validator():
    return jsonschema.Draft7Validator(json.loads(run("schema").stdout))
