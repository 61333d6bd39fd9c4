"""Writes a moment out as a scenario: its round's deal, the steps since, and the table then.

The deal is given by the state of the generator and by what earlier rounds left behind, so every
shuffle and roll falls as it did in the game.
"""

import tempfile
from pathlib import Path
from typing import Any

from unodsl.backends.python.layout import RNG, State
from unodsl.compiler.library import Library
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Game
from unodsl.engine.referee import Referee
from unodsl.names import seat_name
from unodsl.program.code import NONE
from unodsl.record import Sources
from unodsl.replay.moments import Replay
from unodsl.replay.rule_copies import RuleCopies
from unodsl.scenarios.runner import run_file
from unodsl.scenarios.variables import carried
from unodsl.syntax.files import read_source, replace_file
from unodsl.syntax.writing import Data, yaml_text


def write_scenario(replay: Replay, at: int, path: Path, library: Library) -> list[Path]:
    """Returns the file, and any folder of rules beside it. Replaces nothing; raises `UnoError`."""
    sources = replay.moments[at].game.rules.origin
    assert isinstance(sources, Sources)
    try:
        if path.exists():
            raise UnoError(f"{path} exists already; choose another name")
        folder = path.with_name(f"{path.stem}-rules")
        rules = RuleCopies(sources, library, folder.name)
        if rules.files and folder.exists():
            raise UnoError(f"{folder} exists already; choose another name")
        tests: list[Data] = [
            {
                "name": f"Round {round} after action {at}",
                **rules.changes,
                **_test(replay, at, round),
            }
            for round in _rounds(replay, at)
        ]
        files = {f"{folder.name}/{name}": text for name, text in rules.files.items()}
        files[path.name] = yaml_text({**rules.head, "tests": tests})
        with tempfile.TemporaryDirectory() as trial:
            _write(files, Path(trial))
            _check(Path(trial) / path.name, library)
        _write(files, path.parent)
    except OSError as error:
        raise UnoError(f"cannot write {path}: {error.strerror or error}") from None
    return [path, folder] if rules.files else [path]


def _write(files: dict[str, str], folder: Path) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        replace_file(folder / name, text.encode("utf-8", "backslashreplace"))


def _check(path: Path, library: Library) -> None:
    for outcome in run_file(library, read_source(path, str(path))):
        for found in outcome.errors:
            raise UnoError(f"this moment cannot be written as a scenario: {found.message}")


def _rounds(replay: Replay, at: int) -> list[int]:
    """The action that ends a round also deals the next, so its moment lies in both, unless the
    rules changed between them."""
    before, game = replay.moments[max(at - 1, 0)].game, replay.moments[at].game
    return sorted({game.round, (before if before.rules is game.rules else game).round})


def _test(replay: Replay, at: int, round: int) -> dict[str, Data]:
    start, (game, _, move) = replay.start_of(round) or 0, replay.moments[at]
    dealt = Referee(replay.moments[start].game)
    before = dealt.state_before_deal
    deal: dict[str, Data] = {"players": str(game.players), "generator": str(before[RNG])}
    if left := carried(dealt.layout, before):
        deal["before"] = left
    steps: list[Data] = [f"{seat_name(seat)} {text}" for seat, text in game.history[start:]]
    if move and game.round > round:
        game = Referee(replay.moments[at - 1].game).until_round_end()
        game.apply(*move)
    outcome, state = {"turn": seat_name(game.waiting_on)}, Referee(game).state
    if game.over:
        winner = game.results[-1].winner
        outcome = {"round_winner": "none" if winner is None else seat_name(winner)}
    return {"deal": deal, "steps": [*steps, {"expect": {**outcome, **_table(game, state)}}]}


def _table(game: Game, state: State) -> dict[str, Any]:
    layout, program = Referee(game).layout, game.rules.program
    kernel, seats = program.kernel, list(map(seat_name, range(game.players)))

    def names(cards: tuple[int, ...]) -> list[str]:
        return [program.faces[layout.face(state, card)].name for card in cards]

    color, discard = layout.read(state, kernel.color), layout.read(state, kernel.discard)
    return {
        **({"top": names(discard)[-1]} if discard else {}),
        "color": "none" if color == NONE else program.colors[color],
        "direction": "clockwise" if layout.read(state, kernel.clockwise) else "counterclockwise",
        "owed": str(layout.read(state, kernel.debt_amount)),
        "draw_size": str(len(layout.read(state, kernel.draw_pile))),
        "hands": dict(zip(seats, map(names, layout.by_seat(state, kernel.hand)), strict=True)),
        "scores": dict(zip(seats, map(str, layout.by_seat(state, kernel.score)), strict=True)),
    }
