import asyncio
import re
import shutil
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
from room.rooms import (
    BLIND_DRAW,
    EDITIONS,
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
from support import load, slow_but, write
from terminal.tables import sitting_in
from textual import timer
from textual.events import Click

from unodsl.room.options import Options
from unodsl.terminal.screen.app import TableApp
from unodsl.terminal.screen.controls import DRAW_PILE, HandCard, SeatSpot
from unodsl.terminal.screen.dialogs import Dialog

FOR_EVER = 600
RIGHT_BUTTON = 3


def app_for(room, **options):
    return TableApp(sitting_in(room, terminal=True, **options))


def run(room, script, size=(80, 24), **options):
    """Bots wait for the space bar unless a pace is given."""
    app = app_for(room, **{"pace": FOR_EVER, "grace": FOR_EVER} | options)

    async def drive():
        async with app.run_test(size=size) as pilot:
            await script(app, pilot)

    with closing(app.sitting):
        asyncio.run(asyncio.wait_for(drive(), timeout=240))
    return app


def shown(app):
    strips = app.screen._compositor.render_strips()
    return "\n".join(strip.text for strip in strips)


def spots(canvas, sort):
    return {what: area for area, what in canvas.spots if isinstance(what, sort)}


async def click(app, pilot, meaning):
    area = next(area for area, what in app.felt.canvas.spots if what == meaning)
    middle = (area.x + area.width // 2, area.y + area.height // 2)
    assert app.felt.canvas.meaning_at(*middle) == meaning
    await pilot.click(offset=middle)


async def by_key(app, pilot, control):
    if getattr(control, "key", ""):
        await pilot.press(control.key)
        return
    while app.scene.cursor != control:
        await pilot.press("right")
    await pilot.press("enter")


def play_a_round(edition, use):
    room = room_where(lambda r: True, rules_for(edition), players=2 + (edition != "dice"))
    meant = []

    async def script(app, pilot):
        while not room.game.over:
            if room.bot_is_next and not app.scene.snapshot.deadline:
                await pilot.pause()
                continue
            action, done = room.hint(0), len(room.game.history)
            control = next((b for b in app.scene.buttons if b.action == action), None)
            await use(app, pilot, control or HandCard(app.scene.hand.index(action.card)))
            meant.append(action)
            assert room.game.history[done] == (0, str(action))
        for summary in ("round 1", "Rounds won"):
            await pilot.pause()
            assert summary in shown(app)
            await (pilot.press("enter") if use is by_key else pilot.click("#close"))

    assert run(room, script, pace=0).return_code == 0
    assert meant


@pytest.mark.parametrize("use", slow_but([click], [by_key, click]))
def test_a_round_of_classic_is_played(use):
    play_a_round("classic", use)


def test_bots_go_on_though_their_first_tick_is_missed(monkeypatch):
    begun = set()

    def clock():
        """Each timer finds, just after it starts, that it has been held up."""
        task = asyncio.current_task()
        is_first = task not in begun
        begun.add(task)
        return time.monotonic() - 0.01 * is_first

    monkeypatch.setattr(timer, "_time", SimpleNamespace(get_time=clock))
    room = room_where(lambda r: r.bot_is_next, rules_for("classic"), players=3)
    done = len(room.game.history)

    async def script(app, pilot):
        for _ in range(200):
            if len(room.game.history) == done:
                await pilot.pause(0.02)

    run(room, script, pace=0, grace=0)
    assert len(room.game.history) > done


@pytest.mark.slow
@pytest.mark.parametrize("use", [by_key, click])
@pytest.mark.parametrize("edition", EDITIONS)
def test_a_round_of_each_edition_is_played(edition, use):
    play_a_round(edition, use)


def test_ten_seats_and_thirty_cards_fit_80_by_24():
    room = room_where(own_turn, rules_for(hand_size=30, decks=4), players=10)
    app = app_for(room)
    canvas = app.painter.paint(80, 24)
    areas = [*spots(canvas, SeatSpot).values(), *spots(canvas, HandCard).values()]
    assert len(areas) == 40
    for n, area in enumerate(areas):
        assert area.x >= 0 and area.right <= 80 and area.y >= 1 and area.bottom <= 23
        assert not any(area.overlaps(other) for other in areas[:n])
    for text in (*app.words.names[1:], "Draw", "clockwise", "Colour", "Q Quit"):
        assert text in str(canvas)


def test_every_card_of_a_huge_hand_can_be_reached():
    app = app_for(room_where(own_turn, rules_for(hand_size=150, decks=4), players=2))
    for place in (0, 149):
        app.scene.cursor = HandCard(place)
        assert HandCard(place) in spots(app.painter.paint(80, 24), HandCard)


@pytest.mark.slow
@pytest.mark.parametrize("edition", ["classic", *EDITIONS])
def test_every_moment_paints_at_any_size_with_its_controls_in_reach(edition):
    rules = rules_for(edition)
    room = new_room(rules, players=max(rules.table_sizes), humans=2)
    app = app_for(room)
    sizes = [(1, 1), (56, 18), (64, 21), (100, 30), (200, 60)]
    for moment in range(60):
        app.keyboard.viewer = room.person_due
        app.scene.update()
        width, height = sizes[moment % len(sizes)]
        assert len(str(app.painter.paint(width, height)).split("\n")) == height
        canvas = app.painter.paint(80, 24)
        assert len(spots(canvas, HandCard)) == len(app.scene.hand)
        assert app.scene.cursor in [None, *(what for _, what in canvas.spots)]
        if room.game.over:
            break
        step(room)


@pytest.mark.slow
def test_the_table_survives_a_resize():
    async def script(app, pilot):
        for size, is_too_small in (((30, 8), True), ((120, 40), False)):
            await pilot.resize_terminal(*size)
            # Textual passes a resize on by a timer, which the pilot does not wait for.
            while ("larger" in shown(app)) != is_too_small:
                await pilot.pause()
        await click(app, pilot, HandCard(0))

    assert run(new_room(), script).room.game.history == [(0, "play red 5")]


@pytest.mark.slow
def test_the_tools_answer_without_taking_a_turn():
    async def script(app, pilot):
        await click(app, pilot, HandCard(2))
        assert "[must-match]" in shown(app)
        x, y, _, _ = spots(app.felt.canvas, HandCard)[HandCard(2)]
        app.felt.post_message(Click(app.felt, x, y, 0, 0, RIGHT_BUTTON, False, False, False))
        await pilot.pause()
        await pilot.pause()
        assert re.search(r"Forbidden by must-match \(\S*base.yaml:\d+\)", shown(app))
        await pilot.press("escape", "h")
        assert f"Hint: {app.words.action(app.room.hint(0))}" in shown(app)
        for key, text in {"r": "108 cards", "?": "right", "l": "Log", "t": "Hands: "}.items():
            await pilot.press(key)
            assert isinstance(app.screen, Dialog)
            assert text in shown(app)
            await pilot.press("escape")
        await pilot.press("plus")
        assert app.room.options.pace < FOR_EVER

    assert run(new_room(), script).room.game.history == []


@pytest.mark.slow
def test_judged_and_typed_actions_and_the_draw_pile_are_within_reach():
    async def script(app, pilot):
        await pilot.press("j", "down", "enter")
        await click(app, pilot, HandCard(2))
        await pilot.press("slash", *"report ada", "enter")
        await click(app, pilot, DRAW_PILE)

    history = run(new_room(), script, strict=True).room.game.history
    assert [text for _, text in history] == ["report p3", "misplay green 2", "report p2", "draw"]


@pytest.mark.parametrize("word", ["uno", "catch", "play", "slap"])
def test_the_quickest_bots_wait_while_a_person_has_a_chance(word):
    room = room_where(opportunity_to(word), rules_for("classic", "jump-in", "slap-six"))
    done, action = len(room.game.history), urgent(room)[0].action

    async def script(app, pilot):
        await pilot.pause(0.05)
        assert "Space lets it go" in shown(app)
        await pilot.press("enter")

    run(room, script, pace=0)
    assert room.game.history[done] == (0, str(action))


def test_a_chance_closes_when_its_time_is_up():
    room = room_where(opportunity_to("uno"))
    done = len(room.game.history)

    async def script(app, pilot):
        for _ in range(500):
            await pilot.pause(0.01)
            if room.game.history[done:]:
                return

    run(room, script, pace=0, grace=0.02)
    assert room.game.history[done][0] != 0


def test_no_hand_shows_until_its_owner_has_the_keyboard():
    room = new_room(players=2, humans=2, names=("Anna", "Ben"))

    async def script(app, pilot):
        first = room.person_due
        assert f"Pass the keyboard to {app.words.names[first]}" in shown(app)
        assert not spots(app.felt.canvas, HandCard)
        await pilot.press("enter", "d")
        private = app.words.event(room.snapshot(first).log[-1], first)
        assert private in shown(app)
        await pilot.press("p", "enter")
        assert app.scene.viewer == first
        await pilot.press("space")
        assert not spots(app.felt.canvas, HandCard)
        await pilot.press("enter")
        assert sorted(app.scene.hand, key=str) == sorted(room.game.view(1 - first).hand, key=str)
        assert private not in shown(app)

    run(room, script)


def test_a_person_whose_hand_is_hidden_jumps_in_by_their_number():
    def second_may_jump(room):
        return [(b.seat, bool(b.action.card)) for b in room.opportunities] == [(1, True)]

    room = room_where(second_may_jump, rules_for("classic", "jump-in"), humans=2)
    action = room.opportunities[0].action

    async def script(app, pilot):
        assert not any(button.action for button in app.scene.buttons)
        await pilot.press("2")

    run(room, script)
    assert room.game.history[-1] == (1, str(action))


def test_without_colour_cards_carry_shapes_and_playable_ones_stand_out(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    canvas = app_for(new_room()).painter.paint(80, 24)
    assert not any(s.style.color or s.style.bgcolor for y in range(24) for s in canvas.segments(y))
    assert "━▲ red━┛" in str(canvas)
    assert "╰■ green╯" in str(canvas)


def test_a_users_card_colour_and_question_need_no_screen_code(tmp_path):
    rules = """
        extends: base
        colors: [mauve, 緑]
        use: [winner-takes-all]
        cards:
          gift:
            title: "[b]Gift"
            icon: 🎁
            per_color: 30
            effect: |
              let other = player chooses from opponents asking "Who gets [red]it?"
              other takes 1
        """
    room = room_where(own_turn, load(write(tmp_path, rules)))

    async def script(app, pilot):
        assert "[b]Gift" in shown(app)
        assert all(strip.cell_length == 80 for strip in app.screen._compositor.render_strips())
        await pilot.press("enter")
        assert "Who gets [red]it?" in shown(app)
        await click(app, pilot, SeatSpot(2))
        await pilot.press("t")
        assert "[b]Gift" in shown(app)

    run(room, script)
    assert room.game.history[-1] == (0, "choose p3")


def test_a_failure_to_save_ends_the_game_with_its_message(tmp_path):
    async def script(app, pilot):
        (tmp_path / "gone").mkdir()
        app.sitting.save_to(tmp_path / "gone" / "game.json")
        shutil.rmtree(tmp_path / "gone")
        await pilot.press("enter")

    assert "cannot save the game to" in str(run(new_room(), script).return_value)


def test_ctrl_c_works_over_a_page():
    async def script(app, pilot):
        await pilot.press("r", "ctrl+c")

    assert isinstance(run(new_room(), script).return_value, KeyboardInterrupt)


@pytest.mark.slow
def test_watching_bots_goes_past_a_summary_by_itself():
    room = new_room(players=2, humans=0, rounds=2)
    while min(room.game.view(None).hand_sizes) > 1:
        step(room)

    async def script(app, pilot):
        for _ in range(2000):
            await pilot.pause(0.01)
            if "Rounds won" in shown(app):
                return

    run(room, script, pace=0, grace=0)
    assert len(room.game.results) == 2


def test_the_keyboard_is_not_called_for_while_a_hand_is_open():
    room = new_room(rules_for("classic", "number-start"), players=2, humans=2, seed=4)

    async def script(app, pilot):
        await pilot.press("enter", "d", "p")
        assert spots(app.felt.canvas, HandCard) and room.person_due != app.scene.viewer
        assert "hidden in a moment" in shown(app) and "Pass the keyboard" not in shown(app)
        await pilot.press("space")
        assert "Pass the keyboard" in shown(app) and not spots(app.felt.canvas, HandCard)

    run(room, script)


@pytest.mark.slow
def test_a_card_hidden_from_its_holder_lies_face_down_and_can_be_played():
    def drew_a_fit(room):
        return own_turn(room) and [a.text for a in room.game.legal(0)] == ["play hidden 1", "pass"]

    room = room_where(drew_a_fit, rules_for(BLIND_DRAW))

    async def script(app, pilot):
        assert app.scene.hand == [*app.scene.places.in_order(room.game.view(0).hand), None]
        await pilot.press("h")
        assert re.search("Hint: (play hidden 1|pass)", shown(app))
        await click(app, pilot, HandCard(len(app.scene.hand) - 1))

    run(room, script)
    assert room.game.history[-1] == (0, "play hidden 1")


def test_no_seed_is_shown_unless_the_players_gave_it():
    async def script(app, pilot):
        await pilot.press("?")
        assert "Keys" in shown(app) and "seed" not in shown(app)
        app.sitting.seed = 3
        await pilot.press("escape", "?")
        assert "the seed of this game is 3" in shown(app)

    run(new_room(), script)


@pytest.mark.parametrize("keys", [["z"], ["backspace"], ["m", "enter"]])
def test_a_slip_is_taken_back(keys):
    async def script(app, pilot):
        await pilot.press("enter", "space", *keys)
        assert "takes their last move back" in shown(app) and len(app.scene.hand) == 5
        await pilot.press("z")
        assert "no move of this round" in shown(app)

    assert run(new_room(bots=("chaos",)), script).room.game.history == []


@pytest.mark.slow
def test_the_rules_are_changed_from_the_summary_of_a_round_before_a_bot_moves():
    room = new_room(rules_for(hand_size=2), players=2, rounds=2)

    async def script(app, pilot):
        while room.game.round == 1:
            app.attempt(lambda: step(room))
        await pilot.pause()
        scores = room.game.scores
        await pilot.press("m", "enter", *"jmp-in", "enter")
        assert "did you mean `jump-in`?" in shown(app)
        await pilot.press("escape", "enter", *"flip", "enter")
        await pilot.press("down", "enter", "escape")
        assert "Flip · Round 2" in shown(app) and room.game.scores == scores != [0, 0]
        on = {part.name for part in room.game.rules.program.parts}
        assert len({part.name for part in rules_for("flip").program.parts} - on) == 1

    run(room, script)


@pytest.mark.slow
def test_a_seat_changes_hands_and_the_same_people_play_again():
    room = play_until(new_room(players=2, names=("Anna",)), is_over)

    async def script(app, pilot):
        await pilot.press("m", "down", "down", "enter", "down", "enter", "enter", *"Ben", "enter")
        await pilot.click(".other")
        assert app.room is not room and app.words.names == ("Anna", "Ben")
        assert "Pass the keyboard to Anna" in shown(app)

    run(room, script)


@pytest.mark.slow
def test_a_saved_game_is_picked_from_a_list():
    with closing(sitting_in(new_room(names=("Cleo",)), terminal=True)) as earlier:
        earlier.room.act(0, "red 5", 0)
        earlier.room.options = Options(pace=FOR_EVER, language="fi")
        earlier.keep()

    async def script(app, pilot):
        await pilot.press("f2", "down", "down", "down", "enter")
        assert "Known deal, round 1: Cleo 0, p2 0" in shown(app)
        await pilot.press("enter")
        assert "Cleo pelaa kortin punainen 5" in shown(app)

    run(new_room(rules_for("flip")), script)


def test_a_key_that_changes_nothing_leaves_the_cursor_where_it_is():
    async def script(app, pilot):
        await pilot.press("right", "right", "space", "7", "plus")
        assert app.scene.cursor == HandCard(2)

    run(new_room(), script)


def test_a_clock_is_shown_and_runs_out():
    room = room_where(own_turn, rules_for("classic", "turn-clock", turn_seconds=1))

    async def script(app, pilot):
        assert app.scene.clocks in ("Turn 0:01", "Turn 0:00")
        while room.game.history[-1:] != [(0, "time_up")]:
            await pilot.pause(0.05)

    assert "runs out of time" in str(run(room, script).scene.snapshot.log)
