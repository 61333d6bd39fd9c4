"""From the owner's link to the end of a match, in Chromium."""

import json
import re

import pytest
from web.browsing import (
    DESKTOP,
    PHONE,
    expect,
    from_menu,
    hand,
    hurried,
    play_round,
    press,
    serious_violations,
)

import unodsl

pytestmark = pytest.mark.slow


def join(page, name):
    page.locator("form input").fill(name)
    page.locator("form button").last.click()
    page.wait_for_selector(".lobby, .hand")
    return page


def settle(page):
    page.wait_for_selector(".picker[aria-busy=false]")


def set_number(page, label, value):
    field = page.get_by_role("spinbutton", name=label)
    field.fill(str(value))
    field.blur()
    settle(page)


def host_of(server, devices, **body):
    code = server.room(grow=True, **body)
    page = devices.seated(server, code, server.sit(code, "Anna"))
    page.wait_for_selector(".picker")
    return page


def test_a_family_plays_a_match_from_three_phones(server, devices):
    anna = devices.open(server.link, before=hurried)
    press(anna, "New room")
    anna.wait_for_url("**/#room=*")
    expect(anna.get_by_label("Your name")).to_be_visible()
    join(anna, "Anna")
    link = anna.get_by_label("Link").input_value()
    assert server.key not in link + anna.url
    ben = join(devices.open(link, before=hurried), "Ben")
    aino = devices.open(server.url, before=hurried, locale="fi-FI")
    aino.get_by_label("Huoneen koodi").fill(anna.locator("p.code").inner_text().lower())
    press(aino, "Siirry huoneeseen")
    expect(aino.get_by_text("Pöydässä: Anna ja Ben")).to_be_visible()
    join(aino, "Aino")
    television = devices.open(f"{link}&screen", DESKTOP)
    phones = [anna, ben, aino]

    anna.get_by_role("radio", name="Classic").check()
    settle(anna)
    anna.get_by_text("Settings").click()
    set_number(anna, "Hand size", 3)
    set_number(anna, "Target", 15)
    expect(ben.get_by_text("Hand size: 3")).to_be_visible()
    expect(ben.get_by_role("button", name="Start the game")).to_have_count(0)
    press(anna, "Start the game")
    expect(television.locator(".seat")).to_have_count(3)
    assert television.locator(".held, .seat .card:not(.back)").count() == 0

    for _ in range(50):
        play_round(phones)
        if anna.get_by_role("button", name="Play again").count():
            break
        for phone in phones:
            phone.locator(".results .primary").click()
        for phone in phones:
            phone.wait_for_selector(".results", state="hidden")
    verdict = anna.locator(".results h2").inner_text()
    winner = re.fullmatch(r"(\w+) wins the match!", verdict)[1]
    expect(television.locator(".results h2")).to_have_text(verdict)
    expect(aino.locator(".results h2")).to_have_text(f"{winner} voittaa pelin!")
    with ben.expect_download() as download:
        press(ben, "Download the match")
    game = unodsl.resume(download.value.path())
    assert ["Anna", "Ben", "Aino"][game.winners[0]] == winner
    assert anna.locator(".winner td").last.inner_text() == str(game.scores[game.winners[0]])
    press(anna, "Play again")
    ben.wait_for_selector(".results", state="hidden")
    assert len(hand(ben)) >= 3


def test_variants_are_searched_and_a_conflict_is_explained(server, devices):
    anna = host_of(server, devices, rules="classic")
    anna.get_by_text("Variants").click()

    def variant(words, title):
        anna.get_by_label("Search").fill(words)
        return anna.get_by_role("checkbox", name=re.compile(f"^{title}"))

    variant("lowest", "Lowest total").check()
    settle(anna)
    expect(variant("winner takes", "Winner takes all")).not_to_be_checked()
    variant("uno call", "Uno call").uncheck()
    settle(anna)
    variant("rotate", "Zero rotate").check()
    settle(anna)
    onlooker = server.join(anna.url.partition("room=")[2], None, language="en")
    choice = onlooker.latest["rules"]["choice"]
    assert (choice["use"], choice["drop"]) == (
        ["lowest-total", "zero-rotate"],
        ["winner-takes-all", "uno-call"],
    )

    anna.get_by_role("radio", name="Dice").check()
    expect(anna.get_by_role("alert")).to_contain_text("did not fit")
    variant("double deck", "Double deck").click()
    expect(anna.locator(".variants .trouble")).to_have_text(
        "Double deck does not go with these rules. Dice cannot be used with Double deck"
    )
    expect(variant("double deck", "Double deck")).not_to_be_checked()


