import textwrap

import pytest
from support import library

from unodsl.authoring.workspace import Workspace


@pytest.fixture(scope="session")
def files():
    return Workspace(library().offers)


@pytest.fixture
def drafted(files, tmp_path):
    """The draft of an unsaved text, and the offset at which it had a `§`."""

    def draft(text, name="rules.yaml"):
        text, path = textwrap.dedent(text).lstrip("\n"), tmp_path.resolve() / name
        files.edit(path, text.replace("§", ""))
        return files.draft(path), text.find("§")

    return draft
