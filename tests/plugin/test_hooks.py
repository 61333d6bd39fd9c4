import itertools
import sys
import textwrap

import pytest
from support import uno, write
from typer.testing import CliRunner

import unodsl
from unodsl.bots.catalog import bot_factory
from unodsl.cli import make_app
from unodsl.plugin.discovery import discover

HOUSE = '{"about": "x", "set": {"hand_size": 3}}'


def source(hook, *registered, code=""):
    calls = "".join(f"    register({arguments})\n" for arguments in registered)
    head = f"import unodsl\n{textwrap.dedent(code)}\n@unodsl.hookimpl\n"
    return f"{head}def register_{hook}(register):\n{calls}"


@pytest.fixture
def plugin(tmp_path):
    """Writes a plugin file that implements one hook."""

    def make(hook, *registered, code="", name="mine.py"):
        return write(tmp_path, source(hook, *registered, code=code), name)

    return make


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes a module an installed plugin, as its package's metadata would."""
    numbers, site = itertools.count(), tmp_path / "site"
    site.mkdir()
    monkeypatch.syspath_prepend(site)

    def make(name, text):
        module = f"installed_{next(numbers)}"
        write(site, text, f"{module}.py")
        (info := site / f"{module}-1.dist-info").mkdir()
        write(info, f"Metadata-Version: 2.1\nName: {module}\nVersion: 1\n", "METADATA")
        write(info, f"[unodsl]\n{name} = {module}\n", "entry_points.txt")

    yield make
    for number in range(next(numbers)):
        sys.modules.pop(f"installed_{number}", None)


def after_draw(tmp_path, effect, more=""):
    rule = f"rules:\n  mine:\n    about: x\n    after: draw\n    stage: taken\n    do: {effect}\n"
    return write(tmp_path, f"extends: classic\n{more}\n{rule}")


def at_a_draw(rules):
    game = rules.new_game(2, seed=4)
    while game.view(None).owed or game.view(None).question:
        game.apply(game.waiting_on, game.legal(game.waiting_on)[-1])
    return game, game.waiting_on


@pytest.mark.parametrize("rules", [HOUSE, repr("set: {hand_size: 3}"), "HERE / 'small.yaml'"])
def test_a_variant_is_a_mapping_a_text_or_a_path(plugin, tmp_path, rules):
    write(tmp_path, "set: {hand_size: 3}", "small.yaml")
    code = "import pathlib; HERE = pathlib.Path(__file__).parent"
    path = plugin("variants", f'"small-hands", {rules}', code=code)
    assert unodsl.load(use=["small-hands"], plugins=[path]).program.setting("hand_size") == 3


def test_installing_offers_a_variant_and_does_not_turn_it_on(install):
    install("mine", source("variants", f'"small-hands", {HOUSE}'))
    assert unodsl.load().program.setting("hand_size") == 7
    assert unodsl.load(use=["small-hands"]).program.setting("hand_size") == 3


def test_a_computed_variant_follows_its_settings_and_is_saved_as_text(plugin, tmp_path):
    code = """
        RULES = {"settings": {"highest": {"default": 10, "about": "x"}}}
        def compute(settings):
            return {"cards": {f"10..{settings['highest']}": {"per_color": 1}}}
    """
    path = plugin("variants", '"big", RULES, compute', code=code)
    rules = unodsl.load(use=["big"], settings={"highest": 12}, plugins=[path])
    assert len(rules.deck) == 108 + 3 * 4
    rules.new_game(2, 1).save(tmp_path / "game.json")
    path.unlink()
    assert unodsl.resume(tmp_path / "game.json").rules.deck == rules.deck


def test_a_ruleset_can_be_loaded_and_extended(plugin, tmp_path):
    path = plugin("rulesets", '"tiny", {"name": "Tiny", "extends": "classic", "drop": ["9"]}')
    assert unodsl.load("tiny", plugins=[path]).name == "Tiny"
    assert len(unodsl.load(write(tmp_path, "extends: tiny"), plugins=[path]).deck) == 100


def test_a_function_reads_the_game(plugin, tmp_path):
    code = "def size(table, seat): return len(table.get('hand', seat)) * table.players"
    path = plugin("functions", '"weight(player)", size, returns="number"', code=code)
    rules = unodsl.load(after_draw(tmp_path, "player scores weight(player)"), plugins=[path])
    game, seat = at_a_draw(rules)
    game.apply(seat, "draw")
    assert game.scores[seat] == 2 * len(game.view(seat).hand)


def test_a_function_that_does_not_act_cannot_change_the_game(plugin, tmp_path):
    code = "def sly(table, seat): table.set('score', 9, seat)"
    path = plugin("functions", '"sly(player)", sly, returns="number"', code=code)
    game, seat = at_a_draw(
        unodsl.load(after_draw(tmp_path, "player scores sly(player)"), plugins=[path])
    )
    with pytest.raises(unodsl.RuleFault, match="acts=True"):
        game.apply(seat, "draw")


