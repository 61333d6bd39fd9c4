import gc
import os
import shutil
import tempfile
from collections import Counter

import pytest
from sharing import share_compiling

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
        # Many tests start the command afresh, which is slow without cached bytecode.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # As `uno` does: at the usual threshold, looking for garbage takes a quarter of the run.
    gc.set_threshold(100_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    cases = Counter()
    for item in items:
        if (mark := item.get_closest_marker("sampled")) and not item.get_closest_marker("slow"):
            if cases[item.function] % mark.args[0]:
                item.add_marker(pytest.mark.slow)
            cases[item.function] += 1


def pytest_collection_finish():
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def shared_compiling(request):
    with pytest.MonkeyPatch.context() as patch:
        if not request.node.get_closest_marker("compiles_afresh"):
            share_compiling(patch)
        yield


def pytest_unconfigure(config):
    if _HOME in config.stash:
        shutil.rmtree(config.stash[_HOME], ignore_errors=True)
