import pytest


@pytest.fixture(autouse=True)
def cache_outside_the_home_folder(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
