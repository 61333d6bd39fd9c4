import pytest
from support import uno
from web.serving import Server

pytestmark = pytest.mark.slow

OURS = "# Ours\r\nextends: parents/old.yaml\r\nset: {bonus: 2}\r\n"


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    folder = tmp_path_factory.mktemp("studio")
    (folder / "parents").mkdir()
    (folder / "parents" / "old.yaml").write_text("extends: classic\nuse: [bonus.yaml]\n")
    (folder / "parents" / "bonus.yaml").write_text("settings: {bonus: {default: 1}}\n")
    (folder / "other.yaml").write_text("extends: classic\nname: hunter2\n")
    (file := folder / "ours.yaml").write_bytes(OURS.encode("utf-16"))
    with Server(folder / "data", file, "--public", command="studio") as server:
        server.file = file
        yield server


def errors(studio, text):
    status, found = studio.request("POST", "/api/studio/analysis", {"text": text})
    assert status == 200, found
    return [each for each in found["faults"] if each["severity"] == "error"]


def test_the_studio_needs_the_key(server):
    for method, path in (("GET", ""), ("POST", "/analysis"), ("PUT", "/file")):
        assert server.request(method, f"/api/studio{path}", {"text": ""})[0] == 401
    assert server.request("GET", "/api/studio", bearer=server.key)[1]["file"] is None
    assert (
        server.request("PUT", "/api/studio/file", {"text": "", "stamp": ""}, server.key)[0] == 403
    )


def test_only_the_owner_reads_and_writes_the_file_which_keeps_its_encoding(studio):
    assert studio.request("GET", "/api/studio")[1]["file"] is None
    file = studio.request("GET", "/api/studio", bearer=studio.key)[1]["file"]
    body = {"text": file["text"].replace("2", "3") + "# é\n", "stamp": file["stamp"]}
    assert studio.request("PUT", "/api/studio/file", body)[0] == 403
    assert studio.request("PUT", "/api/studio/file", body, studio.key)[0] == 200
    saved = (OURS.replace("2", "3") + "# é\r\n").encode("utf-16")
    assert studio.file.read_bytes() == saved
    assert studio.request("PUT", "/api/studio/file", body | {"text": ""}, studio.key)[0] == 409
    assert studio.file.read_bytes() == saved


def test_the_text_reaches_the_files_that_the_file_builds_on_and_no_other(studio):
    assert errors(studio, OURS) == []
    assert studio.make(text=OURS)[0] == 201
    other = studio.file.with_name("other.yaml")
    for reference in ("other.yaml", other):
        assert "opens no files" in errors(studio, f"extends: {reference}\n")[0]["message"]


def test_nor_does_a_text_that_is_a_base_of_its_own(studio):
    variant = studio.file.parent / "parents" / "bonus.yaml"
    for reference in (variant, variant.with_name("bonsu.yaml")):
        found = errors(studio, f"extends: none\nuse: ['{reference}']\n")
        assert any("opens no files" in each["message"] for each in found), found


@pytest.mark.parametrize(
    ("question", "body"),
    [
        ("nothing", {}),
        ("analysis", {"text": 5}),
        ("completions", {"at": "x"}),
        ("change", {"change": "x", "section": "rules", "name": "a"}),
        ("change", {"change": "moment", "section": "rules", "name": "a", "role": "x", "step": "y"}),
        ("change", {"change": "add", "section": "rules", "text": "rules: [\n"}),
        ("change", {"change": "choice", "rules": "none such", "use": [], "drop": [], "set": {}}),
        ("move", {"scenario": {"hands": 3}}),
        (
            "move",
            {"scenario": {"hands": {"p1": ["red 1"], "p2": ["red 2"]}}, "seat": 9, "action": ""},
        ),
        ("rulebook", {"text": "extends: nothing\n"}),
    ],
)
def test_a_bad_request_is_refused_in_words(studio, question, body):
    body = {"text": "extends: classic\n", **body}
    status, answer = studio.request("POST", f"/api/studio/{question}", body, studio.key)
    assert status in (400, 404, 409) and "past the limit" not in answer["error"]


def test_a_file_in_no_folder_is_refused(tmp_path):
    done = uno("studio", tmp_path / "nowhere" / "a.yaml")
    assert done.returncode == 1 and "there is no folder" in done.stderr
