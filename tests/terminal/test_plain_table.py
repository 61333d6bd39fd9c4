import io
import json
import random
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from room.rooms import (
    BLIND_DRAW,
    EDITIONS,
    KNOWN_DEAL,
    in_round,
    is_over,
    new_room,
    opportunity_to,
    own_turn,
    play_until,
    room_where,
    rules_for,
    step,
    urgent,
)
from support import ROOT, library, load, uno, write
from terminal.tables import sitting_in
from typer.testing import CliRunner

from unodsl import UnoError, resume, saves
from unodsl.cli import make_app
from unodsl.terminal.plain import PlainTable
from unodsl.terminal.sitting import Sitting

KNOWN = ("--rules", KNOWN_DEAL, "--seed", 3)
# Whatever is asked, one of these lines answers it.
PLODDING = "draw\npass\nred\n"


def play(*arguments, input=""):
    arguments = ["play", *map(str, arguments)]
    return CliRunner().invoke(make_app("play"), arguments, input=input, catch_exceptions=False)


@pytest.fixture
def typing(monkeypatch, capsys):
    def type_at(room, text, terminal=False, **options):
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))
        before, sitting = len(room.game.history), sitting_in(room, terminal, **options)
        with closing(sitting):
            PlainTable(sitting).play()
        return capsys.readouterr().out, room.game.history[before:]

    return type_at


def test_the_hand_is_grouped_by_colour_with_playable_cards_marked():
    shown = play(*KNOWN).stdout
    assert "Top: red 7. Colour: red." in shown
    assert "  *red 5, *red draw2 (Draw Two)\n  green 2\n  blue 8\n  *wild\n" in shown


def test_the_end_of_input_ends_the_game_cleanly():
    done = play(*KNOWN, input="r5\n")
    assert done.exit_code == 0
    assert "p1 plays red 5" in done.stdout
    assert "stopped in round 1" in done.stdout


def test_bots_alone_play_a_match_to_its_target():
    shown = play("--humans", 0, "--seed", 1).stdout
    assert re.fullmatch(r"p\d wins the match!", shown.splitlines()[-1])
    assert max(map(int, re.findall(r"total of (\d+)", shown))) >= 500


def test_a_script_that_knows_of_no_chances_gets_through_a_round():
    flags = ["--seed", 1, "--rounds", 1, "--with", "slap-six", "--set", "hand_size=15"]
    done = play(*flags, input=PLODDING * 500)
    assert "Chance for p1: slap" in done.stdout
    assert "Round 1 is over" in done.stdout


def test_a_refused_card_names_the_rule_and_costs_nothing(typing):
    shown, history = typing(new_room(), "green 2\nfrobnicate\n")
    assert "[must-match]" in shown
    assert "`frobnicate` is no card or action" in shown
    assert history == []


def test_strict_charges_for_a_wrong_card():
    shown = play(*KNOWN, "--strict", input="g2\n").stdout
    assert "p1 puts down green 2" in shown
    assert "Hands: p1 7," in shown


def test_advice_is_reported_by_name():
    shown = play(*KNOWN, "--names", "Anna,Big Ben", input="report big ben\n").stdout
    assert "Anna reports Big Ben" in shown


def test_why_gives_the_file_and_line_of_each_rule(typing):
    shown, _ = typing(new_room(), "why r5\nwhy not g2\n")
    assert re.search(r"Allowed by match-color \(\S*base.yaml:\d+\)", shown)
    assert re.search(r"Forbidden by must-match \(\S*base.yaml:\d+\)", shown)


def test_trace_shows_the_rules_that_fired():
    shown = play(*KNOWN, "--trace", input="r5\n").stdout
    assert re.search(r"play-ends-turn fired \(\S*base.yaml:\d+\)", shown)


def test_the_tables_own_commands_take_no_turn(typing):
    shown, history = typing(new_room(), "help\nhint\nscores\nrules\ntable\nquit\nr5\n")
    for expected in ("report p2", "Hint: play", "Scores: p1 0", "108 cards"):
        assert expected in shown
    assert shown.count("Hand of p1") == 2
    assert history == []


@pytest.mark.parametrize("word", ["uno", "catch", "play", "slap"])
def test_a_person_is_asked_before_a_bot_closes_a_chance(typing, word):
    rules = rules_for("classic", "jump-in", "slap-six")
    taking, declining = (room_where(opportunity_to(word), rules) for _ in range(2))
    action = urgent(taking)[0].action
    shown, history = typing(taking, f"{action}\n")
    assert f"Chance for p1: {action}" in shown
    assert history[0] == (0, str(action))
    assert typing(declining, "\n")[1][0][0] != 0


