import importlib.util
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from backends.agreement import UNOPTIMIZED, check_agreement
from support import load, write

import unodsl
from unodsl.backends.c import toolchain
from unodsl.bots.batch import Batch
from unodsl.simulation import native
from unodsl.simulation.native.source import generate

needs_compiler = pytest.mark.skipif(not any(toolchain.compilers()), reason="there is no C compiler")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(toolchain.platformdirs, "user_cache_path", lambda name: tmp_path / name)
    return tmp_path / "unodsl" / "native"


def test_no_text_of_a_rule_file_enters_generated_code(tmp_path):
    text = """
        name: zebra
        extends: classic
        variables: {zebra_count: {}}
        cards: {zebra: {wilds: 1, effect: say "zebra */"; zebra_count += 1}}
        actions: {zebra_call: {kind: call, when: zebra_count > 0, do: zebra_count = 0}}
    """
    compiled = load(write(tmp_path, text)).compiled
    assert "zebra" not in generate(compiled.machine("tallied").plan)
    assert all("zebra" not in compiled.machine(m).source for m in ("narrated", "traced", "tallied"))


def test_a_missing_compiler_is_named(cache, monkeypatch):
    monkeypatch.setattr(toolchain, "compilers", lambda: iter(()))
    with pytest.raises(native.Unavailable, match=r"no C compiler.*`native`"):
        native.prepare(load(), ["random"])


def test_a_plugins_python_is_named(tmp_path):
    plugin = """
        import unodsl

        @unodsl.hookimpl
        def register_verbs(register):
            register("cheer", lambda table: None)
    """
    rules = write(tmp_path, "extends: classic\nrules: {joy: {after: play, do: cheer}}")
    loaded = unodsl.load(rules, plugins=[write(tmp_path, plugin, "joy.py")])
    with pytest.raises(native.Unavailable, match=r"`cheer`.*joy\.py"):
        native.prepare(loaded, ["random"])
    with pytest.raises(native.Unavailable, match="the bot homemade"):
        native.prepare(load(), ["homemade"])


@needs_compiler
def test_builds_that_start_at_once_leave_one_library(cache):
    with ThreadPoolExecutor(4) as pool:
        paths = set(pool.map(lambda _: toolchain.build("int one(void) { return 1; }"), range(4)))
    assert list(cache.iterdir()) == list(paths)


@needs_compiler
def test_a_library_is_built_once_for_its_source_and_flags(cache, monkeypatch):
    first = toolchain.build("int x;")
    assert len({first, toolchain.build("int y;"), toolchain.build("int x;", UNOPTIMIZED)}) == 3
    monkeypatch.setattr(toolchain, "compilers", lambda: iter(()))
    assert toolchain.build("int x;") == first


@needs_compiler
def test_a_damaged_library_is_built_again(cache):
    rules = load()
    toolchain.build(generate(rules.compiled.machine("tallied").plan), UNOPTIMIZED).write_text("no")
    runner = native.prepare(rules, ["random"], UNOPTIMIZED)
    assert runner.play(Batch(("random",) * 3, 1, 0, 5)).rounds == 5


@pytest.mark.slow
@pytest.mark.skipif(not importlib.util.find_spec("ziglang"), reason="needs the extra `native`")
def test_the_extra_brings_a_compiler(cache, monkeypatch):
    monkeypatch.setattr(toolchain.shutil, "which", lambda command: None)
    assert list(toolchain.compilers()) == [[sys.executable, "-m", "ziglang", "cc"]]
    assert check_agreement(load("flip"), flags=toolchain.OPTIMIZED).rounds == 12
