"""The table, in Chromium. Where no rules are named, every card fits and does nothing."""

import pytest
from support import library
from web.browsing import (
    DESKTOP,
    PHONE,
    card,
    expect,
    from_menu,
    hand,
    in_turn,
    play_round,
    press,
    tap,
)

from unodsl.web.describing import menu

pytestmark = pytest.mark.slow

PAIR = ("Anna", "Ben")
EDITIONS = [name for name in library().names("rulesets") if name != "base"]


def test_the_lobby_offers_every_edition():
    assert [edition["name"] for edition in menu(library(), "en")["rulesets"]] == EDITIONS


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_edition_gets_through_a_round(server, devices, edition):
    [page] = devices.table(server, rules=edition, rounds=1, grace=0, set={"hand_size": 2})
    play_round([page])
    expect(page.locator(".results")).to_contain_text("round 1")
    expect(page.locator(".standings tbody tr")).to_have_count(2)


def test_a_card_that_does_not_fit_says_why(server, devices):
    body = {"rules": "classic", "use": ["number-start"], "set": {"hand_size": 25}}
    mover, other = in_turn(devices.table(server, PAIR, **body))
    tap(mover.locator(".held.dim").first)
    expect(mover.get_by_role("alert")).to_contain_text("A card must match the colour in force")
    press(mover, "Why")
    expect(mover.get_by_role("dialog")).to_contain_text("Forbidden by must-match")
    tap(other.locator(".held").first)
    expect(other.get_by_role("alert")).to_contain_text("'s turn.")
    assert [len(hand(page)) for page in (mover, other)] == [25, 25]


def test_a_double_tap_plays_one_card(server, devices):
    # The bot is as good as instant, so the second tap meets a new turn.
    [page] = in_turn(devices.table(server, options={}, set={"hand_size": 12}))
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    tap(page.locator(".held").last)
    expect(page.locator(".due .held")).to_have_count(11)
    tap(page.locator(".held").last)
    page.clock.run_for(400)
    press(page, "Hint")
    expect(page.get_by_role("alert")).to_contain_text("Hint: play")
    assert len(hand(page)) == 11
    tap(page.locator(".hinted"))
    expect(page.locator(".held")).to_have_count(10)


def test_a_call_goes_with_the_play_and_a_silent_player_is_caught(server, devices):
    first, second = in_turn(devices.table(server, PAIR, set={"hand_size": 2}, grace=600))
    press(first, "uno!")
    tap(first.locator(".held").first)
    expect(second.locator(".banner")).to_contain_text("calls UNO!")
    assert second.locator(".offer.urgent").count() == 0
    tap(second.locator(".held").first)
    expect(second.locator(".call.urgent")).to_be_visible()
    first.locator(".offer.urgent").tap()
    expect(second.locator(".held")).to_have_count(3)


def test_the_last_in_a_race_pays(server, devices):
    # Half of the deck is sixes.
    body = {"use": ["slap-six"], "drop": [*"01234578"], "set": {"hand_size": 20, "decks": 3}}
    mover, other = in_turn(devices.table(server, PAIR, **body))
    tap(card(mover, next(name for name in hand(mover) if "6" in name)))
    expect(mover.locator(".offers .answer")).to_have_count(1)
    other.locator(".offers .answer").tap()
    expect(mover.locator(".held")).to_have_count(19 + 2)


def test_a_wild_asks_for_its_colour(server, devices):
    text = "{extends: classic, use: [number-start], cards: {wild: {change: true, wilds: 400}}}"
    pages = in_turn(devices.table(server, PAIR, text=text, set={"hand_size": 15}))
    tap(card(pages[0], "wild"))
    press(pages[0], "green")
    expect(pages[1].locator(".in-force")).to_contain_text("green")


def test_a_jump_in_goes_ahead_of_the_player_who_is_due(server, devices):
    body = {"use": ["jump-in"], "grace": 600, "set": {"hand_size": 30, "decks": 2}}
    pages = devices.table(server, (*PAIR, "Cai"), **body)
    mover = in_turn(pages)[0]
    jumper = pages[pages.index(mover) - 1]
    twin = next(name for name in hand(mover) if name in hand(jumper))
    tap(card(mover, twin))
    tap(jumper.locator(".held.urgent").first)
    expect(jumper.locator(".held")).to_have_count(29)