def test_a_function_that_acts_cannot_stand_in_a_condition(plugin, tmp_path):
    path = plugin("functions", '"lucky(player)", lambda t, s: True, returns="truth", acts=True')
    rules = "extends: classic\nrules:\n  mine: {about: x, forbid: draw, when: lucky(player)}"
    with pytest.raises(unodsl.RulesError, match="condition"):
        unodsl.load(write(tmp_path, rules), plugins=[path])


@pytest.mark.slow
def test_a_verb_asks_rolls_and_changes_the_game_once_however_often_it_runs(plugin, tmp_path):
    code = """
        def wish(table, seat):
            table.set("wishes", table.get("wishes", seat) + 1, seat)
            table.say(f"rolled {table.random(1000)}")
            first = table.ask(seat, [1, 2], "How many?")
            second = table.ask(1 - seat, [10, 20], "And you?")
            points = first + second + table.setting("hand_size")
            table.do("score_points", player=seat, amount=points)
    """
    path = plugin("verbs", '"(player) wishes", wish', code=code)
    variable = "variables: {wishes: {per: seat, seen_by: everyone, about: x}}"
    rules = unodsl.load(after_draw(tmp_path, "player wishes", variable), plugins=[path])
    game, seat = at_a_draw(rules)
    events = game.apply(seat, "draw") + game.apply(seat, "choose 2")
    assert (game.waiting_on, str(game.view(None).question.prompt)) == (1 - seat, "And you?")
    game.save(tmp_path / "game.json")
    twin = unodsl.resume(tmp_path / "game.json", plugins=[path])
    events += game.apply(1 - seat, "choose 20")
    twin.apply(1 - seat, "choose 20")
    assert game.scores[seat] == 29 and game.view(None).fact("wishes", seat) == 1
    assert sum(str(event).startswith("rolled") for event in events) == 1
    assert twin.view(seat) == game.view(seat)


def test_a_verb_can_ask_for_a_card_and_hand_it_on(plugin, tmp_path):
    code = """
        def shed(table, seat):
            table.do("bury", player=seat, cards=[table.ask(seat, table.get("hand", seat))])
    """
    path = plugin("verbs", '"(player) sheds", shed', code=code)
    game, seat = at_a_draw(unodsl.load(after_draw(tmp_path, "player sheds"), plugins=[path]))
    game.apply(seat, "draw")
    hand = game.view(seat).hand
    assert [action.card for action in game.legal(seat)] == list(dict.fromkeys(hand))
    game.apply(seat, f"choose {hand[0]}")
    assert game.view(seat).hand == hand[1:]


def test_a_verb_can_end_the_round(plugin, tmp_path):
    path = plugin("verbs", '"(player) triumphs", lambda t, seat: t.do("go_out", player=seat)')
    game, seat = at_a_draw(unodsl.load(after_draw(tmp_path, "player triumphs"), plugins=[path]))
    game.apply(seat, "draw")
    assert [result.winner for result in game.results] == [seat]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("exit(3)", "SystemExit"),
        ("table.get('nonsense')", "no variable or zone 'nonsense'"),
        ("table.set('score', 'many', seat)", "not a number"),
        ("table.ask(seat, [])", "at least one option"),
        ("table.ask(9, [1, 2])", "not a seat"),
        ("table.do('nonsense')", "no verb 'nonsense'"),
    ],
)
@pytest.mark.sampled(3)
def test_a_verb_that_fails_names_the_plugin_and_changes_nothing(plugin, tmp_path, body, cause):
    path = plugin(
        "verbs", f'"(player) slips", lambda table, seat: {body}', code="from sys import exit"
    )
    game, seat = at_a_draw(unodsl.load(after_draw(tmp_path, "player slips"), plugins=[path]))
    before = game.view(seat)
    with pytest.raises(unodsl.RuleFault, match=rf"rules\.yaml:\d.*mine\.py.*{cause}"):
        game.apply(seat, "draw")
    assert game.view(seat) == before


def test_a_lint_warns_of_the_users_rules_alone(plugin, tmp_path):
    path = plugin("lints", '"terse", lambda rule: f"{rule.name} says too little"')
    rules = after_draw(tmp_path, "player scores 1")
    arguments = ["validate", str(rules), "--plugin", str(path), "--playouts", "0"]
    output = CliRunner().invoke(make_app("validate"), arguments).output
    assert output.count("says too little") == 1 and "warning[terse]: mine says" in output


def test_a_bot_is_made_for_a_seat_and_must_choose_what_is_offered(plugin):
    code = """
        class Bot:
            def __init__(self, rules, seed): self.seed = seed
            def choose(self, view, actions): return actions[-1] if self.seed else "fly"
    """
    factory = bot_factory("last", discover([plugin("bots", '"last", Bot', code=code)]))
    game, seat = at_a_draw(rules := unodsl.load())
    assert factory(rules, 1).choose(game.view(seat), game.legal(seat)) == game.legal(seat)[-1]
    with pytest.raises(unodsl.UnoError, match=r"last of mine\.py chose `fly`"):
        factory(rules, 0).choose(game.view(seat), game.legal(seat))


