"""`uno test` and `uno list`, as a user meets them."""

import pytest
from support import library, uno, write
from typer.testing import CliRunner

from unodsl.cli import make_app
from unodsl.scenarios.runner import run_file
from unodsl.syntax.files import read_source

TABLE = "hands: {p1: [red 1, red 2, wild], p2: [blue 1, blue 2]}, top: red 5"
GOOD = f"tests: [{{name: fine, {TABLE}, steps: [p1 play red 1]}}]"
TWO_RULES = f"""\
extends: classic
rules:
  ones-skip: {{after: play, when: card is 1, do: skip next}}
  nines-reverse: {{after: play, when: card is 9, do: reverse}}
actions:
  sulk: {{do: end the turn}}
cards:
  gift: {{per_color: 1, effect: next takes 1}}
  8: {{change: true, effect: skip next}}
{GOOD}
"""


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command, *arguments):
    app = make_app(command)
    return CliRunner().invoke(app, [command, *map(str, arguments)], catch_exceptions=False)


def test_a_wrong_expectation_shows_the_step_the_table_and_both_values(tmp_path):
    write(
        tmp_path,
        """
        tests:
          - name: Miscounted
            hands: {p1: [red draw2, red 1, red 2], p2: [blue 1, blue 2]}
            top: red 5
            steps:
              - p1 play red draw2
              - expect: {turn: p2, owed: 3}
        """,
    )
    done = uno("test", "rules.yaml", cwd=tmp_path)
    assert done.returncode == 1
    for text in ("Miscounted", "rules.yaml:7", "step 2", "owed: expected 3, found 2"):
        assert text in done.stdout
    assert "top red draw2" in done.stdout and "p2: [blue 1, blue 2]" in done.stdout
    assert done.stdout.endswith("\n0 passed, 1 failed\n")


def outcomes_of(tests, folder):
    """They share one file, so that its rules are compiled once."""
    path = write(folder, "tests:\n" + "".join(f"  - {{{test}}}\n" for test in tests))
    return run_file(library(), read_source(path, path.name))


FALSE_EXPECTATIONS = [
    ("turn: p2", "p1"),
    ("top: red 6", "red 5"),
    ("color: blue", "red"),
    ("direction: counterclockwise", "clockwise"),
    ("owed: 1", "0"),
    ("hands: {p2: [blue 1, blue 1]}", "[blue 1, blue 2]"),
    ("hands: {p2: [blue 1]}", "[blue 1, blue 2]"),
    ("sizes: {p1: 2}", "3"),
    ("draw_size: 1", "102"),
    ("out: [p1]", "[]"),
    ("round_winner: p1", "none"),
    ("color: null", "red"),
    ("blocked: true", "false"),
    ("scores: {p1: 1}", "0"),
    ("winners: [p1]", "[]"),
    ("losers: [p1]", "[]"),
    ("zones: {discard: []}", "[red 5]"),
    ("variables: {dealer: p1}", "p2"),
    ("sees: {p1: {p2.hand: [blue 1]}}", "[]"),
    ("told: {p1: hello}", "nothing"),
]


def test_every_expectation_can_fail(tmp_path):
    tests = [f"{TABLE}, steps: [expect: {{{check}}}]" for check, _ in FALSE_EXPECTATIONS]
    outcomes = outcomes_of(tests, tmp_path)
    for (check, found), outcome in zip(FALSE_EXPECTATIONS, outcomes, strict=True):
        assert [fault.code for fault in outcome.errors] == ["test-failed"], check
        assert outcome.errors[0].message.endswith(f"found {found}"), check


STEP = "steps: [p1 draw]"


