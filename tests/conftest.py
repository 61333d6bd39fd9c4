import os
import shutil
import tempfile

import pytest

_HOME = pytest.StashKey[str]()


def pytest_configure(config):
    """Caches and saves go to a scratch folder, which xdist's workers inherit and share."""
    if not hasattr(config, "workerinput"):
        config.stash[_HOME] = home = tempfile.mkdtemp(prefix="unodsl-tests-")
        os.environ["XDG_CACHE_HOME"] = f"{home}/cache"
        os.environ["XDG_DATA_HOME"] = f"{home}/data"
        for name in ("LANGUAGE", "LC_MESSAGES", "NO_COLOR"):
            os.environ.pop(name, None)
        os.environ["LANGUAGE"] = "en"


def pytest_unconfigure(config):
    if _HOME in config.stash:
        shutil.rmtree(config.stash[_HOME], ignore_errors=True)