def test_an_observer_hears_each_event_once_across_a_resume(plugin, tmp_path, capsys):
    path = plugin("observers", '"echo", print')
    game = unodsl.load(plugins=[path]).new_game(2, seed=4)
    events = [*game.opening, *game.apply(game.waiting_on, game.legal(game.waiting_on)[0])]
    game.why(game.waiting_on, "draw")
    game.save(tmp_path / "game.json")
    game = unodsl.resume(tmp_path / "game.json", plugins=[path])
    events += game.apply(game.waiting_on, str(game.legal(game.waiting_on)[0]))
    assert capsys.readouterr().out.splitlines() == list(map(str, events))


@pytest.mark.parametrize("hook", ["variants", "rulesets"])
def test_a_clash_of_names_names_both_plugins_and_spares_other_rules(plugin, hook):
    both = [plugin(hook, f'"same", {HOUSE}', name=name) for name in ("one.py", "two.py")]
    with pytest.raises(unodsl.UnoError, match=r"one\.py and two\.py each offer `same`"):
        unodsl.load(*(["classic", ["same"]] if hook == "variants" else ["same"]), plugins=both)
    assert unodsl.load(plugins=both).name == "Classic"


def test_a_clash_with_a_bundled_name_names_both_sides(plugin):
    with pytest.raises(unodsl.UnoError, match=r"mine\.py and unodsl itself each offer `jump-in`"):
        unodsl.load(use=["jump-in"], plugins=[plugin("variants", f'"jump-in", {HOUSE}')])


def test_a_clash_of_verbs_names_both_plugins(plugin, tmp_path):
    both = [plugin("verbs", '"(player) sings", print', name=name) for name in ("one.py", "two.py")]
    with pytest.raises(unodsl.UnoError) as refusal:
        unodsl.load(after_draw(tmp_path, "player sings"), plugins=both)
    assert "one.py" in str(refusal.value) and "two.py" in str(refusal.value)


def test_two_entry_points_of_one_name_both_load(install):
    install("twin", source("variants", f'"first", {HOUSE}'))
    install("twin", source("variants", f'"second", {HOUSE}'))
    assert {"first", "second"} <= {offer.name for offer in discover().all("variants")}


BROKEN = {
    "raises on import": "raise RuntimeError('oops')",
    "exits on import": "raise SystemExit(2)",
    "is not Python": "def (",
    "misspells a hook": source("varaints", f'"half", {HOUSE}'),
    "raises in a hook": source("variants", f'"half", {HOUSE}', "1 / 0"),
    "registers a number": source("variants", '"half", 5'),
    "gives a function no type": source("functions", '"f(player)", print'),
}
# These register without complaint, and their fault shows only in the compiler.
MISDECLARED = {
    "uses a reserved word": source("verbs", '"(player) sings or dances", print'),
    "names an unknown type": source("functions", '"f(player)", print, returns="banana"'),
    "repeats a built-in phrase": source("verbs", '"say (message)", print'),
    "repeats a phrase of the base": source("verbs", '"skip (target)", print'),
    "repeats its own phrase": source("verbs", '"(player) sings", print', '"(player) sings", len'),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_installed_plugin_fails_alone(install, fault):
    install("broken", BROKEN[fault])
    install("sound", source("variants", f'"small-hands", {HOUSE}'))
    offers = discover()
    assert [str(failure).split()[:4] for failure in offers.failures] == [
        ["the", "plugin", "broken", "failed:"]
    ]
    assert offers.find("variants", "small-hands") and not offers.find("variants", "half")


@pytest.mark.parametrize("fault", MISDECLARED)
def test_a_badly_declared_phrase_spares_rules_that_do_not_use_it(install, fault):
    install("broken", MISDECLARED[fault])
    assert unodsl.load().name == "Classic"


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_plugin_file_is_an_error_that_names_it(tmp_path, fault):
    with pytest.raises(unodsl.UnoError, match=r"the plugin bad\.py failed"):
        unodsl.load(plugins=[write(tmp_path, BROKEN[fault], "bad.py")])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hook", "registered", "flags"),
    [
        ("variants", "1 / 0", []),
        ("variants", '"v", "about: x", lambda settings: 1 / 0', ["--with", "v"]),
        ("verbs", '"(player) slips", lambda table, seat: 1 / 0', ["--rules", "rules.yaml"]),
        ("bots", '"b", lambda rules, seed: 1 / 0', ["--bots", "b"]),
        ("observers", '"o", lambda event: 1 / 0', []),
    ],
)
def test_a_plugin_that_raises_gives_a_message_and_no_traceback(
    plugin, tmp_path, hook, registered, flags
):
    after_draw(tmp_path, "player slips")
    path = plugin(hook, registered)
    done = uno("play", "--humans", 0, "--seed", 1, "--plugin", path, *flags, cwd=tmp_path)
    assert done.returncode == 1
    assert "mine.py" in done.stderr and "ZeroDivisionError" in done.stderr