BAD_SCENARIOS = [
    (TABLE, "checks nothing"),
    (f"{TABLE}, steps: [expect: {{}}]", "checks nothing"),
    (f"{TABLE}, steps: [expect: {{turn: p1, winners: }}]", "`winners` has no value"),
    (f"{TABLE}, steps: [expect: {{trun: p1}}]", "did you mean `turn`"),
    (f"{TABLE}, steps: [p1 cannot]", "names no action"),
    (f"{TABLE}, steps: [p3 draw]", "no seat `p3`"),
    (f"{TABLE}, steps: [p1 play blue 1]", "p1 does not hold blue 1"),
    (f"{TABLE}, steps: [p1 cannot play red 1]", "but it was accepted"),
    (f"{TABLE}, steps: [p1 cannot plya red 1]", "did you mean `play`"),
    (f"{TABLE}, steps: [p1 cannot play rde 1]", "`rde 1` is no card"),
    (f"{TABLE}, steps: [p1 cannot catch p7]", "no seat `p7`"),
    (f"{TABLE}, steps: [p1 play wild, p1 cannot choose bleu]", "did you mean `blue`"),
    (f"{TABLE}, draw: [red 1, red 1], {STEP}", "more copies of `red 1`"),
    (f"{TABLE}, color: pink, {STEP}", "no colour `pink`"),
    (f"{TABLE}, use: [jump-on], {STEP}", "did you mean `jump-in`"),
    (f"{TABLE}, rolls: {{pick: [p1]}}, {STEP}", "these rolls never came"),
    (f"{TABLE}, refused: even", "2 players can play"),
    (f"{TABLE}, playout: {{players: 2}}", "does not go with `playout`"),
    (STEP, "needs `hands`"),
    (f"hands: {{p1: [red 1]}}, {STEP}", "2 to 10 players"),
    (f"hands: {{p1: [red 1], P1: [red 2]}}, {STEP}", "stands twice"),
    (f"hands: {{p1: [red 1], p01: [red 2]}}, {STEP}", "no seat `p01`"),
    (f"hands: {{p1: [red 1], p2: [red 2], p3: }}, {STEP}", "`p3` has no value"),
    (f"hands: {{p1: [red 1], p2: [red 2]}}, top: wild, {STEP}", "needs a colour in force"),
    (f"hands: {{p1: [red 1], p2: [red 2]}}, color: red, {STEP}", "`color` goes with `top`"),
    (
        "hands: {p1: [red 1], p2: [red 2]}, top: red 5, steps: [p1 play red 1, p2 draw]",
        "The round is over",
    ),
]


@pytest.mark.slow
def test_a_bad_scenario_fails_and_says_why(tmp_path):
    outcomes = outcomes_of([test for test, _ in BAD_SCENARIOS], tmp_path)
    for (test, said), outcome in zip(BAD_SCENARIOS, outcomes, strict=True):
        assert said in "\n".join(map(str, outcome.errors)), test


def test_an_action_that_these_rules_lack_counts_as_refused(tmp_path):
    steps = "p1 cannot challenge, p1 cannot slap, p1 play wild, p2 cannot play wild blue"
    [outcome] = outcomes_of([f"{TABLE}, steps: [{steps}]"], tmp_path)
    assert not outcome.errors


def test_a_name_without_its_label_stands_for_any_such_card(tmp_path):
    write(
        tmp_path,
        """
        extends: classic
        cards: {dare: {points: 20}}
        deck: [red dare 1, red dare 2, red dare 3]
        tests:
          - hands: {p1: [red dare, red dare 1], p2: [red dare]}
            top: red 5
            steps:
              - expect: {hands: {p1: [red dare, red dare 1]}}
              - p1 play red dare 1
              - expect: {top: red dare, hands: {p1: [red dare]}}
        """,
    )
    assert run("test", "rules.yaml").stdout.endswith("1 passed, 0 failed\n")


@pytest.mark.parametrize("text", [None, "tests: [", "tests: soon", "tsets: []"])
def test_a_file_that_cannot_be_read_is_a_failure_among_good_ones(tmp_path, text):
    write(tmp_path, GOOD, "good.yaml")
    if text:
        write(tmp_path, text, "bad.yaml")
    result = run("test", "bad.yaml", "good.yaml")
    assert result.exit_code == 1 and "FAIL  bad.yaml" in result.stdout
    assert result.stdout.endswith("1 passed, 1 failed\n")


