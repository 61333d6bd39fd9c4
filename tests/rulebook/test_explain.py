import json
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from support import library, load, uno, write
from typer.testing import CliRunner

from unodsl.cli import make_app
from unodsl.i18n import Language
from unodsl.program.code import FALSE
from unodsl.program.fold import fold_all
from unodsl.rulebook import rulebook_text
from unodsl.rulebook.compose import compose


def explain(*arguments):
    result = CliRunner().invoke(make_app("explain"), ["explain", "--lang=en", *map(str, arguments)])
    assert result.exit_code == 0, result.exception or result.output
    return result.stdout


def line(text, label):
    [found] = [row.strip() for row in text.splitlines() if row.startswith(f"  {label}:")]
    return found


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def classic():
    return explain()


def test_the_deck_has_its_counts_and_points(classic):
    assert "The deck: 108 cards" in classic and "1240 points" in classic
    assert line(classic, "0").startswith("0: 1 in each colour; points as numbered.")
    assert line(classic, "1-9").startswith("1-9: 2 in each colour")
    assert line(classic, "Wild Draw Four").startswith("Wild Draw Four: 4 wild; 50 points.")


def test_plumbing_comes_after_what_a_family_needs(classic):
    needed, _, small_print = classic.partition("Small print")
    assert "stack-draw-two" in needed and "(target: 500) [winner-takes-all]" in needed
    assert "round-closes" in small_print and "round-closes" not in needed


def test_flags_change_the_rulebook():
    flags = ("--with", "mercy", "--without", "stack-draw-two,skip", "--set", "mercy_limit=12")
    text = explain("--rules", "classic", *flags)
    assert "holds 12 cards" in line(text.partition("Settings")[0], "mercy")
    assert "The deck: 100 cards" in text and "Skip:" not in text
    assert "stack" not in text.lower()
    assert line(text, "mercy_limit").endswith("[mercy, set by an option]")


def test_a_step_that_no_longer_holds_is_left_out_or_points_to_its_exception(classic):
    assert "debt-costs-turn" in classic
    text = explain("--with", "draw-and-play,play-to-last,no-wild-finish")
    assert "debt-costs-turn" not in text and "go-out:" not in text
    assert "But see no-wild-finish" in line(text, "“play CARD”")


def test_a_bundle_with_a_member_dropped_makes_no_claim_for_it():
    text = explain("--with", "seven-zero", "--without", "zero-rotate")
    assert "seven-swap" in text and "seven-zero:" not in text


UNEXPLAINED = {
    "{forbid: play, when: card.wild and count(player.hand) == 1}": (
        "A player may not “play”, if the card is wild and the size of the player's hand is 1."
    ),
    "{allow: match, when: card is 6 and (top is 9 or not top.numbered)}": (
        "Whether a card goes on the top card: yes, if the card is 6 and "
        "(the top card is 9 or the top card is not a number card)."
    ),
    "{after: play, stage: settled, when: card is 0, do: player goes next; skip next}": (
        "After “play” (stage: settled), if the card is 0: "
        "the player goes next; skip the next player."
    ),
    "{before: [draw, reverse], do: for other in opponents do other.score -= 2}": (
        "Before “draw” or “reverse”: "
        "for each other in the opponents, (other's score goes down by 2)."
    ),
    "{instead: skip, when: not debt_due}": (
        "Instead of “skip target”, if no debt is due: nothing happens."
    ),
    "{adjust: pay, at_most: 6, multiply: 2}": (
        "The amount in “player pays amount”: multiply by 2, at most 6."
    ),
}


def test_a_rule_with_no_about_is_read_from_its_code(tmp_path):
    rules = "".join(f"  r{number}: {rule}\n" for number, rule in enumerate(UNEXPLAINED))
    path = write(tmp_path, f"extends: classic\nrules:\n{rules}")
    text = explain(path)
    for number, words in enumerate(UNEXPLAINED.values()):
        assert line(text, f"r{number}") == f"r{number}: {words} [{path}:{number + 3}]"


