import json
import pickle
import random
import re

import pytest
from support import ROOT, library, load, uno, write

import unodsl
from unodsl.engine.refusals import TEMPLATES
from unodsl.i18n import Fragment, Language, Marked, language_from

NAMES = ("Aino", "Eero", "Onni")
EDITIONS = [name for name in library().names("rulesets") if name != "base"]
ENGLISH_WORDS = r"\b(the|is|plays?|draws?|cards?|red|blue|green|yellow|turn|of|not)\b"


@pytest.fixture(scope="module")
def classic():
    return load()


@pytest.fixture(scope="module")
def finnish(classic):
    return Language("fi", classic.program)


def moments(rules, players, actions, seed=1):
    """Yields the game before each action, with the events that led to it."""
    game, chance = rules.new_game(players, seed), random.Random(seed)
    events = game.opening
    for _ in range(actions):
        if game.over:
            return
        yield game, events
        legal = game.legal(game.waiting_on)
        events = game.apply(game.waiting_on, chance.choice([a for a in legal if a.card] or legal))


def test_the_cards_have_their_finnish_names(classic, finnish):
    names = {card.name: finnish.card(card) for card in classic.deck}
    assert names["red 5"] == "punainen 5"
    assert names["blue draw2"] == "sininen Vedä kaksi"
    assert names["green reverse"] == "vihreä Vaihda suuntaa"
    assert names["yellow skip"] == "keltainen Ohita vuoro"
    assert (names["wild"], names["wild4"]) == ("Valitse väri", "Valitse väri ja vedä 4")


def test_english_says_what_the_engine_says(classic):
    english = Language("en", classic.program)
    for game, events in moments(classic, 3, 150):
        assert [english.event(e, 0) for e in events] == [e.text(0) for e in events]
        legal = game.legal(game.waiting_on)
        assert list(map(english.action, legal)) == list(map(str, legal))
    assert english.plural("{n} card", "{n} cards", 1) == "1 card"
    assert english.plural("{n} card", "{n} cards", 0) == "0 cards"


def test_events_are_in_finnish_and_keep_hidden_cards_hidden(classic, finnish):
    told = {finnish.event(e, 0, NAMES) for _, events in moments(classic, 3, 300) for e in events}
    assert {"Eero nostaa kortin", "Eero nostaa 2 korttia"} <= told
    assert any(re.fullmatch(r"Aino nostaa kortit .+ ja .+", line) for line in told)
    assert not [line for line in told if re.match(r"Eero nostaa kort\w+ ", line)]
    assert not [line for line in told if re.search(rf"{ENGLISH_WORDS}|[{{}}]|p\d", line)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("pelaa punainen 5", "play red 5"),
        ("PUNAINEN 5, uno!", "red 5 uno"),
        ("pun 5", "red 5"),
        ("pelaa p5", "play red 5"),
        ("s+2", "blue +2"),
        ("nosta", "draw"),
        ("vedä", "draw"),
        ("vedä kaksi", "draw2"),
        ("vihrea veda kaksi", "green draw2"),
        ("vihrea\u0308 ohita", "green skip"),
        ("kel vaihda suuntaa", "yellow reverse"),
        ("valitse sininen", "choose blue"),
        ("valitse väri sininen", "wild blue"),
        ("Valitse väri ja vedä 4 vihreä", "wild4 green"),
        ("kiinni p2", "catch p2"),
        ("valitse ei mitään", "choose none"),
        ("play red s", "play red s"),
        ("r5", "r5"),
        ("höpö höpö", "höpö höpö"),
        ("", ""),
    ],
)
def test_finnish_input_is_read(finnish, typed, meant):
    assert finnish.to_english(typed) == meant


def test_what_is_legal_settles_words_with_two_readings(classic, finnish):
    turn = classic.new_game(3, 1)
    asking = next(game for game, _ in moments(classic, 3, 300) if game.view(None).question)
    assert finnish.to_english("p5", turn.legal(turn.waiting_on)) == "red 5"
    answers = asking.legal(asking.waiting_on)
    assert finnish.to_english("p2", answers) == "p2"
    assert finnish.to_english("valitse väri sininen", answers) == "choose blue"
    assert finnish.to_english("sin", answers) == "blue"


