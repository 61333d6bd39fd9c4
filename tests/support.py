"""Helpers that several test files share."""

import os
import subprocess
import sys
import textwrap
from functools import cache
from pathlib import Path

import pytest

import unodsl
from unodsl.compiler.library import Library
from unodsl.loading import load_from
from unodsl.plugin.discovery import discover

ROOT = Path(__file__).parent.parent


@cache
def library():
    """Shared, so that each bundled file is read once."""
    return Library(discover())


def load(rules="classic", use=(), drop=(), settings=None):
    return load_from(library(), rules, use, drop, settings)


def slow_but(quick, cases):
    """Parameters for a sweep, of which the quick run takes a sample."""
    return [c if c in quick else pytest.param(c, marks=pytest.mark.slow) for c in cases]


def write(folder, text, name="rules.yaml"):
    path = folder / name
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def calling_python(folder):
    """Rules that only the Python back end can run."""
    plugin = """
        import unodsl

        @unodsl.hookimpl
        def register_verbs(register):
            register("cheer", lambda table: None)
    """
    rules = write(folder, "extends: classic\nrules: {joy: {after: play, do: cheer}}")
    return unodsl.load(rules, plugins=[write(folder, plugin, "joy.py")])


def uno(*arguments, input="", cwd=None, env=None, timeout=120):
    """Runs the real command, and checks that it never ends in a traceback."""
    done = subprocess.run(
        [sys.executable, "-m", "unodsl", *map(str, arguments)],
        input=input,
        cwd=cwd,
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
    )
    assert "Traceback" not in done.stdout + done.stderr, done.stderr
    return done
