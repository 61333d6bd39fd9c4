"""The studio, as a parent with a tablet uses it."""

import pytest
from support import uno
from web.browsing import press, serious_violations
from web.serving import Server

pytestmark = pytest.mark.slow
expect = pytest.importorskip("playwright.sync_api").expect

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
UPRIGHT = TABLET | {"viewport": {"width": 768, "height": 1024}}
NOTES = """\
# Our Friday game 🎉
name: Friday   # as Ben calls it
extends: classic
rules:
  rich:
    after: play
    do: if card is 0 then reverse
"""


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    folder = tmp_path_factory.mktemp("studio")
    with Server(folder / "data", "friday", cwd=folder, command="studio") as server:
        server.file = folder / "friday.yaml"
        yield server


def opened(devices, studio, text=None, device=TABLET):
    studio.file.unlink(missing_ok=True)
    if text is not None:
        studio.file.write_text(text, encoding="utf-8")
    page = devices.open(studio.link, device)
    page.get_by_role("radio", name="Classic").wait_for()
    return page


def file_of(page):
    return page.get_by_role("textbox", name="The rule file")


def shows(page, part):
    expect(page.locator(".paper pre")).to_contain_text(part)


def pick(entry, label, option):
    entry.get_by_role("combobox", name=label, exact=True).last.select_option(label=option)


def enter(entry, label, text):
    field = entry.get_by_label(label, exact=True).last
    field.fill(text)
    field.press("Enter")


def test_a_rule_and_a_card_from_the_menus_to_a_test_and_a_game(devices, studio):
    page = opened(devices, studio)
    page.get_by_text("Variants").first.click()
    page.get_by_role("checkbox", name="Jump in").check()
    shows(page, "use: [jump-in]")
    press(page, "Add a rule")
    rule = page.locator(".entry").first
    enter(rule, "Title", "Hot seven")
    shows(page, "hot-seven:")
    pick(rule, "Which card", "a 7")
    shows(page, "when: card is a 7")
    pick(rule, "On which card", "on a red card")
    shows(page, "played on a red card")
    enter(rule, "How many", "2")
    shows(page, "When a 7 is played on a red card, the next player takes 2 cards.")

    press(page, "Add a card")
    card = page.locator(".entry").nth(1)
    enter(card, "Title", "Cake")
    shows(page, "cake:")
    pick(card, "Colour", "Wild")
    shows(page, "wilds: 1")
    pick(card, "Who", "everyone else")
    shows(page, "effect: everyone else takes 1")
    expect(card.locator(".card.wild .title")).to_have_text("Cake")
    assert serious_violations(page) == []

    rule.get_by_role("button", name="Try it").tap()
    page.locator(".marked").tap()
    expect(page.locator(".acted.own")).to_contain_text("Hot seven")
    page.reload()
    expect(page.get_by_role("region", name="Player 2").locator(".held")).to_have_count(6)
    assert serious_violations(page) == []
    press(page, "Keep as a test")
    expect(page.locator(".faults")).to_have_text("No faults found. Tests passed: 1.")

    press(page, "Save")
    expect(page.get_by_text("Saved in friday.yaml")).to_be_visible()
    assert "1 passed, 0 failed" in uno("test", studio.file).stdout

    press(page, "Play")
    page.wait_for_url("**/#room=*")
    page.get_by_role("textbox").fill("Anna")
    page.keyboard.press("Enter")
    press(page, "Add a bot")
    expect(page.locator(".house")).to_have_text(["Hot seven", "Cake"])
    expect(page.get_by_role("link", name="Make your own rules")).to_be_visible()
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".held").first).to_be_visible()


def test_a_typo_is_mended_and_the_text_shows_in_the_menus(devices, studio):
    page = opened(devices, studio, NOTES, UPRIGHT)
    expect(page.locator(".entry pre")).to_contain_text("do: if card is 0 then reverse")
    file_of(page).fill(NOTES + "  nine:\n    after: play\n    do: previous tkaes 0  # ouch\n")
    expect(page.locator(".paper .is-error")).to_have_text("tkaes")
    assert serious_violations(page) == []
    press(page, "Write “previous takes 0”")
    nine = page.get_by_role("article", name="Nine")
    expect(nine.get_by_label("How many")).to_have_value("0")
    pick(nine, "What happens", "someone owes N")
    mended = NOTES + "  nine:\n    after: play\n    do: the previous player owes 0  # ouch\n"
    expect(file_of(page)).to_have_value(mended)

    file_of(page).press("Control+End")
    page.keyboard.type("    when: card is an ev")
    page.get_by_role("listbox").get_by_role("option", name="even").first.tap()
    expect(nine.get_by_label("Which card", exact=True)).to_have_value("an even card")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_slow_change_shows_and_is_not_asked_for_twice(devices, studio):
    page, held = opened(devices, studio, NOTES), []
    page.route("**/api/studio/change", lambda route: held.append(route))
    with page.expect_request("**/api/studio/change"):
        press(page, "Add a card")
    expect(page.get_by_role("button", name="Add a card")).to_be_disabled()
    expect(page.locator(".faults")).to_have_text("Checking…")
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    held.pop().continue_()
    expect(page.get_by_role("button", name="Add a card")).to_be_enabled()
    expect(page.locator(".faults")).to_have_text("No faults found.")


def test_a_trial_says_who_is_asked_what(devices, studio):
    gift = "cards:\n  gift: {per_color: 1, points: 20, effect: player gives 2 cards to next}\n"
    page = opened(devices, studio, "extends: classic\n" + gift)
    press(page, "Try it")
    page.locator(".marked").tap()
    asked = page.get_by_role("dialog").get_by_role("status")
    expect(asked).to_contain_text("A question for Player 1: Give which card to Player 2?")


def test_a_reload_loses_nothing_and_a_changed_file_is_not_overwritten(devices, studio):
    page = opened(devices, studio, NOTES)
    file_of(page).fill(mine := NOTES + "# Mine.\n")
    studio.file.write_text(theirs := NOTES + "# Theirs.\n", encoding="utf-8")
    page.reload()
    expect(file_of(page)).to_have_value(mine)
    press(page, "Save")
    press(page, "Open the changed file")
    expect(file_of(page)).to_have_value(theirs)
    assert studio.file.read_text(encoding="utf-8") == theirs
    press(page, "Undo")
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.path().read_text(encoding="utf-8") == mine


def test_the_effects_and_the_printed_rulebook(devices, studio):
    page = opened(devices, studio, NOTES)
    press(page, "Compare")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("row", name="Cards played in a round")).to_be_visible(timeout=120_000)
    expect(page.get_by_role("row", name="Rich")).to_be_visible()
    assert serious_violations(page) == []
    page.evaluate("() => { window.print = () => {}; }")
    press(page, "Print")
    page.emulate_media(media="print")
    expect(page.locator(".printed summary").first).to_have_text("Our own rules")
    expect(page.locator(".studio")).to_be_hidden()