def test_each_type_of_setting_can_be_changed(server, devices):
    anna = host_of(server, devices, rules="attack")
    onlooker = server.join(anna.url.partition("room=")[2], None, language="en")
    anna.get_by_text("Settings").click()
    set_number(anna, "Hand size", 500)
    expect(anna.get_by_role("alert")).to_contain_text("too small to deal 500")
    expect(anna.get_by_role("spinbutton", name="Hand size")).to_have_value("7")
    anna.get_by_role("checkbox", name="All hit skips").check()
    settle(anna)
    anna.get_by_role("checkbox", name="Hit Fire", exact=True).check()
    settle(anna)
    set_number(anna, "10", 40)
    rules = onlooker.until(lambda rules: len(rules["choice"]["set"]) == 3, "rules")
    values = {setting["name"]: setting["value"] for setting in rules["summary"]["settings"]}
    assert values["all_hit_skips"] is True
    assert sorted(values["start_redraw"]) == ["hit_fire", "trade_hands"]
    assert (values["launcher_odds"][0], values["launcher_odds"][-1]) == ([0, 65], [10, 40])
    press(anna, "Reset All hit skips")
    expect(anna.get_by_role("checkbox", name="All hit skips")).not_to_be_checked()


def test_the_host_arranges_the_seats_and_a_latecomer_takes_over_a_bot(server, devices):
    anna = host_of(server, devices, pace=600)
    ben = join(devices.open(anna.url), "Ben")
    press(anna, "Add a bot")
    press(anna, "Move Ada up")
    expect(ben.locator(".players b")).to_have_text(["Anna", "Ada", "Ben"])
    press(anna, "Remove Ben")
    press(anna, "Remove")
    expect(
        ben.get_by_role("heading", name="You no longer have a seat in this room.")
    ).to_be_visible()
    press(anna, "Start the game")
    anna.wait_for_selector(".hand")
    press(ben, "Join again")
    ben.get_by_role("link", name="Watch").click()
    expect(ben.locator(".seat")).to_have_count(2)
    press(ben, "Take a seat")
    press(ben, "Take over from Ada")
    expect(ben.locator(".held")).to_have_count(7)
    expect(anna.locator(".seat .who b")).to_have_text("Ben")


def test_names_and_rules_stay_text(server, devices):
    markup = "<img src=x>"
    rules = {
        "name": markup,
        "about": markup,
        "extends": "plain",
        "cards": {"odd": {"title": markup, "icon": "<b>", "about": markup, "per_color": 20}},
        "variables": {"said": {"type": "truth", "label": markup, "seen_by": "everyone"}},
        "rules": {"tell": {"after": "deal", "do": f'said = true; announce "{markup}"'}},
    }
    page, _ = devices.table(server, (markup, "Ben"), text=json.dumps(rules))
    for place in (".bar h1", ".own", ".badges", ".ticker"):
        expect(page.locator(place)).to_contain_text(markup)
    press(page, "Rulebook")
    expect(page.locator(".rulebook")).to_contain_text(markup)
    assert page.locator("img").count() == 0


def test_axe_finds_no_serious_violation(server, devices):
    found = {}

    def check(name, ready):
        page.wait_for_selector(ready)
        found[name] = serious_violations(page)

    page = devices.open(server.link, before=hurried)
    check("home", "form")
    code = server.room(rules="flip", players=3, rounds=1, grace=0, set={"hand_size": 2})
    page.goto(f"{server.url}#room={code}")
    check("door", "text=Your name")
    join(page, "Anna")
    press(page, "Add a bot")
    for summary in ("Variants", "Settings", "This room"):
        page.get_by_text(summary, exact=summary != "Variants").first.click()
    page.get_by_label("Search").fill("stack")
    check("lobby", ".qr svg")
    press(page, "Start with a bot")
    check("table", ".held")
    page.set_viewport_size(DESKTOP["viewport"])
    check("table on a desktop", ".held")
    page.set_viewport_size(PHONE["viewport"])
    press(page, "Menu")
    page.get_by_label("Shapes for colours").check()
    check("menu", "dialog")
    press(page, "The table")
    check("all that lies on the table", ".closer")
    press(page, "Close")
    press(page, "Rulebook")
    check("rulebook", ".rulebook")
    press(page, "Close")
    from_menu(page, "Log")
    check("log", "dialog .lines")
    press(page, "Close")
    player, page = page, devices.open(f"{page.url}&screen", DESKTOP)
    check("shared screen", ".seat")
    page.close()
    play_round([page := player])
    check("scores", ".standings")
    assert {name: violations for name, violations in found.items() if violations} == {}