def check_printed_actions_can_be_typed(rules, actions):
    finnish = Language("fi", rules.program)
    for game, _ in moments(rules, rules.table_sizes[:2][-1], actions):
        for seat in range(game.players):
            legal = game.legal(seat)
            for action in [*legal, *game.judged(seat)[:1]]:
                typed = finnish.to_english(finnish.action(action), legal)
                if typed != action.text:
                    (twin := game.clone()).apply(seat, typed)
                    assert twin.history[len(game.history) :] == [(seat, action.text)]


def test_every_action_can_be_typed_as_it_is_printed(classic):
    check_printed_actions_can_be_typed(classic, 120)


@pytest.mark.slow
@pytest.mark.parametrize("name", EDITIONS)
def test_so_can_those_of_every_edition(name):
    check_printed_actions_can_be_typed(load(name), 200)


def test_every_kind_of_refusal_is_in_finnish(classic, finnish):
    lines = ["", "x " * 30, "qqq", "drwa", "pass", "uno", "draw", "skip", "red 5", "wild", "blue 3"]
    rulings = [
        game.why(seat, line)
        for game, _ in moments(classic, 3, 35)
        for seat in range(3)
        for line in lines
    ]
    english, codes = Language("en", classic.program), set()
    for ruling in rulings:
        assert english.refusal(ruling) == ruling.reason
        said = re.sub(r"\[[\w-]+\]", "", finnish.refusal(ruling, NAMES))
        assert not re.search(rf"{ENGLISH_WORDS}|[{{}}]", said), ruling.reason
        if not ruling:
            codes.add(json.loads(json.dumps(ruling.refusal.as_json()))["code"])
    assert codes <= set(TEMPLATES) and len(codes) >= 10


def test_a_refusal_is_a_code_with_values(classic):
    game = classic.new_game(3, 1)
    seat = game.waiting_on
    absent = next(card for card in classic.deck if card not in game.view(seat).hand)
    with pytest.raises(unodsl.IllegalAction) as raised:
        game.apply(seat, f"play {absent}")
    refusal = raised.value.refusal
    assert (refusal.code, refusal.values) == ("not-held", {"seat": (seat,), "card": absent})
    assert refusal.as_json()["values"] == {"seat": [seat], "card": absent.name}
    assert refusal == game.why(seat, f"play {absent}").refusal
    assert str(pickle.loads(pickle.dumps(raised.value))) == f"p{seat + 1} does not hold {absent}."


def test_words_come_in_fragments_marked_with_what_they_name(classic, finnish):
    game = classic.new_game(3, 2)
    seat = game.waiting_on
    play = next(a for a in game.legal(seat) if a.card and not a.card.wild)
    # A player's name is no colour, whatever it looks like.
    said = Marked(finnish.event(game.apply(seat, play)[0], None, ["punainen"] * 3))
    assert said.fragments == (
        Fragment("punainen", seat=seat),
        Fragment(" pelaa kortin "),
        Fragment(finnish.card(play.card), play.card.color, play.card),
    )
    assert said.as_json()[0] == {"text": "punainen", "seat": seat}
    own = Marked(finnish.text("colour {color}", color=finnish.color("blue")))
    assert own.fragments[-1] == Fragment("sininen", "blue")


@pytest.mark.parametrize(
    ("key", "translation"),
    [
        (
            "{player} sees {next.hand}, {player.hand} and {count(discard) * 2}",
            "{count(discard) * 2}: {player.hand:object} / {next.hand} / {player}",
        ),
        (
            "{player} sees {hand}, {hand2} and {number}",
            "{number}: {hand2:object} / {hand} / {player}",
        ),
    ],
)
def test_a_translation_may_name_a_slot_or_repeat_its_code(tmp_path, key, translation):
    text = f"""
        extends: classic
        actions:
          look:
            do: say "{{player}} sees {{next.hand}}, {{player.hand}} and {{count(discard) * 2}}"
        translations:
          sv:
            "{key}": "{translation}"
            "{{player}} draws {{last(player.hand, 9)}}": "{{last(player.hand, 9)}} till {{player}}"
    """
    game = load(write(tmp_path, text)).new_game(3, 2)
    seat, swedish = game.waiting_on, Language("sv", game.rules.program)
    [event] = game.apply(seat, "look")
    assert event.template == "{player} sees {hand}, {hand2} and {number}"
    held = swedish.listed([str(card) for card in game.view(seat).hand])
    assert swedish.event(event, seat) == f"2: {held} / 7 cards / p{seat + 1}"
    assert swedish.event(game.apply(seat, "draw")[0]) == f"a card till p{seat + 1}"