def test_a_typo_in_a_terminal_does_not_cost_the_call(typing):
    room = room_where(opportunity_to("uno"), pace=0)
    assert typing(room, "unp\nuno\n", terminal=True)[1][0] == (0, "uno")


def test_a_person_names_themself_to_act_out_of_turn(typing):
    room = room_where(
        lambda r: r.racing, rules_for("classic", "slap-six"), humans=2, names=("Anna", "Ben")
    )
    assert typing(room, "ben slap\n")[1] == [(1, "slap")]


def test_the_screen_is_cleared_between_two_peoples_hands(typing):
    shown, _ = typing(new_room(players=2, humans=2), "\nr5\n\n\n", terminal=True)
    before, after = shown.split("\x1b[2J")
    assert re.findall(r"Hand of (p\d)", before) == ["p1"]
    assert re.findall(r"Hand of (p\d)", after) == ["p2"]
    assert after.index("Pass the keyboard") < after.index("Hand of")


def test_the_debt_and_the_backs_and_labelled_piles_are_shown(typing):
    owing = room_where(lambda r: own_turn(r) and r.game.view(0).owed == 2)
    assert "p1 owes 2.\n" in typing(owing, "")[0]
    flip = typing(room_where(own_turn, rules_for("flip")), "")[0]
    assert "Backs of p2: " in flip
    assert "The draw pile shows " in flip
    dice = typing(room_where(own_turn, rules_for("dice")), "")[0]
    assert "Line: " in dice
    assert "p2 shows " in dice
    assert "Draw pile" not in dice


def test_a_debt_of_no_fixed_size_shows_no_number(typing):
    def drawing_to_a_colour(room):
        return own_turn(room) and room.game.view(0).fact("debt.paid_in") != "cards"

    assert "p1 has a debt.\n" in typing(room_where(drawing_to_a_colour, rules_for("flip")), "")[0]


def test_symbols_mark_cards_and_colour_prompts():
    shown = play(*KNOWN, "--symbols", input="wild\nchoose ● blue\n").stdout
    assert "p1 names ● blue" in shown
    assert "Top: ▲ red 7. Colour: ▲ red." in shown
    assert "choose ● blue" in shown
    assert re.search("Colour: [▲★■●] ", play("--seed", 1, "--rules", "coloradd").stdout)


def test_finnish_is_shown_and_understood():
    shown = play(*KNOWN, "--lang", "fi", input="punainen vedä kaksi\n").stdout
    assert shown.count("punainen Vedä kaksi") >= 3
    assert "Hand of" not in shown


def test_a_rule_files_text_cannot_steer_the_terminal(tmp_path):
    path = write(
        tmp_path,
        r"""
        name: "Loud\e[31m"
        extends: classic
        cards:
          skip: {change: true, title: "Skip\e[2J"}
        """,
    )
    shown = play("--rules", path, "--seed", 1, "--set", "hand_size=20", input="\x1b[1m\n").stdout
    assert "Loud" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--players", 11], "2 to 10 players"),
        (["--players", 2, "--humans", 3], "3 people do not fit"),
        (["--rules", "dice", "--humans", 3], "not 3"),
        (["--bots", "exprt"], "expert"),
        (["--names", "Al,al"], "two players are called"),
        (["--names", "p2"], "another seat"),
        (["--pace", 601], "a wait must be"),
        (["--resume", "last"], "no unfinished game"),
    ],
)
def test_bad_flags_say_what_is_wrong(flags, message):
    with pytest.raises(UnoError, match=message):
        play(*flags)


@pytest.mark.slow
def test_a_game_resumes_in_mid_question_with_its_people_after_its_rules_are_gone(tmp_path):
    rules, path = write(tmp_path, Path(KNOWN_DEAL).read_text()), tmp_path / "game.json"
    flags = ["--names", "Anna", "--bots", "expert", "--symbols", "--seed", 3]
    play("--rules", rules, *flags, "--save", path, input="wild\n")
    rules.unlink()
    shown = play("--resume", path, input="blue\n").stdout
    assert shown.startswith("Known deal: Anna, p2 (expert), p3 (expert), p4 (expert)")
    assert "Anna names ● blue" in shown
    assert resume(path).history[:2] == [(0, "play wild"), (0, "choose blue")]


def test_a_game_saved_from_python_resumes_at_a_table(tmp_path):
    rules_for().new_game(3, 1, rounds=1).save(tmp_path / "game.json")
    assert "Round 1 is over" in play("--resume", tmp_path / "game.json", "--humans", 0).stdout


