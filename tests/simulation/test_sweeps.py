"""Sweeps, and the documents that a comparison writes."""

import json
import re

import pytest
from markdown_it import MarkdownIt
from support import library, load, write
from typer.testing import CliRunner

import unodsl
from unodsl.cli import make_app
from unodsl.simulation import simulate
from unodsl.simulation.contenders import contenders

EXPANSION = """
    name: Storm Front
    extends: classic
    use: [jump-in]
    cards:
      gale: {title: "Gale | <b>Force</b>", wilds: 2, points: 30, effect: next takes 3,
             about: The next player takes three.}
"""


def command(*arguments):
    quick = ["--backend", "python", "--jobs", "1", "--seed", "1"]
    return CliRunner().invoke(make_app("compare"), ["compare", *map(str, arguments), *quick])


def results(*arguments):
    return json.loads(command(*arguments, "--no-skill", "--format", "json").stdout)["results"]


@pytest.mark.parametrize(
    ("argument", "values"),
    [("4..7", [4, 5, 6, 7]), ("1,5..6", [1, 5, 6]), ("3..1", [3, 2, 1]), ("-2..8:4", [-2, 2, 6])],
)
def test_a_range_gives_a_column_for_each_number(argument, values):
    found = contenders([f"x={argument}"], "classic", library())
    assert [each.assignments for each in found] == [(f"x={value}",) for value in values]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["target=100..900"], "give it a step, as in 100..900:80"),
        (["target=1..5:0"], "must be 1 or more"),
        (["players=two,4"], "takes a whole number"),
        (["players=2,40"], "is for 2 to 10 players"),
        (["wild4=-1,2"], "takes a whole number"),
        (["wild5.copies=1,2"], "no card `wild5`"),
        (["revrese=1,2"], "did you mean `reverse`?"),
        (["no-mercy", "discard_all=1,2"], "write no-mercy+discard_all=VALUE"),
        (["discard-all-card", "discard_all=1,2"], "write discard-all-card+discard_all=VALUE"),
        (["no-mercy", "classic+discard_all=1"], "choose from"),
        (["skip=1,2", "--rules", "flip"], "`deck:` lists each skip"),
    ],
)
def test_a_bad_sweep_is_refused_with_its_cause(arguments, message):
    error = command(*arguments).exception
    assert isinstance(error, unodsl.UnoError)
    assert message in str(error)


def test_each_number_of_players_plays_what_simulate_does():
    for each, players in zip(results("players=2,5", "--rounds", 10), (2, 5), strict=True):
        alone = simulate(load(), rounds=10, players=players, seed=1, backend="python")
        assert (each["players"], each["plays"]) == (players, alone["plays"])


@pytest.mark.slow
def test_seats_at_tables_of_two_sizes_are_set_against_an_even_share():
    _, six = results("players=2,6", "--rounds", 200)
    assert six["differences"]["points"]["real"]
    assert not six["differences"]["wins_p1"]["real"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("term", "change"),
    [
        ("wild4", "wild4: {change: true, wilds: 9}"),
        ("Rev.copies", "reverse: {change: true, per_color: 9}"),
    ],
)
def test_a_cards_copies_are_swept_as_a_file_would_set_them(tmp_path, term, change):
    none, nine = results(f"{term}=0,9", "--rounds", 8, "--cards")
    by_file = simulate(write(tmp_path, f"cards: {{{change}}}"), rounds=8, seed=1, backend="python")
    assert nine["plays"] == by_file["plays"]
    assert nine["cards"].keys() - none["cards"].keys() == {change.split(":")[0]}


@pytest.mark.slow
def test_a_sweep_is_told_as_a_trend_and_plotted_against_its_value(tmp_path):
    page = tmp_path / "page.html"
    text = command("hand_size=1..5:2", "--rounds", 100, "--no-skill", "--report", page).stdout
    assert "As hand_size goes from 1 to 5\n  Real: rounds are longer: from" in text
    bars = re.findall(r"^  [135] .* (█+)$", text, re.MULTILINE)
    assert len(bars[0]) < len(bars[1]) < len(bars[2])
    html = page.read_text(encoding="utf-8")
    assert "<h1>Classic: hand size from 1 to 5</h1>" in html
    plot = html.split('aria-label="Cards played in a round, against hand size"')[1]
    points = [p.split(",") for p in re.search('points="(.*?)"', plot)[1].split()]
    assert [float(x) for x, _ in points] == [66, 209, 352]
    assert float(points[0][1]) > float(points[1][1]) > float(points[2][1])


@pytest.mark.slow
def test_a_page_has_titles_and_the_new_cards_but_no_file_or_bookkeeping(tmp_path):
    rules, page = write(tmp_path, EXPANSION, "draft-7.yaml"), tmp_path / "page.html"
    flags = ["--rounds", 5, "--no-skill", "--cards", "--report", page, "--format", "markdown"]
    markdown = MarkdownIt("commonmark").enable("table").render(command(rules, *flags).stdout)
    for html in (page.read_text(encoding="utf-8"), markdown):
        assert "<h1>Classic · Storm Front</h1>" in html
        gale = "Gale | &lt;b&gt;Force&lt;/b&gt;"
        assert f"New card: {gale} (2 wild; 30 points). The next player takes three." in html
        assert f">{gale} (card)</t" in html
        assert "New rule: Jump in." in html
        assert not re.search("(?i)draft|yaml|uno.is.due|jump.in.opens|<b>", html)


@pytest.mark.slow
def test_a_report_in_markdown_replaces_only_an_earlier_one(tmp_path):
    report = tmp_path / "notes.md"
    for _ in range(2):
        assert (
            command("hand_size=2", "--rounds", 1, "--no-skill", "--report", report).exit_code == 0
        )
    assert report.read_text(encoding="utf-8").startswith("# Classic · Hand size 2\n")
    report.write_text("My notes")
    assert "not an earlier report" in str(command("hand_size=2", "--report", report).exception)
    assert report.read_text() == "My notes"


@pytest.mark.slow
def test_a_sweep_of_two_numbers_names_the_game_and_tells_its_card_once(tmp_path):
    flags = ["--rules", write(tmp_path, EXPANSION), "--rounds", 3, "--no-skill"]
    report = command("players=2,3,4+gale=0..2", *flags, "--format", "markdown").stdout
    html = MarkdownIt("commonmark").render(report)
    gale = "Gale | &lt;b&gt;Force&lt;/b&gt;"
    ranges = f"the number of players from 2 to 4, and the count of {gale} from 0 to 2"
    assert html.startswith(f"<h1>Storm Front: {ranges}</h1>")
    assert html.count("New card") == 1
    assert f"<h3>2 players, {gale} ×1</h3>" in html
    assert f"Each figure against the count of {gale}" in html


@pytest.mark.slow
def test_a_report_names_the_game_though_no_column_does(tmp_path):
    page = tmp_path / "page.pdf"
    done = command("jump-in", "hand_size=2", "--rounds", 1, "--no-skill", "--report", page)
    assert "<h1>Classic with Jump in · Hand size 2</h1>" in page.read_text(encoding="utf-8")
    assert "page.pdf, which is HTML" in done.stderr