def test_a_whole_turn_by_keyboard_is_told_to_a_screen_reader(server, devices):
    mover, other = in_turn(devices.table(server, PAIR, DESKTOP))
    for key in ("ArrowRight", "ArrowRight"):
        mover.keyboard.press(key)
    name = hand(mover)[1]
    expect(mover.locator(":focus")).to_have_accessible_name(f"{name}, can be played")
    mover.keyboard.press("Enter")
    expect(other.get_by_role("log")).to_contain_text(f"plays {name}")
    expect(other.get_by_role("status")).to_have_text("Your turn")
    expect(mover.locator(".held:focus")).to_have_count(1)
    other.keyboard.press("d")
    expect(other.locator(".held")).to_have_count(8)


def test_a_move_is_taken_back_by_consent_and_a_judged_action_is_taken(server, devices):
    mover, other = in_turn(devices.table(server, PAIR))
    before = hand(mover)
    tap(mover.locator(".held").first)
    expect(mover.locator(".held")).to_have_count(6)
    from_menu(mover, "Take back a slip")
    press(other, "Refuse")
    expect(mover.get_by_role("alert")).to_have_text("The move stands.")
    from_menu(mover, "Take back a slip")
    press(other, "Allow")
    expect(mover.locator(".held")).to_have_count(7)
    assert hand(mover) == before
    from_menu(other, "For people to judge")
    other.get_by_role("button", name="report").click()
    expect(mover.locator(".held")).to_have_count(7 + 2)


def test_the_last_card_is_seen_and_new_rules_come_between_rounds(server, devices):
    anna, ben = pages = devices.table(server, PAIR, set={"hand_size": 1})
    mover = in_turn(pages)[0]
    [last] = hand(mover)
    tap(card(mover, last))
    expect(ben.locator(".results h2")).to_contain_text("wins round 1")
    expect(ben.locator(".discard .unseen")).to_have_text(f"Top: {last}")
    press(anna, "Change the rules")
    anna.get_by_role("radio", name="Flip").check()
    press(anna, "Use these rules")
    anna.wait_for_selector("dialog", state="detached")
    press(anna, "Next round")
    expect(anna.locator(".results")).to_contain_text("Waiting for Ben")
    press(ben, "Next round")
    expect(ben.locator(".bar h1")).to_have_text("Flip Round 2")
    expect(ben.locator(".seat .card:not(.back)").first).to_be_visible()


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_thirty_cards_and_ten_seats_fit(server, devices, device):
    body = {"players": 10, "pace": 600, "set": {"hand_size": 30, "decks": 5}}
    [page] = devices.table(server, device=device, **body)
    hidden = page.evaluate("""() => [...document.querySelectorAll(".held, .seat, .pile")]
      .filter((each) => {
        const box = each.getBoundingClientRect();
        const isTapped = ([x, y]) => each.contains(document.elementFromPoint(box.x + x, box.y + y));
        return box.bottom > innerHeight || ![[6, 12], [24, 12], [6, 28], [24, 28]].every(isTapped);
      }).map((each) => each.textContent)""")
    assert (page.locator(".held").count(), page.locator(".seat").count(), hidden) == (30, 9, [])


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 1), ("reduce", 0)])
def test_cards_fly_unless_less_motion_is_asked_for(server, devices, motion, flights):
    mover, other = in_turn(devices.table(server, PAIR, options={"reduced_motion": motion}))
    other.evaluate("""() => { window.flights = 0;
      new MutationObserver((all) => { flights += all.flatMap((m) => [...m.addedNodes]).length; })
        .observe(document.querySelector(".air"), {childList: true}); }""")
    tap(mover.locator(".held").first)
    other.wait_for_selector(".due")
    expect(other.locator(".air .card")).to_have_count(0)
    assert other.evaluate("flights") == flights