def test_a_new_game_replaces_only_a_finished_one(tmp_path):
    path, other = tmp_path / "game.json", write(tmp_path, "my notes", "notes.txt")
    play("--humans", 0, "--rounds", 1, "--save", path)
    play(*KNOWN, "--save", path, input="r5\n")
    for taken in (path, other):
        before = taken.read_bytes()
        with pytest.raises(UnoError, match=r"unfinished game|not be overwritten"):
            play("--save", taken)
        assert taken.read_bytes() == before


def saving_itself(room, steps):
    """Returns the file, and the warnings."""
    with closing(sitting_in(room, terminal=True)) as sitting:
        warnings = [step(room) and sitting.keep() for _ in range(steps) if not room.game.over]
    return sitting.saver.path, list(filter(None, warnings))


def test_games_that_save_themselves_each_get_a_file_and_the_last_is_found(tmp_path):
    paths = [saving_itself(new_room(), steps)[0] for steps in (1, 1000, 0)]
    assert {*(tmp_path / "data" / "games").iterdir(), None} == set(paths)
    assert str(paths[0]) in play("--resume", "last").stderr


def test_a_game_that_cannot_save_itself_says_so_once_and_goes_on(tmp_path):
    (tmp_path / "data").write_text("a file in the folder's place")
    (warning,) = saving_itself(new_room(), 5)[1]
    assert "cannot save the game" in warning


def test_a_game_without_a_terminal_leaves_no_file(tmp_path):
    play(*KNOWN, input="r5\n")
    assert not (tmp_path / "data").exists()


def command(*arguments):
    return [sys.executable, "-m", "unodsl", "play", *map(str, arguments)]


