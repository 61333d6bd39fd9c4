import pytest
from web.browsing import Devices, chromium
from web.serving import Server

# Every card fits and does nothing, so a test knows how its game will go.
PLAIN = """
name: Plain
extends: classic
drop: [skip, reverse, draw2, wild, wild4, stack-draw-two, wild-start-redraw, reverse-skips-for-two]
rules:
  anything-goes: {about: Any card fits., allow: match}
"""


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("owner")
    (folder / "plain.yaml").write_text(PLAIN)
    (folder / "private-notes.yaml").write_text("hunter2: [\n")
    return folder


@pytest.fixture(scope="session")
def server(home, tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("server") / "data", home / "plain.yaml", cwd=home
    ) as server:
        yield server


@pytest.fixture
def own_server(home, tmp_path):
    """For a test that kills it, or uses up an allowance."""
    with Server(tmp_path / "data", home / "plain.yaml") as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    """Not for the whole run, as Playwright holds this thread's event loop while it lasts."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def devices(browser):
    yield (devices := Devices(browser))
    devices.close()
    assert devices.faults == []
