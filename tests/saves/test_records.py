"""Saves that hold more than actions: seats, undo and changes of rules."""

import json
import shutil
from pathlib import Path

import pytest
from room.rooms import BLIND_DRAW, is_over, new_room, play_until, rules_for
from saves.make_format_sample import an_evening, played_out
from support import library
from typer.testing import CliRunner

import unodsl
from unodsl import saves
from unodsl.bots.catalog import BUILT_IN, bot_factory
from unodsl.bots.styles import TRAINED
from unodsl.cli import make_app
from unodsl.loading import restore
from unodsl.record import Acted, Holder, RulesChanged, Seated, Undone
from unodsl.replay.moments import Replay
from unodsl.replay.scenario import write_scenario
from unodsl.room.options import Options
from unodsl.room.room import Room
from unodsl.saves.values import canonical, checksum

HERE = Path(__file__).parent


def uno(command, *arguments, input=""):
    arguments = [command, *map(str, arguments)]
    return CliRunner().invoke(make_app(command), arguments, input=input, catch_exceptions=False)


def saved(room, path):
    saves.write(room.game, path, room.match.entries)
    return path


def reopened(path):
    match = restore(saves.read(path), library().offers, watched=True)
    return Room(match, list(match.holders.values()), library().offers, Options(), 0)


def whole(game):
    return [game.view(seat) for seat in range(game.players)], game.history, game.results


@pytest.mark.parametrize("seed", [5, None], ids=["seed", "secret"])
@pytest.mark.sampled(2)
def test_a_room_is_rebuilt_from_its_record_and_plays_on_alike(tmp_path, seed, monkeypatch):
    monkeypatch.setattr("os.urandom", bytes)
    room = an_evening(seed)
    twin = reopened(saved(room, tmp_path / "game.json"))
    for seat in (0, 2, None):
        assert twin.snapshot(seat).as_json() == room.snapshot(seat).as_json()
    assert whole(play_until(twin, is_over).game) == whole(play_until(room, is_over).game)
    assert twin.game.rules.program.setting("hand_size") == 3


@pytest.mark.parametrize("format", range(1, saves.FORMAT + 1))
def test_the_save_of_each_format_still_opens_and_plays_out_as_it_did(format):
    """Never make these again: if this fails, the kernel has changed and saves would be lost."""
    expected = json.loads((HERE / f"format-{format}.expected.json").read_text(encoding="utf-8"))
    assert played_out(unodsl.resume(HERE / f"format-{format}.json")) == expected


def test_the_sample_has_every_sort_of_entry_and_each_stands_alone_as_json():
    entries = saves.read(HERE / "format-2.json").entries
    assert set(map(type, entries)) == {Acted, Seated, Undone, RulesChanged}
    for entry in entries:
        assert saves.entry_from_json(json.loads(json.dumps(saves.entry_as_json(entry)))) == entry


def test_a_game_resumed_in_python_is_saved_again_with_its_changes_of_rules(tmp_path):
    game = unodsl.resume(HERE / "format-2.json")
    game.save(tmp_path / "game.json")
    assert whole(unodsl.resume(tmp_path / "game.json")) == whole(game)


@pytest.mark.slow
def test_the_sample_goes_on_at_a_table_with_its_people_language_and_waiting_rules(tmp_path):
    path = shutil.copy(HERE / "format-2.json", tmp_path)
    shown = uno("play", "--resume", path, input="paikka 3 botti\n").stdout
    assert shown.startswith("Klassinen: Aino (chaos), p2 (expert), Eero\n")
    assert unodsl.resume(path).rules.program.setting("hand_size") == 3


@pytest.mark.slow
def test_a_replay_notes_what_was_no_action_and_skips_what_was_taken_back(tmp_path):
    game = unodsl.resume(HERE / "format-2.json")
    replay = Replay.of(saves.read(HERE / "format-2.json"), library().offers)
    assert [(m.move[0], m.move[1].text) for m in replay.moments[1:]] == game.history
    shown = uno("replay", HERE / "format-2.json", "--lang", "en", input="\n" * replay.last).stdout
    for told in ("Aino takes their last move back", "Eero takes over", "The rules have changed"):
        assert told in shown
    # Writing one runs it, and fails unless it passes.
    changed = replay.start_of(2)
    for at in (changed - 1, changed, changed + 3, replay.start_of(3), replay.last):
        assert write_scenario(replay, at, tmp_path / f"{at}.yaml", library())


def test_a_resumed_game_keeps_the_weights_that_its_bots_had(tmp_path, monkeypatch):
    room = new_room(rules_for(), humans=0, bots=("expert",))
    path = saved(room, tmp_path / "game.json")
    history = play_until(room, is_over).game.history
    retuned = TRAINED["expert"].replace("-", "")
    monkeypatch.setitem(TRAINED, "expert", retuned)
    monkeypatch.setitem(BUILT_IN, "expert", bot_factory("expert", library().offers, retuned))
    new = new_room(rules_for(), humans=0, bots=("expert",))
    assert play_until(new, is_over).game.history != history
    assert play_until(reopened(path), is_over).game.history == history


def as_format_1(path, **changes):
    record = json.loads(path.read_bytes())
    for key in ("title", "generator", "entries", "checksum"):
        del record[key]
    record |= {"format": 1, **changes}
    parts = {key: canonical(value) for key, value in record.items()}
    path.write_text(json.dumps(record | {"checksum": checksum(parts)}))
    return path


def test_the_table_of_format_1_becomes_seats(tmp_path):
    table = {"humans": 1, "bots": ["expert", "chaos"], "names": ["Anna", "Bo"], "pace": 2}
    rules_for().new_game(3, 1).save(tmp_path / "game.json")
    save = saves.read(as_format_1(tmp_path / "game.json", actions=[], table=table))
    assert save.holders == {0: Holder("Anna"), 1: Holder("Bo", "expert"), 2: Holder("", "chaos")}
    assert (save.table, save.title) == ({"pace": 2}, "classic")
    with pytest.raises(unodsl.UnoError, match="`pace` is of the wrong type"):
        rules_for().new_game(3, 1).save(tmp_path / "game.json")
        uno(
            "play", "--resume", as_format_1(tmp_path / "game.json", actions=[], table={"pace": "1"})
        )


def test_a_save_of_format_1_may_name_a_card_that_its_holder_could_not_see(tmp_path):
    game, named = rules_for(BLIND_DRAW).new_game(2, 4), []
    while not any("hidden" in text for _, text in game.history):
        seat, action = game.waiting_on, game.legal(game.waiting_on)[0]
        game.apply(seat, action)
        named.append(f"p{seat + 1} {f'play {game.view(None).top}' if action.unseen else action}")
    game.save(tmp_path / "game.json")
    old = as_format_1(tmp_path / "game.json", actions=named, table=None)
    assert whole(unodsl.resume(old)) == whole(game)