def test_words_that_a_change_has_outdated_give_way_to_the_code(tmp_path):
    changes = """
        extends: classic
        cards:
          draw2: {change: true, effect: next owes 3}
          skip: {change: true, points: 25}
          wild4: {change: true, effect: next owes 5, about: Five cards.}
    """
    text = explain(write(tmp_path, changes, "mine.yaml"))
    assert line(text, "Draw Two").endswith("The next player owes 3. [classic, changed by mine]")
    assert "25 points. The next player loses their turn." in line(text, "Skip")
    assert "Five cards." in line(text, "Wild Draw Four")


def test_a_dropped_rule_can_be_written_anew(tmp_path):
    own = "extends: classic\ndrop: match-wild\nrules: {match-wild: {allow: match, when: top.wild}}"
    assert "if the top card is wild" in line(explain(write(tmp_path, own)), "match-wild")


def test_side_decks_dice_odds_and_lists_are_shown(tmp_path):
    extras = """
        extends: classic
        zones: {tasks: {label: Task cards}, cup: {}}
        cards: {hop: {copies: 3, pile: tasks}, pip: {pile: cup}}
        deck: [red pip / blue pip / green pip]
        settings:
          wheel: {default: {stay_put: 1, go: 3}}
          songs: {type: texts, default: [First song, Second song]}
    """
    text = explain(write(tmp_path, extras))
    assert "The deck: 108 cards" in text and "Task cards: 3 cards" in text
    assert line(text, "Die 1") == "Die 1: red pip, blue pip, green pip"
    assert "stay put: 1 in 4 (25%)" in text and "2. Second song" in text


def test_a_diff_shows_only_what_differs(tmp_path):
    mine = "extends: classic\nuse: jump-in\ndrop: stack-draw-two\nset: {hand_size: 5}\n"
    mine += "cards: {1..3: {change: true, per_color: 1}}"
    text = explain(write(tmp_path, mine), "--diff", "classic")
    added, changed, removed = re.split(r"^(?:Different|Only in classic)$", text, flags=re.M)
    assert "jump-in:" in added and "stack-draw-two:" in removed
    assert "(In classic: 7)" in line(changed, "hand_size")
    assert "(In classic: 2 in each colour" in line(changed, "1-3")
    assert len(re.findall("^  ", changed, re.M)) == 2
    assert "uno-call" not in text and "Skip" not in text


def test_a_diff_finds_other_code_under_the_same_words(tmp_path):
    rule = "extends: classic\nrules: {r: {about: Unlucky., after: draw, do: player takes %d}}"
    one, two = (write(tmp_path, rule % n, f"{n}.yaml") for n in (1, 2))
    assert re.search(r"takes 1.*takes 2", line(explain(one, "--diff", two), "r"))
    assert "There are no differences." in explain(one, "--diff", one)


def test_a_diff_notices_colours_and_starting_values(tmp_path):
    mine = (
        "extends: classic\ncolors: [red, pink]\nvariables: {clockwise: {change: true, start: no}}"
    )
    text = explain(write(tmp_path, mine), "--diff", "classic")
    assert re.search(r"pink.*\(In classic: .*blue", line(text, "Colours"))
    assert "It starts as no." in line(text, "clockwise")


def test_a_diff_gives_both_tables_of_odds():
    text = explain("attack", "--set", "launcher_odds={0: 1, 2: 3}", "--diff", "attack")
    assert "2: 3 in 4 (75%)" in text and "(In attack: 0: 65 in 100 (65%))" in text


def test_rules_that_a_plugin_computes_are_explained(tmp_path):
    plugin = """
        import unodsl

        def compute(settings):
            return {"rules": {"toll": {"after": "draw", "do": f"next takes {settings['fee']}"}}}

        @unodsl.hookimpl
        def register_variants(register):
            register("tolls", "settings: {fee: {default: 1}}", compute=compute)
    """
    path = write(tmp_path, plugin, "tolls.py")
    text = explain("--plugin", path, "--with", "tolls", "--set", "fee=3")
    assert "the next player takes 3" in line(text, "toll")