@pytest.mark.slow
def test_ctrl_c_says_how_to_go_on(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        command(*KNOWN, "--save", tmp_path / "game.json"),
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as process:
        next(line for line in process.stdout if line.startswith("You can"))
        process.send_signal(signal.SIGINT)
        notes = process.stderr.read()
    assert process.returncode == 130
    assert "uno play --resume" in notes
    assert "Traceback" not in notes


@pytest.mark.slow
def test_a_game_killed_at_random_moments_resumes_identically(tmp_path):
    flags = ["--humans", 0, "--seed", 8, "--rounds", 5, "--with", "jump-in,slap-six,seven-zero"]
    flags += ["--bots", "casual,random,expert,casual", "--set", "target=5000"]
    whole, path, chance = tmp_path / "whole.json", tmp_path / "killed.json", random.Random(1)
    uno("play", *flags, "--save", whole)
    expected, lengths = saves.read(whole).entries, [0]
    for kill in range(8):
        started = command("--resume", path) if kill else command(*flags, "--save", path)
        with subprocess.Popen(started, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and not (
                path.exists() and len(saves.read(path).entries) > lengths[-1]
            ):
                time.sleep(0.002)
            time.sleep(chance.random() * 0.02)
            process.kill()
        actions = saves.read(path).entries
        assert actions == expected[: len(actions)]
        lengths.append(len(actions))
    assert 0 < lengths[1] < len(expected)
    uno("play", "--resume", path)
    assert saves.read(path).entries == expected
    assert path.read_bytes() == whole.read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("edition", ["classic", *EDITIONS])
def test_a_person_types_their_way_through_a_round(edition, monkeypatch, capsys):
    room = new_room(rules_for(edition))

    class Person:
        def readline(self):
            return f"{room.hint(0)}\n"

    monkeypatch.setattr(sys, "stdin", Person())
    PlainTable(sitting_in(room)).play()
    assert "Round 1 is over" in capsys.readouterr().out
    assert any(seat == 0 for seat, _ in room.game.history)


def test_the_rules_can_be_named_without_a_flag():
    assert play(KNOWN_DEAL, "--seed", 3).stdout == play(*KNOWN).stdout
    assert play(KNOWN_DEAL, "--rules", "flip").exit_code == 2


@pytest.mark.parametrize(
    "arguments",
    [
        "play",
        "explain",
        "simulate --rounds 1 --backend python",
        "compare jump-in --rounds 1 --backend python --no-skill",
    ],
)
def test_a_stray_file_does_not_take_the_place_of_the_default_rules(
    arguments, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "classic").write_text("Songs: [to play at the party")
    words = arguments.split()
    result = CliRunner().invoke(make_app(words[0]), words)
    assert result.exit_code == 0, result.exception


def test_save_says_how_the_game_is_kept(tmp_path):
    unsaved = play(*KNOWN, input="help\nsave\n").stdout
    assert "how this game is saved" in unsaved and "not being saved" in unsaved
    file = tmp_path / "game.json"
    assert f"after every move, in {file}" in play(*KNOWN, "--save", file, input="save\n").stdout


def test_the_command_to_go_on_carries_the_plugins(tmp_path):
    plugin = tmp_path / "our bots.py"
    plugin.write_text((ROOT / "examples" / "bot" / "lookahead.py").read_text("utf-8"), "utf-8")
    stopped = play("--plugin", plugin, "--bots", "hoarder", "--save", tmp_path / "game.json")
    again = shlex.split(stopped.stderr.partition("To go on: uno play ")[2])
    assert "(hoarder)" in play(*again).stdout


@pytest.mark.parametrize("line", ["▲5", "▲ 5", "play ▲ red 5"])
def test_a_shape_can_be_typed_for_its_colour(typing, line):
    _, taken = typing(new_room(), f"{line}\n", symbols=True)
    assert taken[0] == (0, "play red 5")


@pytest.mark.parametrize("line", ["▲5", "pelaa ▲ punainen 5"])
def test_and_so_it_can_in_finnish(typing, line):
    _, taken = typing(new_room(), f"{line}\n", symbols=True, language="fi")
    assert taken[0] == (0, "play red 5")


def test_a_debt_that_runs_until_a_colour_is_not_shown_as_one_card(typing):
    def owes_a_colour(room):
        return own_turn(room) and room.game.view(0).fact("debt.paid_in") == "until_color"

    shown, _ = typing(room_where(owes_a_colour, rules_for("flip")), "")
    now = shown.partition("Top: ")[2]
    assert "must draw until" in shown and "has a debt" in now and "owes" not in now


def test_a_card_hidden_from_its_holder_is_named_by_no_line_and_no_hint(typing):
    def drew_a_fit(room):
        return own_turn(room) and [a.text for a in room.game.legal(0)] == ["play hidden 1", "pass"]

    room = room_where(drew_a_fit, rules_for(BLIND_DRAW))
    shown, _ = typing(room, "hint\nhelp\nplya\ntable\n")
    room.act(0, "hidden 1", 0)
    assert "  1 face down\n" in shown and re.search("Hint: (play hidden 1|pass)", shown)
    assert room.game.view(0).top.name not in shown.partition("Hand of")[2]


def test_commands_tell_nothing_of_a_hand_before_its_holder_has_the_keyboard(typing):
    shown, _ = typing(new_room(humans=2), "help\nwhy g2\n", terminal=True)
    assert "why CARD" in shown and "misplay" not in shown and "must-match" not in shown


def test_a_game_with_no_seed_keeps_its_secret_off_the_screen(tmp_path):
    first = play("--save", tmp_path / "game.json", input="help\nsave\n" + PLODDING * 3)
    second = play("--resume", tmp_path / "game.json")
    record = json.loads((tmp_path / "game.json").read_bytes())
    assert record["generator"] == "blake2b" and len(record["secret"]) >= 32
    assert "Seed" not in first.output + second.output
    assert "Seed 3." in play(*KNOWN).stdout


def test_the_language_that_was_chosen_stays_with_the_game(tmp_path):
    path = tmp_path / "data" / "games" / "game.json"
    path.parent.mkdir(parents=True)
    play(*KNOWN, "--lang", "fi", "--save", path, input="r5\n")
    assert "Jatka peliä" in play("--resume", "last").stderr
    assert "myötäpäivään" in CliRunner().invoke(make_app("replay"), ["replay", str(path)]).stdout
    assert "To go on" in play("--resume", "last", "--lang", "en").stderr


@pytest.mark.parametrize("flag", ["--resume", "--save"])
@pytest.mark.sampled(2)
def test_a_second_table_is_kept_from_a_game_that_is_being_played(tmp_path, flag):
    path = tmp_path / "game.json"
    play(*KNOWN, "--save", path, input="r5\n")
    (link := tmp_path / "link.json").symlink_to(path)
    with closing(Sitting(library(), {}, terminal=False)) as first:
        first.resume(path)
        for name in (path, link):
            with pytest.raises(UnoError, match="being played at another table"):
                play(flag, name, input=PLODDING)
        assert play("--resume", path, "--save", tmp_path / "copy.json").exit_code == 0
    assert play("--resume", path).exit_code == 0
    assert {file.name for file in tmp_path.iterdir()} == {"game.json", "link.json", "copy.json"}


def test_a_table_leaves_alone_what_another_program_wrote_to_its_file(tmp_path):
    path = tmp_path / "game.json"
    with closing(sitting_in(new_room())) as sitting:
        sitting.save_to(path)
        rules_for().new_game(2, 77).save(path)
        sitting.room.act(0, "red 5", 0)
        assert "something else has written" in sitting.keep()
    assert resume(path).seed == 77 and resume(sitting.saver.path).history == [(0, "play red 5")]


@pytest.mark.parametrize(
    ("language", "lines", "told"),
    [
        ("en", "undo\nchange with jump-in hand_size=4\nseat 3 person Ben\nseat p1 expert", "back"),
        (
            "fi",
            "peru\nmuuta lisää jump-in hand_size=4\npaikka 3 ihminen Ben\npaikka 1 expert",
            "peruu",
        ),
    ],
)
@pytest.mark.sampled(2)
def test_an_evenings_changes_are_typed_and_saved(tmp_path, language, lines, told):
    flags = [*KNOWN, "--players", 3, "--humans", 2, "--names", "Anna", "--lang", language]
    shown = play(*flags, "--save", tmp_path / "game.json", input=f"r5\n{lines}\n").stdout
    assert told in shown and "Known deal: Anna (expert), p2, Ben\n" in shown
    again = play("--resume", tmp_path / "game.json").stdout
    assert again.startswith("Known deal: Anna (expert), p2, Ben\n")
    game = resume(tmp_path / "game.json")
    assert "jump-in" in [part.name for part in game.rules.program.parts]
    assert game.view(0).hand_sizes[2] == 4


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("undo", "no move of this round"),
        ("change", "Say what to change"),
        ("change with nope", "no variant or file `nope`"),
        ("change hand_size=0", "hand_size"),
        ("change dice", "not 4"),
        ("seat", "Say what to change"),
        ("seat 5 bot", "Say what to change"),
        ("seat 2 exprt", "no bot `exprt`; choose from casual, chaos, expert"),
        ("seat 2 person p1", "name of another seat"),
        ("games 1", "No game has saved itself"),
    ],
)
def test_a_change_that_fails_says_why_and_play_goes_on(typing, line, message):
    shown, history = typing(new_room(), f"{line}\nr5\n")
    assert message in shown and history[0] == (0, "play red 5")


