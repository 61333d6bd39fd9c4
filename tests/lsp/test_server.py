import json
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.uris import to_fs_path
from support import uno

pytestmark = pytest.mark.slow

RULES = """\
extends: classic
use: [mercy]
variables:
  luck: {per: seat, about: "How *lucky* <b>one</b> is."}
rules:
  seven:
    after: play
    when: card is 7 and player.luck < mercy_limit
    do: next takes 1; player.luck += 1
tests:
  - name: It passes
    hands: {p1: [red 7, red 1], p2: [blue 1]}
    top: red 3
    steps: [p1 play red 7, expect: {sizes: {p2: 2}}]
  - name: It fails
    hands: {p1: [red 7, red 1], p2: [blue 1]}
    top: red 3
    steps: [p1 play red 7, expect: {sizes: {p2: 5}}]
"""
AWKWARD = (
    "\ufeffextends: classic\r\nrules:\r\n  a:\r\n    after: play\r\n"
    '    do: >\r\n      say "🎉🎉";\r\n      say "é🎉"; next tkaes 1\r\n'
)


def at(text, word, *, after=False):
    before = text[: text.index(word) + after * len(word)].split("\n")
    return types.Position(len(before) - 1, len(before[-1].encode("utf-16-le")) // 2)


def around(text, word):
    return types.Range(at(text, word), at(text, word, after=True))


@pytest.fixture(scope="module")
def rules(editor):
    (editor.folder / "rules.yaml").write_text(RULES, encoding="utf-8")
    editor.open("rules.yaml", RULES)
    return editor.file("rules.yaml")


def test_the_diagnostics_are_those_of_validate(editor, rules):
    report = json.loads(uno("validate", editor.folder / "rules.yaml", "--format", "json").stdout)
    expected = report["diagnostics"] if isinstance(report, dict) else report
    assert "test-failed" in [each["code"] for each in expected]
    found = editor.diagnostics("rules.yaml", *(each["code"] for each in expected))
    assert [(d.range.start.line + 1, d.message.partition("\nhint")[0]) for d in found] == [
        (each["line"], each["message"]) for each in expected
    ]


def test_a_fix_lands_right_with_emoji_crlf_and_folded_text(editor):
    editor.open("awkward.yaml", AWKWARD)
    (found,) = editor.diagnostics("awkward.yaml", "unknown-name")
    assert found.range == around(AWKWARD, "tkaes")
    asking = types.CodeActionParams(
        editor.file("awkward.yaml"), found.range, types.CodeActionContext([found])
    )
    (action,) = editor.ask("text_document_code_action", asking)
    (edit,) = action.edit.changes[editor.uri("awkward.yaml")]
    assert (edit.range, edit.new_text, action.is_preferred) == (found.range, "takes", True)
    editor.change("awkward.yaml", edit.range, edit.new_text)
    editor.diagnostics("awkward.yaml")


def test_positions_follow_the_encoding_that_was_agreed(editor_in_utf8):
    assert editor_in_utf8.capabilities.position_encoding == "utf-8"
    editor_in_utf8.open("awkward.yaml", AWKWARD)
    (found,) = editor_in_utf8.diagnostics("awkward.yaml", "unknown-name")
    assert found.range.start == types.Position(6, len('      say "é🎉"; next '.encode()))


def test_an_unsaved_change_shows_in_the_files_that_depend_on_it(editor):
    parent = "extends: classic\nsettings:\n  bonus: {default: 1}\n"
    (editor.folder / "parent.yaml").write_text(parent, encoding="utf-8")
    editor.open("child.yaml", "extends: parent.yaml\nset: {bonus: 2}\n")
    editor.diagnostics("child.yaml")
    editor.open("parent.yaml", parent)
    editor.change("parent.yaml", around(parent, "bonus"), "prize")
    editor.diagnostics("child.yaml", "unknown-setting")
    editor.close("parent.yaml")
    editor.diagnostics("child.yaml")

    (editor.folder / "parent.yaml").write_text(parent + "sett: {}\n", encoding="utf-8")
    changes = [types.FileEvent(editor.uri("parent.yaml"), types.FileChangeType.Changed)]
    editor.tell("workspace_did_change_watched_files", types.DidChangeWatchedFilesParams(changes))
    editor.diagnostics("parent.yaml", "unknown-key")
    editor.close("child.yaml")
    editor.diagnostics("parent.yaml")


def test_other_yaml_is_left_alone(editor, rules):
    editor.open("ci.yml", "name: CI\non: push\njobs: [\n")
    asking = types.CompletionParams(editor.file("ci.yml"), types.Position(1, 0))
    assert editor.ask("text_document_completion", asking) is None
    editor.open("after.yaml", "extends: classic\n")
    editor.diagnostics("after.yaml")
    assert editor.uri("ci.yml") not in editor.client.diagnostics


def test_a_phrase_is_completed_with_its_blanks(editor):
    text = 'extends: classic\nrules:\n  a:\n    after: play\n    do: say "🎉"; next ow'
    editor.open("half.yaml", text)
    asking = types.CompletionParams(editor.file("half.yaml"), at(text, " ow", after=True))
    item = editor.ask("text_document_completion", asking).items[0]
    assert (item.label, item.text_edit.new_text) == ("owes 1", "owes ${1:1}")
    assert item.text_edit.range == around(text, "ow")
    assert "debt" in item.documentation


def test_hover_gives_the_about_as_text(editor, rules):
    found = editor.ask("text_document_hover", types.HoverParams(rules, at(RULES, "luck <")))
    assert r"How \*lucky\* \<b>one\</b> is." in found.contents.value


@pytest.mark.parametrize(
    ("word", "file", "line"),
    [("takes", "base.yaml", "  take:"), ("mercy_limit", "mercy.yaml", "  mercy_limit:")],
)
def test_a_definition_lies_in_the_base_or_a_variant(editor, rules, word, file, line):
    found = editor.ask("text_document_definition", types.DefinitionParams(rules, at(RULES, word)))
    path = Path(to_fs_path(found.uri))
    assert path.name == file
    assert path.read_text("utf-8").split("\n")[found.range.start.line].startswith(line)


def test_references_reach_files_that_are_not_open(editor, rules):
    heir = "extends: rules.yaml\nrules:\n  b: {after: draw, do: player.luck = 0}\n"
    (editor.folder / "heir.yaml").write_text(heir, encoding="utf-8")
    asking = types.ReferenceParams(types.ReferenceContext(False), rules, at(RULES, "luck:"))
    found = editor.ask("text_document_references", asking)
    assert [(each.uri, each.range.start.line) for each in found] == [
        (rules.uri, 7),
        (rules.uri, 8),
        (editor.uri("heir.yaml"), 2),
    ]


def test_the_outline_and_the_colours(editor, rules):
    found = editor.ask("text_document_document_symbol", types.DocumentSymbolParams(rules))
    assert [[c.name for c in each.children or ()] for each in found][2:] == [
        ["luck"],
        ["seven"],
        ["It passes", "It fails"],
    ]
    data = editor.ask("text_document_semantic_tokens_full", types.SemanticTokensParams(rules)).data
    legend, line, column, colors = editor.capabilities.semantic_tokens_provider.legend, 0, 0, {}
    for down, right, length, type, _ in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, right + (0 if down else column)
        colors[RULES.split("\n")[line][column : column + length]] = legend.token_types[type]
    wanted = {"takes": "method", "7": "enumMember", "1": "number", "and": "keyword"}
    assert {word: colors[word] for word in wanted} == wanted


def test_a_lens_runs_its_test(editor, rules):
    lenses = editor.ask("text_document_code_lens", types.CodeLensParams(rules))
    assert [lens.range.start.line for lens in lenses] == [10, 14]
    commands = (types.ExecuteCommandParams(x.command.command, x.command.arguments) for x in lenses)
    passed, failed = (editor.ask("workspace_execute_command", each) for each in commands)
    assert passed == {"passed": True, "message": "Passed: It passes"}
    assert not failed["passed"]
    assert "expected 5, found 2" in failed["message"]