def test_the_flags_of_a_diff_apply_to_one_side():
    assert "Only in classic as changed here" in explain("--with", "mercy", "--diff", "classic")


ODD = "1. <b>x</b> & *y* _z_ [a](b) `c` | ~~d~~ \\ &amp; # [red]"


@pytest.fixture(scope="module")
def odd_file(tmp_path_factory):
    text = json.dumps(ODD)
    document = f"""
        extends: classic
        name: {text}
        about: {text}
        symbols: {{red: {text}}}
        cards: {{odd: {{per_color: 1, title: {text}, icon: {text}, about: {text}}}}}
        settings: {{lines: {{type: texts, default: [{text}], about: "bell \\a and \\e[31m"}}}}
    """
    return write(tmp_path_factory.mktemp("odd"), document)


def test_users_text_stays_text_in_a_terminal(odd_file):
    text = explain(odd_file)
    assert text.count(ODD) == 6
    assert "bell \\x07 and \\x1b[31m" in text


def test_users_text_stays_text_in_markdown(odd_file):
    parser = MarkdownIt().enable(["table", "strikethrough"])
    page = Page(parser.render(explain(odd_file, "--format", "markdown")))
    assert page.text.count(ODD) == 6
    assert page.tags == {"h1", "h2", "p", "ul", "li", "strong", "em"}


def test_the_page_draws_every_card_and_needs_no_other_file(odd_file):
    source = explain(odd_file, "--format", "html")
    page, plain = Page(source), Page(explain("--with", "mercy", "--format", "html"))
    assert page.text.count(ODD) >= 6 and page.tags == plain.tags | {"ul", "li"}
    assert not {"src", "href"} & {name for name, _ in page.attributes}
    assert source.isascii() and "url(" not in source
    drawn = {value for name, value in plain.attributes if name == "aria-label"}
    assert drawn == set(map(str, load().deck))


def test_wrapping_keeps_every_word():
    program = load().program
    wrapped = rulebook_text(program, width=60)
    assert max(map(len, wrapped.splitlines())) <= 60
    assert wrapped.split() == rulebook_text(program).split()


def test_another_language_uses_the_files_own_translations(tmp_path):
    own = """
        extends: classic
        rules: {r: {about: No drawing., forbid: draw}, s: {forbid: pass, when: color is red}}
        translations: {fi: {No drawing.: Ei nostoja.}}
    """
    text = explain(write(tmp_path, own), "--lang", "fi")
    assert "Ei nostoja." in line(text, "r") and "«color is red»" in line(text, "s")


def test_bad_input_is_explained():
    unknown = uno("explain", "--diff", "clasic")
    assert (unknown.returncode, unknown.stdout) == (1, "") and "`classic`" in unknown.stderr
    for wrong in (["--format", "pdf"], ["classic", "--rules", "flip"]):
        assert CliRunner().invoke(make_app("explain"), ["explain", *wrong]).exit_code == 2


def check_nothing_is_missing(program):
    book = compose(program, Language("en", program))
    entries = {entry.key: entry for section in book.sections for entry in section.entries}
    for rule in program.rules:
        if rule.role != "effect" and not rule.in_base and fold_all(rule.test) != FALSE:
            assert entries["rules", rule.name].text
    assert {key[1] for key in entries if key[0] == "actions"} == {a.name for a in program.actions}
    assert {key[1] for key in entries if key[0] == "settings"} == {s.name for s in program.settings}
    printed = {program.faces[face].kind for piece in program.pieces for face in piece.faces}
    assert {key[3] for key in entries if key[0] == "cards"} == printed
    drawn = [picture for entry in entries.values() for picture in entry.pictures]
    copies = sum(int(picture.caption.lstrip("×") or 1) for picture in drawn)
    assert copies >= sum(len(piece.faces) for piece in set(program.pieces))
    if all(len(piece.faces) <= 2 for piece in program.pieces):
        assert copies == sum(len(piece.faces) for piece in program.pieces)


