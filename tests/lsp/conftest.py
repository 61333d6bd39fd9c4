import pytest
from lsp.editing import Editor


def running(tmp_path_factory, posing_as):
    editor = Editor(tmp_path_factory.mktemp("my rules é").resolve(), posing_as)
    yield editor
    editor.quit()


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    yield from running(tmp_path_factory, "visual-studio-code")


@pytest.fixture(scope="module")
def editor_in_utf8(tmp_path_factory):
    yield from running(tmp_path_factory, "neovim@v0.11.0")