def test_having_no_tests_is_no_success(tmp_path):
    result = run("test", write(tmp_path, "extends: classic"))
    assert (result.exit_code, result.stdout) == (1, "0 passed, 0 failed\n")
    assert "no tests" in result.stderr
    assert run("test").exit_code == 2


def test_a_fault_in_the_rules_fails_every_test_and_is_shown_once(tmp_path):
    test = f"{{{TABLE}, {STEP}}}"
    result = run("test", write(tmp_path, f"use: [jump-on]\ntests: [{test}, {test}]"))
    assert result.stdout.count("did you mean `jump-in`") == 1
    assert result.stdout.endswith("0 passed, 2 failed\n")


def test_folders_and_names_are_run_with_each_file_once(tmp_path):
    (tmp_path / "a/b").mkdir(parents=True)
    write(tmp_path / "a/b", GOOD)
    result = run("test", "a", "a/b/rules.yaml", "open-hands")
    assert result.exit_code == 0 and result.stdout.endswith("2 passed, 0 failed\n")


@pytest.mark.parametrize(
    "flags",
    [
        ["--with", "must-play"],
        ["--without", "wild"],
        ["--set", "min_players=3"],
        ["--rules", "strict.yaml"],
    ],
)
@pytest.mark.sampled(2)
def test_flags_change_the_rules_under_test(tmp_path, flags):
    write(tmp_path, "extends: classic\nuse: [must-play]", "strict.yaml")
    write(tmp_path, f"ruleset: classic\ntests: [{{{TABLE}, {STEP}}}]")
    assert run("test", "rules.yaml").exit_code == 0
    assert run("test", "rules.yaml", *flags).stdout.endswith("0 passed, 1 failed\n")


@pytest.mark.slow
def test_a_trace_names_what_allowed_forbade_and_fired_with_file_and_line(tmp_path):
    write(tmp_path, TWO_RULES.replace("steps: [", "steps: [p1 cannot pass, p2 cannot play b1, "))
    write(tmp_path, GOOD.replace("steps: [p1 play red 1]", "steps: [p1 cannot draw]"), "must.yaml")
    lines = run("test", "--trace", "rules.yaml").stdout
    assert "ones-skip fired (rules.yaml:3)" in lines
    assert "match-color allowed it (unodsl/rulesets/base.yaml:" in lines
    lines = run("test", "--trace", "must.yaml", "--with", "must-play").stdout
    assert "must-play forbade it (unodsl/rulesets/house/must-play.yaml:" in lines


def test_coverage_lists_what_no_scenario_reached(tmp_path):
    write(tmp_path, TWO_RULES)
    write(tmp_path, "rules: {idle: {forbid: draw}}", "untested.yaml")
    assert run("test", "--coverage", ".").stdout.splitlines()[1:] == [
        "rules.yaml:4: the rule `nines-reverse` was never reached",
        "rules.yaml:6: the action `sulk` was never reached",
        "rules.yaml:8: the card effect `gift` was never reached",
        "rules.yaml:9: the card effect `8` was never reached",
        "untested.yaml:1: the rule `idle` was never reached",
        "reached 1 of 6 rules, actions and card effects",
        "1 passed, 0 failed",
    ]


def test_coverage_of_a_file_of_tests_is_of_the_rules_in_force(tmp_path):
    lines = run("test", "--coverage", write(tmp_path, GOOD)).stdout
    assert "`stack-draw-two` was never reached" in lines and "`match-color`" not in lines


def test_a_tests_name_cannot_steer_the_terminal(tmp_path):
    result = run("test", "--trace", write(tmp_path, GOOD.replace("fine", '"[red]\\e[2J"')))
    assert "[red]\\x1b[2J" in result.stdout