def test_a_seat_is_refused_in_the_tables_language(typing):
    holders = ("exprt", "ihminen aino", "ihminen p1", "ihminen " + "x" * 17)
    lines = "".join(f"paikka 2 {holder}\n" for holder in holders)
    shown, _ = typing(new_room(names=("Aino",)), lines, language="fi")
    for words in (
        "bottia `exprt` ei ole",
        "on nimi `aino`",
        "toisen paikan nimi",
        "1–16 kirjainta",
    ):
        assert words in shown


def test_a_card_may_have_the_name_of_a_newer_command(tmp_path, typing):
    text = "extends: classic\ncards: {change: {wilds: 200}}"
    room = room_where(
        lambda r: own_turn(r) and r.game.why(0, "change"), load(write(tmp_path, text))
    )
    assert typing(room, "change\n")[1] == [(0, "play change")]


def test_people_at_a_terminal_change_the_rules_in_the_pause_after_a_round(typing):
    room = play_until(new_room(rules_for(), rounds=2, pace=0), in_round(2))
    shown, history = typing(room, "change flip\n", terminal=True)
    assert "Flip: p1, p2 (casual)" in shown and history == []
    assert room.game.rules.name == "Flip" and any(room.game.scores)


def test_people_at_a_terminal_play_again_and_go_over_to_a_saved_game(typing):
    path, _ = saving_itself(new_room(rules_for("flip"), names=("Cleo",), pace=0), 6)
    room = play_until(new_room(names=("Anna",)), is_over)
    shown, _ = typing(room, "again\ngames\ngames 1\n", terminal=True, pace=0)
    assert shown.count("Known deal: Anna, p2 (casual)") == 2 and "Hand of Anna" in shown
    assert re.search(r" 1  .*Flip, round 1: Cleo 0, p2 0", shown) and "Flip: Cleo" in shown
    assert f"uno play --resume {path}" in play("--games").stdout


def test_other_bots_leave_each_person_in_their_seat(tmp_path):
    play(*KNOWN, "--save", tmp_path / "game.json", input="seat 3 person Ben\nseat 1 bot\n")
    shown = play("--resume", tmp_path / "game.json", "--bots", "chaos,random").stdout
    assert shown.startswith("Known deal: p1 (chaos), p2 (random), Ben, p4 (random)")
