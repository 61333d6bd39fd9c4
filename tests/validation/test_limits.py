"""Past a limit comes a refusal that names it, even with little memory."""

import subprocess
import sys

import pytest
from support import slow_but, write
from validating import check_text

resource = pytest.importorskip("resource")

RULE = "extends: classic\nrules:\n  r:\n    after: play\n    do: "
BOMB = "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))
LOOPS = "".join(f"\n      {' ' * depth}repeat 2 times" for depth in range(11))
PAST = {
    "size": ("extends: classic\n" + "#" * 1_000_000, "1 MB"),
    "YAML depth": ("name: " + "[" * 400_000, "50 deep"),
    "brackets": (RULE + "next takes " + "(" * 400_000, "50 deep"),
    "negations": (RULE + "if " + "not " * 200_000 + "true then reverse", "50 deep"),
    "signs": (RULE + "next takes 1" + " + 1" * 200_000, "50 deep"),
    "dots": (RULE + "next takes top" + ".number" * 100_000, "50 deep"),
    "aliases": ("a0: &a0 [x]\n" + BOMB, "100,000 YAML nodes"),
    "nodes": ("use: [" + "a," * 400_000 + "]", "100,000 YAML nodes"),
    "copies": ("extends: classic\ncards: {x: {wilds: 999999999}}", "2,000"),
    "kinds": ("extends: classic\ncards: {10..999999999: {per_color: 1}}", "2,000"),
    "seats": ("extends: classic\nset: {max_players: 21}", "20 seats"),
    "loops": (f"{RULE}|{LOOPS}\n{' ' * 20}reverse", "10 deep"),
    "steps": (RULE + "repeat 999999999 times player.score += 0", "1,000,000 steps"),
    "faults": ("".join(f"key{n}: x\n" for n in range(40_000)), "200 faults"),
}


@pytest.mark.parametrize("limit", slow_but([*PAST][::4], PAST))
def test_the_refusal_names_the_limit(tmp_path, limit):
    text, named = PAST[limit]
    assert any(named in found.message for found in check_text(tmp_path, text, 3))


@pytest.mark.slow
@pytest.mark.parametrize("limit", PAST)
def test_the_refusal_comes_within_a_gigabyte(tmp_path, limit):
    text, named = PAST[limit]
    done = subprocess.run(
        [sys.executable, "-m", "unodsl", "validate", write(tmp_path, text)],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr) == (1, "")
    assert named in done.stdout
    assert len(done.stdout) < 100_000
