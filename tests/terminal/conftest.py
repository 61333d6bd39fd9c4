import pytest


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No game is saved in the real home, and the real locale and colours play no part."""
    monkeypatch.setattr(
        "unodsl.terminal.autosave.user_data_path", lambda *a, **k: tmp_path / "data"
    )
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for name in ("NO_COLOR", "LANGUAGE"):
        monkeypatch.delenv(name, raising=False)