def test_both_sides_of_a_two_faced_deck_are_shown():
    light, _, dark = explain("flip").partition("112 cards, side two")
    assert "2 red, 2 yellow, 2 green, 2 blue; 10 points" in line(light, "Draw One")
    assert "2 pink, 2 teal, 2 orange, 2 purple; 20 points" in line(dark, "Draw Five")
    assert line(dark, "red 1") == "red 1: pink 3, purple 2"


def test_a_second_colour_is_named():
    found = line(explain("flex"), "1-3 also yellow")
    assert "1 red" in found and "The second colour of a Flex number: yellow." in found


def test_marked_copies_are_counted_apart():
    text = explain("spin")
    assert "1 in each colour" in line(text, "1-5") and "1 in each colour" in line(text, "1-5 spin")
    assert "2 in each colour" in line(text, "6-9")


@pytest.mark.slow
@pytest.mark.parametrize("name", [n for n in library().names("rulesets") if n != "base"])
def test_a_rulesets_book_holds_all_that_is_in_force(name):
    check_nothing_is_missing(load(name).program)


@pytest.mark.slow
@pytest.mark.parametrize("name", library().names("variants"))
def test_a_variants_book_holds_all_that_is_in_force(name):
    check_nothing_is_missing(load(use=[name]).program)


@pytest.mark.parametrize(("cause", "points"), [("penalty", False), ("turn", True)])
def test_a_step_points_only_to_the_exceptions_that_can_touch_it(tmp_path, cause, points):
    rule = f"rules: {{spared: {{instead: take, when: cause is {cause} and amount > 0}}}}"
    text = explain("--with", write(tmp_path, rule))
    assert ("Draw a card, once in a turn. But see spared." in text) == points


def test_the_page_keeps_origins_and_the_names_of_settings_behind_a_box(tmp_path):
    own = write(tmp_path, "rules: {nines: {after: play, when: card is 9, do: reverse}}")
    source = explain("--with", own, "--format", "html")
    assert "#details:not(:checked) ~ section :is(small, .detail) { display: none; }" in source
    hidden = r'<style>.*?</style>|<small>.*?</small>|<div class="entry detail">.*?</div>'
    shown = Page(re.sub(hidden, "", source, flags=re.S)).text
    assert re.findall(r"\w+_\w+|\.yaml", shown) == [] and "screens" not in shown
    assert "The cards that cannot be the start card. Wild Draw Four" in shown
    assert all(
        detail in Page(source).text for detail in ("rules.yaml:1", "start_redraw", "screens")
    )


OWN = """
    extends: classic
    use: [jump-in]
    set: {hand_size: 5}
    settings: {nine_cards: {default: 1}}
    variables: {two_cards: {}}
    cards: {cake: {title: Cake, wilds: 2, effect: reverse}}
    rules:
      no-late-nines: {about: No late nines., forbid: play, when: card is 9 and round > 3}
      nine: {after: play, when: card is 9, do: next takes nine_cards}
      eight: {after: play, when: card is 8, do: the next player draws two_cards}
"""


def test_the_printed_page_begins_with_the_tables_own_under_plain_headings(tmp_path):
    source = explain(write(tmp_path, OWN), "--format", "html")
    shown = Page(re.sub(r"<style>.*?</style>|<small>.*?</small>", "", source, flags=re.S)).text
    own, _, rest = shown.partition("Our own rules")[2].partition("The deck")
    wanted = ["No late nines", "Jump in", "Cake", "The cards dealt to each player. 5"]
    assert sorted(wanted, key=own.index) == wanted
    assert "But see “No late nines”." in rest
    ids = {rule.name for rule in load(tmp_path / "rules.yaml").program.rules if "-" in rule.name}
    assert "debt-costs-turn" in ids and not [name for name in ids if name in shown]
    assert '<span class="title">Cake</span>' in source


def test_no_sentence_reads_oddly(tmp_path):
    text = explain(write(tmp_path, OWN))
    assert line(text, "nine").partition(": the next")[2].startswith(" player takes 1. ")
    assert "draws “two cards”" in line(text, "eight")
    assert "Draw a card" in line(text, "“draw”") and "owe" in line(text, "“draw” (take-debt)")
    assert "A card that may not start (Wild Draw Four) goes" in text
