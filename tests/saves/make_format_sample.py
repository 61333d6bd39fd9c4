"""Writes the sample save of the current format, with how it plays out. Run it once per format."""

import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from room.rooms import in_round, new_room, own_turn, play_until, rules_for, step

import unodsl
from unodsl import saves
from unodsl.record import Holder


def an_evening(seed):
    """A room whose record has every sort of entry, left in a question with new rules waiting."""
    first = rules_for("classic", "jump-in", "seven-zero", target=5000)
    room = new_room(first, 3, 1, ("expert", "casual"), seed, rounds=4, names=("Aino",))
    undone = False
    while not undone:
        play_until(room, own_turn)
        step(room)
        try:
            room.undo(0, 0)
            undone = True
        except unodsl.IllegalAction:
            pass
    room.seat(2, Holder("Eero"), 0)
    room.change_rules(rules_for("classic", "challenge-draw-four", hand_size=5, target=5000), 0)
    play_until(room, in_round(3))
    room.seat(0, Holder("Aino", "chaos"), 0)
    play_until(room, lambda room: room.game.view(None).question)
    room.change_rules(rules_for(hand_size=3, target=5000), 0)
    return room


def played_out(game):
    expected = {
        "hands": [list(map(str, game.view(seat).hand)) for seat in range(game.players)],
        "answers": list(map(str, game.legal(game.waiting_on))),
    }
    while not game.over:
        game.apply(game.waiting_on, game.legal(game.waiting_on)[0])
    return expected | {"end": [len(game.history), game.scores, game.winners]}


if __name__ == "__main__":
    path, room = Path(__file__).with_name(f"format-{saves.FORMAT}.json"), an_evening(seed=None)
    saves.write(room.game, path, room.match.entries, {"language": "fi", "pace": 0.5})
    expected = json.dumps(played_out(room.game))
    path.with_suffix(".expected.json").write_text(expected + "\n", encoding="utf-8")
