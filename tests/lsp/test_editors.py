import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from support import ROOT

TYPO = 'extends: classic\r\nrules:\r\n  a:\r\n    after: play\r\n    do: say "🎉"; next tkaes 1\r\n'


@pytest.mark.slow
@pytest.mark.skipif(not os.environ.get("NEOVIM"), reason="set NEOVIM to an nvim of 0.11 or later")
def test_neovim_mends_a_typo_with_the_bundled_set_up(tmp_path):
    (path := tmp_path / "rules.yaml").write_bytes(TYPO.encode())
    script = Path(__file__).with_name("in_neovim.lua")
    done = subprocess.run(
        [
            *(os.environ["NEOVIM"], "--headless", "-n", "-i", "NONE"),
            *("-u", ROOT / "editors" / "neovim" / "uno.lua", path),
            *("-c", f"luafile {script}", "-c", "qall!"),
        ],
        env={
            **os.environ,
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "XDG_STATE_HOME": str(tmp_path),
        },
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=200,
    )
    assert done.stdout.split("\n")[0] == "tkaes", done.stderr
    assert done.stdout.split("\n")[1].startswith("(target) owes (amount)"), done.stderr
    assert path.read_bytes() == TYPO.replace("tkaes", "takes").encode()


def test_helix_is_told_to_start_the_server_for_yaml():
    settings = tomllib.loads((ROOT / "editors" / "helix" / "languages.toml").read_text("utf-8"))
    server = settings["language-server"][settings["language"][0]["language-servers"][0]]
    assert [server["command"], *server["args"]] == ["uno", "lsp"]


@pytest.mark.slow
def test_the_benchmark_prints_its_ratios_for_three_files():
    command = [sys.executable, ROOT / "benchmarks" / "authoring.py", "--seconds=0.01", "--tries=1"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (done.stderr, done.stdout.count("completion")) == ("", 3)