def test_the_list_has_rulesets_variants_bots_and_plugins_with_their_about(tmp_path):
    plugin = """
        import unodsl

        @unodsl.hookimpl
        def register_variants(register):
            register("tea-break", "about: Everyone has tea.")
            register("spilt", "about: [")
        """
    listing = run("list", "--plugin", write(tmp_path, plugin, "tea.py")).stdout
    rows = dict(line.split(None, 1) for line in listing.splitlines() if line.startswith("  "))
    assert rows.keys() >= {*library().names("variants"), "classic", "random", "chaos", "stacking"}
    assert rows["tea-break"] == "Everyone has tea."
    assert rows["spilt"].startswith("Cannot be used")
    assert rows["tea.py"] == "variants: spilt, tea-break"


def test_the_list_shows_a_plugin_that_failed(tmp_path):
    (info := tmp_path / "broken-1.dist-info").mkdir()
    write(info, "Metadata-Version: 2.1\nName: broken\nVersion: 1", "METADATA")
    write(info, "[unodsl]\nbroken = broken_plugin", "entry_points.txt")
    write(tmp_path, "raise RuntimeError('out of tea')", "broken_plugin.py")
    done = uno("list", env={"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 0 and "jump-in" in done.stdout
    assert "the plugin broken failed: RuntimeError: out of tea" in done.stdout


def test_a_later_round_is_dealt_without_a_generator_or_a_dealer(tmp_path):
    deal = "deal: {players: 3, before: {round: 1}}"
    expect = "expect: {variables: {round: 2}, sizes: {p1: 7, p2: 7, p3: 7}}"
    write(tmp_path, f"tests: [{{{deal}, steps: [{expect}]}}]")
    assert run("test", "rules.yaml").stdout.endswith("1 passed, 0 failed\n")


def test_a_file_with_no_tests_names_the_command_for_those_of_the_files_that_it_uses(tmp_path):
    (tmp_path / "our debts.yaml").write_text(GOOD)
    (tmp_path / "untested.yaml").write_text("about: Nothing yet.")
    write(tmp_path, "extends: classic\nuse: [jump-in, our debts.yaml, untested]")
    done = run("test", "rules.yaml")
    assert done.exit_code == 1 and done.stderr.endswith(": uno test 'our debts.yaml'\n")
    assert run("test", "our debts.yaml").exit_code == 0


ARRANGED = """
    extends: classic
    variables: {streak: {}, lucky: {type: card}}
    rules:
      count: {after: play, do: streak += 1; lucky = card}
      prize: {before: play, when: card == lucky, do: player scores streak}
    tests:
      - name: Variables can be given
        hands: {p1: [red 1, red 2], p2: [red 3]}
        top: red 5
        given: {streak: 7, lucky: red 1}
        steps: [p1 play red 1, expect: {scores: {p1: 7}}]
      - name: A shuffle can be arranged
        deal: {players: 2, before: {round: 1, dealer: p1}}
        set: {hand_size: 1}
        shuffles: [[wild, red 1, red 2]]
        steps: [expect: {hands: {p1: [wild], p2: [red 1]}, top: red 2}]
      - name: Bots play on
        hands: {p1: [red 1], p2: [red 3]}
        top: red 5
        scores: {p1: 490}
        playout: {seed: 1}
"""


@pytest.mark.slow
def test_variables_and_shuffles_can_be_arranged_and_bots_can_play_on(tmp_path):
    def errors(text):
        path = write(tmp_path, text)
        outcomes = run_file(library(), read_source(path, str(path)))
        return [[found.code for found in outcome.errors] for outcome in outcomes]

    assert errors(ARRANGED) == [[], [], []]
    broken = ARRANGED.replace("lucky = card", "lucky = card; streak /= 2 - round")
    assert errors(broken.replace("red 2]]", "red 2], [wild]]"))[1:] == [
        ["test-failed"],
        ["run-time-fault", "test-failed"],
    ]
