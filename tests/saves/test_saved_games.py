import errno
import json
import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import library, load, write

import unodsl
from unodsl import saves
from unodsl.compiler import library as library_module
from unodsl.loading import restore
from unodsl.saves.values import canonical, checksum

HERE = Path(__file__).parent


def play(game, actions, seed=0):
    chance = random.Random(seed)
    for _ in range(actions):
        if not game.over:
            legal = game.legal(game.waiting_on)
            plays = [action for action in legal if action.card]
            game.apply(game.waiting_on, chance.choice(plays or legal))
    return game


def whole(game):
    seats = range(game.players)
    return [game.view(s) for s in seats], [game.legal(s) for s in seats], game.history, game.results


@pytest.fixture(scope="module")
def classic():
    return load()


@pytest.fixture
def path(tmp_path, classic):
    play(classic.new_game(3, seed=1), 20).save(tmp_path / "game.json")
    return tmp_path / "game.json"


def test_a_resumed_game_goes_on_as_the_original_does(classic, tmp_path):
    game = play(classic.new_game(4, seed=2), 150)
    game.save(tmp_path / "game.json")
    twin = unodsl.resume(str(tmp_path / "game.json"))
    assert whole(play(twin, 200, seed=1)) == whole(play(game, 200, seed=1))
    assert game.round > 1


def test_a_game_resumes_in_mid_question_and_after_a_judged_action(classic, tmp_path):
    game = classic.new_game(3, seed=3)
    while not game.view(None).question:
        play(game, 1)
    asked = game.clone()
    play(game, 1)
    game.apply(game.waiting_on, game.judged(game.waiting_on)[0])
    for original in (asked, game):
        original.save(tmp_path / "game.json")
        assert whole(unodsl.resume(tmp_path / "game.json")) == whole(original)


def test_the_limit_of_rounds_is_kept(classic, tmp_path):
    classic.new_game(2, seed=-(2**70), rounds=1).save(path := tmp_path / "game.json")
    assert not saves.read(path).over
    game = play(unodsl.resume(path), 1000)
    assert game.over and game.round == 1
    game.save(path)
    assert saves.read(path).over


def test_the_record_of_the_table_comes_back(classic, path):
    assert saves.read(path).table == {}
    table = {"names": ["Äiti", "\udcff"], "pace": 0.1, "bots": {2: "random", 10: "chaos"}}
    saves.write(classic.new_game(2, 1), path, table=table)
    assert saves.read(path).table == {**table, "bots": {"2": "random", "10": "chaos"}}


@pytest.mark.slow
def test_a_save_outlives_its_files_and_names_none_of_their_folders(tmp_path, monkeypatch):
    (home := tmp_path / "private from me").mkdir()
    (home / "old").mkdir()
    write(home / "old", "extends: classic\nuse: [small.yaml]\nset: {target: 40}")
    write(home / "old", "set: {hand_size: 3}", "small.yaml")
    root = write(home, "name: Perjantai\nextends: old/rules.yaml")
    extra = write(home, "use: [jump-in, doubled]", "extra.yaml")
    hook = "def register_variants(register): register('doubled', 'set: {decks: 2}')"
    plugin = write(home, f"import unodsl\n@unodsl.hookimpl\n{hook}", "offers.py")
    rules = unodsl.load(root, use=[extra], drop=[home / "old" / "small.yaml"], plugins=[plugin])
    game = play(rules.new_game(3, seed=1), 30)
    game.save(path := tmp_path / "game.json")
    shutil.rmtree(home)
    nowhere = dict.fromkeys(library_module._FOLDERS, home)  # noqa: SLF001
    monkeypatch.setattr(library_module, "_FOLDERS", nowhere)

    twin = unodsl.resume(path)
    assert whole(twin) == whole(game) and len(twin.rules.deck) == 216
    assert "private" not in path.read_text(encoding="utf-8")
    twin.save(path)
    assert whole(unodsl.resume(path)) == whole(game)


@pytest.mark.slow
def test_a_save_never_loads_python_and_says_which_plugin_it_needs(tmp_path, monkeypatch):
    text = """
        import pathlib, unodsl
        pathlib.Path(__file__).with_name("loaded").touch()
        @unodsl.hookimpl
        def register_functions(register): register("tip(player)", lambda t, s: 1, returns="number")
    """
    plugin = write(tmp_path, text, "tips.py")
    rule = "rules: {tip: {about: x, after: play, do: player scores tip(player)}}"
    rules = unodsl.load(write(tmp_path, f"extends: classic\n{rule}"), plugins=[plugin])
    (game := play(rules.new_game(2, seed=1), 10)).save(path := tmp_path / "game.json")
    (tmp_path / "loaded").unlink()
    monkeypatch.chdir(tmp_path)

    with pytest.raises(unodsl.UnoError, match=r"needs the plugin tips\.py.*--plugin"):
        unodsl.resume(path)
    assert not (tmp_path / "loaded").exists()
    assert whole(unodsl.resume(path, plugins=[plugin])) == whole(game)
    unodsl.resume(path, plugins=[write(tmp_path, text, "moved.py")]).save(path)
    assert saves.read(path).sources.plugins == ("tips.py",)
    write(tmp_path, text.replace("s: 1,", "s: 25,"), "tips.py")
    with pytest.raises(unodsl.UnoError, match=r"has the plugin tips\.py changed"):
        unodsl.resume(path, plugins=[plugin])


