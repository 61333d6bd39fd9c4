import importlib.util
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from backends.agreement import UNOPTIMIZED, check_agreement
from support import calling_python, load, write

from unodsl.backends.c import toolchain
from unodsl.simulation import native
from unodsl.simulation.native.source import generate

needs_compiler = pytest.mark.skipif(not any(toolchain.compilers()), reason="there is no C compiler")
needs_gcc = pytest.mark.skipif(not shutil.which("gcc"), reason="there is no gcc")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.delenv("CC", raising=False)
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
    loaded = calling_python(tmp_path)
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


ONE = "int one(void) { return 1; }"
FLAG = "int flag(void) { return FLAG; }"


@needs_compiler
@pytest.mark.parametrize(
    "damage", [lambda whole: whole[:5000], lambda whole: b"", lambda whole: bytes(len(whole))]
)
def test_a_damaged_library_is_built_again(cache, damage):
    library = toolchain.build(ONE)
    library.write_bytes(damage(library.read_bytes()))
    assert toolchain.load(ONE).one() == 1
    assert len(list(cache.iterdir())) == 1


def write_compiler(path, flag):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f'#!/bin/sh\nexec gcc -DFLAG={flag} "$@"\n')
    path.chmod(0o755)


@needs_gcc
def test_each_cc_gets_its_own_library(cache, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_compiler(tmp_path / "mycc", 3)
    write_compiler(tmp_path / "my tools" / "cc", 4)
    (tmp_path / "flag.h").write_text("#define FLAG 5")
    commands = {
        "gcc -DFLAG=1": 1,
        " gcc '-DFLAG=1 + 1'": 2,
        "./mycc": 3,
        "env ./mycc": 3,
        "my tools/cc": 4,
        "'my tools/cc' -g": 4,
        "gcc -include flag.h": 5,
    }
    for command, flag in commands.items():
        monkeypatch.setenv("CC", command)
        assert toolchain.load(FLAG).flag() == flag
    write_compiler(tmp_path / "mycc", 66)
    monkeypatch.setenv("CC", "./mycc")
    assert toolchain.load(FLAG).flag() == 66


@needs_gcc
@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("gcc '-DX", "$CC is `gcc '-DX`: no closing quotation"),
        ("gcc-99", "$CC is `gcc-99`, and there is no such program"),
        ("''", "no such program"),
        (r"C:\tools\gcc.exe", r"$CC is `C:\tools\gcc.exe`, and there is no such program"),
        ("gcc --no-such-flag", "gcc --no-such-flag failed: "),
        ("true", "true failed: it wrote no library"),
        ("gcc -c", "what gcc -c builds cannot be loaded"),
    ],
)
def test_a_cc_that_does_not_work_is_named_and_no_other_is_used(cache, monkeypatch, command, said):
    toolchain.build(ONE)
    monkeypatch.setenv("CC", command)
    with pytest.raises(native.Unavailable, match=re.escape(said)):
        toolchain.load(ONE)


@needs_gcc
def test_a_library_that_would_end_the_process_is_not_loaded(cache, monkeypatch):
    monkeypatch.setenv("CC", "gcc")
    with pytest.raises(native.Unavailable, match="cannot be loaded"):
        toolchain.load("void _exit(int); __attribute__((constructor)) void end() { _exit(3); }")


def test_a_windows_path_keeps_its_backslashes(monkeypatch):
    program = r"C:\Program Files\LLVM\clang.exe"
    monkeypatch.setattr(toolchain, "_WINDOWS", True)
    monkeypatch.setattr(toolchain.shutil, "which", lambda command: command == program)
    for command, flags in ((program, []), (f'"{program}" -IC:\\include', [r"-IC:\include"])):
        monkeypatch.setenv("CC", command)
        assert list(toolchain.compilers()) == [[program, *flags]]


@pytest.mark.slow
@pytest.mark.skipif(not importlib.util.find_spec("ziglang"), reason="needs the extra `native`")
def test_the_extra_brings_a_compiler(cache, monkeypatch):
    monkeypatch.setattr(toolchain.shutil, "which", lambda command: None)
    assert list(toolchain.compilers()) == [[sys.executable, "-P", "-m", "ziglang", "cc"]]
    assert check_agreement(load("flip"), flags=toolchain.OPTIMIZED).rounds == 12


@pytest.mark.slow
@pytest.mark.skipif(not importlib.util.find_spec("ziglang"), reason="needs the extra `native`")
@pytest.mark.parametrize(
    ("target", "stage", "magic"),
    [
        # To link for Windows, zig would first spend over a minute on MinGW's own library.
        ("x86_64-windows-gnu", "-c", "6486"),
        ("aarch64-macos", "-shared", "cffaedfe"),
        ("x86_64-macos", "-shared", "cffaedfe"),
    ],
)
def test_the_c_builds_for_windows_and_macos(tmp_path, target, stage, magic):
    pytest.importorskip("pettingzoo")
    from unodsl.rl import source
    from unodsl.rl.table import Encoding

    # More faces than fit in 64 bits, and a counter that needs a jump buffer of its own.
    text = """
        extends: classic
        cards: {10..16: {per_color: 1}}
        rules: {odd: {forbid: play, when: 100 / count(next.hand) == 7}}
    """
    rules = load(write(tmp_path, text), use=["jump-in", "slap-six"])
    plan, encoding = rules.compiled.machine("tallied").plan, Encoding.of(rules, 3)
    libraries = {
        b"play_batch": generate(plan),
        b"memory_for": source.generate(plan, 3, encoding.stretches, encoding.actions[0]),
    }
    for export, code in libraries.items():
        assert "SET_JUMP(here)) result" in code
        (tmp_path / "rules.c").write_text(code, encoding="utf-8")
        command = [sys.executable, "-m", "ziglang", "cc", "-target", target, "rules.c", "-o", "out"]
        flags = [
            stage,
            "-std=gnu11",
            "-Werror=implicit-function-declaration",
            "-O0",
            "-fno-sanitize=undefined",
            "-g0",
        ]
        done = subprocess.run([*command, *flags], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        built = (tmp_path / "out").read_bytes()
        assert built.startswith(bytes.fromhex(magic))
        assert export in built
