"""A digest of the games that seeds give under a rule file, through the public API alone.

Run under a release's own code, this writes what every later version must give:

    python tests/releases/fingerprints.py tests/releases/1
"""

import hashlib
import json
import random
import sys
from pathlib import Path

import unodsl

ACTIONS = 250


def rule_files(release):
    paths = sorted(release.rglob("*.yaml"))
    return [path for path in paths if path.name != "base.yaml" and path.parent.name != "tests"]


def fingerprint(rules):
    digest = hashlib.sha256()
    for seed, players in enumerate((rules.table_sizes[0], rules.table_sizes[-1])):
        game, chance = rules.new_game(players, seed=seed), random.Random(seed)
        for _ in range(ACTIONS):
            if game.over:
                break
            seat = game.waiting_on
            legal = sorted(map(str, game.legal(seat)))
            plays = [action for action in legal if action.startswith("play")]
            game.apply(seat, chance.choice(plays or legal))
            view = game.view(seat)
            seen = seat, legal, list(map(str, view.hand)), view.hand_sizes, view.scores
            digest.update(repr(seen).encode())
    return digest.hexdigest()[:16]


if __name__ == "__main__":
    release = Path(sys.argv[1])
    found = {
        path.relative_to(release).as_posix(): fingerprint(unodsl.load(path))
        for path in rule_files(release)
    }
    (release / "fingerprints.json").write_text(json.dumps(found, indent=1) + "\n")