def test_each_player_chooses_a_language_and_shapes(server, devices):
    anna, ben = devices.table(server, PAIR)
    expect(anna.locator(".held .shape").first).to_be_hidden()
    press(anna, "Menu")
    anna.get_by_label("Shapes for colours").check()
    anna.get_by_label("Language").select_option("fi")
    expect(anna.locator(".bar h1")).to_contain_text("Kierros 1")
    expect(anna.locator(".held .shape").first).to_be_visible()
    expect(ben.locator(".bar h1")).to_contain_text("Round 1")


def test_a_secret_question_is_answered_by_all_at_once(server, devices):
    body = {"use": ["pass-left"], "drop": [*"01234567"], "set": {"hand_size": 20, "decks": 3}}
    mover, other = in_turn(devices.table(server, PAIR, **body))
    tap(card(mover, next(name for name in hand(mover) if "9" in name)))
    expect(other.locator(".prompt")).to_have_text("Pass which card to the left?")
    expect(mover.locator(".held")).to_have_count(19)
    given, taken = hand(other)[0], hand(mover)[-1]
    wanted = sorted([*hand(mover)[:-1], given])
    tap(card(other, given))
    other.wait_for_selector(".table:not(.due)")
    tap(card(mover, taken))
    other.wait_for_selector(".due")
    mover.wait_for_selector(".table:not(.due)")
    assert sorted(hand(mover)) == wanted


def test_several_cards_are_picked_while_the_others_see_who_is_asked(server, devices):
    rule = "{after: deal, do: dealer discards (dealer chooses 2 of dealer.hand)}"
    body = {"text": f"rules: {{purge: {rule}}}", "drop": ["wild", "wild4", "draw2"]}
    asked, other = in_turn(devices.table(server, PAIR, **body))
    name, held = asked.locator(".own b").inner_text(), hand(asked)
    expect(asked.locator(".prompt")).to_have_text("Choose a card (2 to go)")
    expect(other.locator(".prompt")).to_have_text(f"A question for {name}: Choose a card (2 to go)")
    tap(card(asked, held[0]))
    expect(asked.locator(".prompt")).to_have_text("Choose a card")
    tap(card(asked, held[-1]))
    expect(asked.locator(".held")).to_have_count(5)
    assert hand(asked) == held[1:-1]


def test_a_match_of_one_round_is_headed_by_its_winner(server, devices):
    pages = devices.table(server, PAIR, rounds=1, set={"hand_size": 2, "target": 5000})
    play_round(pages)
    winner = pages[0].locator(".standings .winner b").inner_text()
    expect(pages[0].locator(".results h2")).to_have_text(f"{winner} wins round 1")


def test_a_card_hidden_from_its_owner_can_be_tried(server, devices):
    mover, other = in_turn(devices.table(server, PAIR, use=["blind-draw"]))
    press(mover, "draw")
    tap(card(mover, "hidden"))
    other.wait_for_selector(".due")
    expect(mover.locator(".held")).to_have_count(7)


def test_a_hand_that_its_holder_cannot_see_is_played_by_its_backs(server, devices):
    text = "{extends: plain, zones: {hand: {change: true, seen_by: nobody}}}"
    [page] = in_turn(devices.table(server, text=text))
    expect(page.locator(".held.fits .back")).to_have_count(7)
    tap(page.locator(".held").nth(2))
    expect(page.locator(".held")).to_have_count(6)


def test_seats_follow_the_order_of_play_and_a_clock_counts_down(server, devices):
    body = {"use": ["seat-shuffle", "turn-clock"], "set": {"turn_seconds": 300}, "players": 8}
    [page] = in_turn(devices.table(server, **body))
    onlooker = server.join(page.url.partition("room=")[2], None, language="en")
    order, seats = onlooker.state["table"]["order"], onlooker.latest["room"]["seats"]
    names = [seats[seat]["name"] for seat in (2 * order)[order.index(0) + 1 :][:7]]
    expect(page.locator(".seat .who b")).to_have_text(names)
    expect(page.get_by_role("timer")).to_contain_text(" 4:")
