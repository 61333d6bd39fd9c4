"""Writes the sample save of the current format, with how it plays out. Run it once per format."""

import json
from pathlib import Path

import unodsl
from unodsl import saves


def step(game):
    game.apply(game.waiting_on, game.legal(game.waiting_on)[0])


if __name__ == "__main__":
    path = Path(__file__).with_name(f"format-{saves.FORMAT}.json")
    use = ["jump-in", "seven-zero", "challenge-draw-four"]
    game = unodsl.load(use=use).new_game(4, seed=2026)
    while game.round < 2 or not game.view(None).question:
        step(game)
    game.save(path)
    expected = {
        "hands": [list(map(str, game.view(seat).hand)) for seat in range(game.players)],
        "answers": list(map(str, game.legal(game.waiting_on))),
    }
    while not game.over:
        step(game)
    expected["end"] = [len(game.history), game.scores, game.winners]
    path.with_suffix(".expected.json").write_text(json.dumps(expected) + "\n", encoding="utf-8")