def edited(**changes):
    return lambda data: json.dumps({**json.loads(data), **changes}).encode()


def resealed(**changes):
    def change(data):
        record = {**json.loads(data), **changes}
        parts = {key: canonical(value) for key, value in record.items() if key != "checksum"}
        return json.dumps({**record, "checksum": checksum(parts)}).encode()

    return change


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: b"", "not a saved game: it is empty"),
        (lambda data: data[: len(data) // 2], "damaged: it is cut short"),
        (lambda data: b"name: Friday night\n", "not a saved game"),
        (lambda data: b"\xff\x00\x89PNG", "not a saved game"),
        (lambda data: b"[" * 100_000, "not a saved game"),
        (lambda data: b'{"format": 1}', "not a saved game"),
        (lambda data: data.replace(b"default: 7", b"default: 8"), "changed since it was saved"),
        (edited(seed=2), "changed since it was saved"),
        (edited(format=3), "format 3, from a newer version"),
        (edited(format="one"), "damaged"),
        (resealed(entries=[5]), "damaged"),
        (resealed(entries=[{"seat": "p1", "hat": "red"}]), "damaged"),
        (resealed(entries=[{"seat": "p9"}]), "entry 1 fails: there is no seat p9"),
        (resealed(entries=[{"seat": "p1", "undo": 1}]), "no such action in this round"),
        (resealed(entries=[{"rules": []}]), "damaged"),
        (resealed(generator="blake2b"), "not one of the generator"),
        (resealed(secret="xyz"), "damaged"),
        (resealed(standing={}), "damaged"),
        (resealed(rules={}), "damaged"),
        (resealed(players=11), "2 to 10 players"),
        (resealed(entries=["p1 fly"]), "action 1, `p1 fly`, fails"),
        (resealed(entries=["p9 draw"]), "no seat"),
        (resealed(entries=[]), "no longer lead to where it was left"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_left_alone(path, change, message):
    path.write_bytes(data := change(path.read_bytes()))
    with pytest.raises(unodsl.UnoError, match=message) as refusal:
        restore(saves.read(path), library().offers)
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == data and not getattr(saves.readable(path), "over", False)


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_what_is_no_file_is_refused(tmp_path, name):
    with pytest.raises(unodsl.UnoError, match="cannot read the saved game"):
        unodsl.resume(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editor_may_lay_the_file_out_afresh(path, encoding):
    before = saves.read(path)
    text = json.dumps(json.loads(path.read_bytes()), indent=4, sort_keys=True)
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert saves.read(path) == before


def test_a_full_disk_leaves_the_last_save_and_no_litter(classic, path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(unodsl.UnoError, match=r"cannot save the game to .*No space left"):
        classic.new_game(2, 9).save(path)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(("name", "cause"), [("no/game.json", "No such file"), (".", "a folder")])
def test_a_place_that_cannot_be_written_is_refused(classic, tmp_path, name, cause):
    with pytest.raises(unodsl.UnoError, match=cause):
        classic.new_game(2, 1).save(tmp_path / name)


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_saving_keeps_a_link_and_the_mode_of_the_file(classic, path):
    path.chmod(0o600)
    (link := path.with_name("link.json")).symlink_to(path)
    classic.new_game(2, seed=77).save(link)
    assert link.is_symlink() and saves.read(path).seed == 77
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_redealt_game_cannot_be_saved(classic, tmp_path):
    with pytest.raises(unodsl.UnoError, match="cannot be saved"):
        classic.new_game(2, seed=1).redeal(0, 5).save(tmp_path / "game.json")


SAVE_AFTER_EVERY_MOVE = """
import os, sys, unodsl
path = sys.argv[1]
rules = None if os.path.exists(path) else unodsl.load(settings={"target": 10**6})
game = rules.new_game(3, 8) if rules else unodsl.resume(path)
game.save(path)
print(len(game.history), flush=True)
while True:
    game.apply(game.waiting_on, game.legal(game.waiting_on)[0])
    game.save(path)
    print(len(game.history), flush=True)
"""


@pytest.mark.slow
def test_a_game_killed_at_random_moments_loses_no_saved_move(tmp_path):
    path, chance = tmp_path / "game.json", random.Random(0)
    unbroken = load(settings={"target": 10**6}).new_game(3, 8)
    for _ in range(10):
        command = [sys.executable, "-c", SAVE_AFTER_EVERY_MOVE, path]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
            first = child.stdout.readline()
            time.sleep(chance.uniform(0.01, 0.15))
            child.kill()
            confirmed = int((first + child.stdout.read()).split()[-1])
        game = unodsl.resume(path)
        assert len(game.history) >= confirmed
        while len(unbroken.history) < len(game.history):
            unbroken.apply(unbroken.waiting_on, unbroken.legal(unbroken.waiting_on)[0])
        assert whole(game) == whole(unbroken)
    assert unbroken.history