def test_the_base_in_a_save_of_format_1_is_translated_too():
    game = unodsl.resume(ROOT / "tests/saves/format-1.json")
    finnish = Language("fi", game.rules.program)
    templates = {
        m.template for m in game.rules.program.messages if m.owner in ("take", "state_debt")
    }
    assert templates == {"{player} draws {cards}", "{seat} owes {amount}"}
    assert all(finnish.about(template) != template for template in templates)


def test_a_refusal_has_the_players_names_in_english_too(classic):
    game = classic.new_game(3, 1)
    ruling = game.why((game.waiting_on + 1) % 3, "pass")
    said = Language("en", classic.program).refusal(ruling, NAMES)
    assert said == f"It is {NAMES[game.waiting_on]}'s turn."


def test_a_rule_files_translations_win_and_can_add_a_language(tmp_path):
    text = """
        extends: classic
        cards: {sauna: {per_color: 1, about: Hot.}}
        translations:
          fi: {sauna: Löyly, Draw Two: Plus kaksi, "Round {n}": "{n.__class__} erä {n}"}
          sv-SE: {red: röd, draw: dra}
    """
    program = load(write(tmp_path, text)).program
    finnish, swedish = Language("fi", program), Language(language_from("sv", program), program)
    assert (finnish.kind("draw2"), finnish.kind("skip")) == ("Plus kaksi", "Ohita vuoro")
    assert finnish.to_english("punainen löyly") == "red sauna"
    assert finnish.about("Hot.") == "Hot."
    assert finnish.text("Round {n}", n=2) == "{n.__class__} erä 2"
    assert (swedish.color("red"), swedish.color("blue")) == ("röd", "blue")
    assert swedish.to_english("dra") == "draw"


@pytest.mark.parametrize(
    ("flag", "variables", "code"),
    [
        (None, {}, "en"),
        (None, {"LANG": "fi_FI.UTF-8"}, "fi"),
        (None, {"LANG": "de_DE.UTF-8"}, "en"),
        (None, {"LANG": "fi_FI.UTF-8", "LC_ALL": "en_GB"}, "en"),
        (None, {"LANG": "en_US", "LC_MESSAGES": "fi_FI@euro", "LC_ALL": ""}, "fi"),
        (None, {"LANG": "en_US", "LANGUAGE": "sv:fi:en"}, "fi"),
        (None, {"LC_ALL": "C", "LANGUAGE": "fi"}, "en"),
        ("en", {"LANG": "fi_FI.UTF-8"}, "en"),
        ("FI", {}, "fi"),
    ],
)
def test_the_flag_wins_over_the_locale(monkeypatch, flag, variables, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert language_from(flag) == code


def test_an_unknown_language_is_refused_with_the_choices():
    with pytest.raises(unodsl.UnoError, match="no language `xx`; choose from en, fi"):
        language_from("xx")


@pytest.mark.slow
def test_a_finnish_locale_gives_a_finnish_table_and_rulebook(tmp_path):
    finland = {"cwd": tmp_path, "env": {"LANGUAGE": "", "LC_ALL": "fi_FI.UTF-8"}}
    table = uno("play", "--seed", 1, "--players", 2, input="ohje\nnosta\nlopeta\n", **finland)
    assert "p1 nostaa kort" in table.stdout and not re.search(ENGLISH_WORDS, table.stdout)
    book = uno("explain", "classic", **finland).stdout
    assert "Valitse väri ja vedä 4" in book and " the " not in book
