"""Prints pip constraints that hold each run-time dependency at its lowest allowed version."""

import tomllib
from pathlib import Path

for requirement in tomllib.loads(Path("pyproject.toml").read_text())["project"]["dependencies"]:
    print(requirement.partition(",")[0].replace(">=", "=="))
