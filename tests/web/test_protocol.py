import json
import re
import time

import pytest
from web.serving import Client, due, play_out, step

import unodsl

STATE_KEYS = "version seat hand top hand_sizes waiting_on legal round scores over"


def test_the_first_line_is_the_owners_link(server):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#key=[\w-]{32}", server.link)


def test_seats_are_given_in_order_and_only_the_host_starts(server):
    code = server.room(players=3)
    answers = [server.request("POST", f"/api/rooms/{code}/seats", {"name": n}) for n in "AB"]
    assert [(status, answer["seat"]) for status, answer in answers] == [(201, 0), (201, 1)]
    host, guest = (answer["token"] for _, answer in answers)
    waiting = server.join(code, guest)
    assert set(STATE_KEYS.split()) <= waiting.state.keys()
    assert (waiting.state["hand"], waiting.state["over"]) == ([], False)
    assert [server.begin(code, token)[0] for token in (None, guest, host, host)] == [
        401,
        403,
        200,
        409,
    ]
    state = waiting.next("state")
    assert (state["seat"], len(state["hand"]), len(state["hand_sizes"])) == (1, 7, 3)


def test_each_state_is_what_the_saved_game_shows_that_seat(server, tmp_path):
    clients = server.table(2, players=3, rules="classic", rounds=1, grace=0, set={"hand_size": 3})
    clients.append(server.join(clients[0].code, None))
    path = f"/api/rooms/{clients[0].code}/save"
    assert server.request("GET", path, bearer=clients[0].token)[0] == 409
    play_out(clients)
    assert server.request("GET", path)[0] == 401
    status, save = server.request("GET", path, bearer=clients[1].token)
    (tmp_path / "match.json").write_text(json.dumps(save))
    ended = unodsl.resume(tmp_path / "match.json")
    assert (status, save["generator"], ended.over) == (200, "blake2b", True)
    game = ended.rules.new_game(3, ended.seed, rounds=1)
    games = {3: game.clone()}
    for version, action in enumerate(ended.history, 4):
        game.apply(*action)
        games[version] = game.clone()
    for client, seat in zip(clients, (0, 1, None), strict=True):
        for state in (message for message in client.heard if message["type"] == "state"):
            game = games[state["version"]]
            assert state["hand"] == list(map(str, game.view(seat).hand))
            assert state["legal"] == ([] if seat is None else list(map(str, game.legal(seat))))
            assert (state["top"], state["scores"]) == (str(game.view(None).top), game.scores)


def test_a_page_is_told_of_no_card_in_another_hand(server):
    anna, ben = clients = server.table(language="en")
    onlooker = server.join(anna.code, None, language="fi")
    due(clients).act("draw")
    for client in (anna, ben, onlooker):
        client.reach(3)
        client.ask("log")
    for client in (anna, ben, onlooker):
        heard = (json.dumps(message) for message in client.heard if message["type"] != "rules")
        # The draw for dealer is made in the open, before the shuffle.
        told = "".join(re.sub(r'"(log|value)": .*?"(Round|Kierros) 1', "", text) for text in heard)
        named = set(re.findall(r"(?:red|yellow|green|blue) \d", told))
        assert named == {*client.state["hand"], client.state["top"]}


def test_an_id_that_comes_again_gets_the_same_answer_and_does_nothing(server):
    clients = server.table()
    mover = due(clients)
    other = clients[1 - mover.state["seat"]]
    refused = other.act("draw", id="early")
    done = mover.act(mover.state["legal"][0], id="tap")
    assert (refused["type"], done["type"]) == ("refused", "ok")
    other.reach(done["version"])
    assert (mover.act("draw", id="tap"), other.act("draw", id="early")) == (done, refused)
    assert other.act("draw", id="tap") == done | {"version": done["version"] + 1}


def test_a_stale_move_is_refused_but_a_call_does_not_make_one_stale(server):
    clients = server.table(set={"hand_size": 2})
    first = due(clients)
    second, start = clients[1 - first.state["seat"]], first.state["version"]
    first.act(first.state["legal"][0])
    assert "changed" in second.act("draw", version=start)["reason"]
    assert first.act("uno", version=start)["version"] == start + 2
    assert second.act("draw", version=start + 1)["version"] == start + 3


@pytest.mark.slow
def test_a_catch_waits_a_moment_for_the_call(server):
    clients = server.table(set={"hand_size": 2})
    first = due(clients)
    second, began = clients[1 - first.state["seat"]], time.monotonic()
    second.reach(first.act(first.state["legal"][0])["version"])
    caught = second.act(f"catch p{first.state['seat'] + 1}")
    assert caught["type"] == "ok"
    assert time.monotonic() - began >= 1
    assert len(first.reach(caught["version"])["hand"]) == 3


@pytest.mark.parametrize("how", [{"call": True}, {}])
def test_the_call_can_go_with_the_play(server, how):
    first = due(server.table(set={"hand_size": 2}))
    start = first.state["version"]
    first.act(first.state["legal"][0] + " uno" * (not how), **how)
    assert first.reach(start + 1)["version"] == start + 2
    assert first.state["legal"] == []


def test_a_refusal_is_in_the_language_of_the_page(server):
    clients = server.table(language="fi")
    mover = due(clients)
    name = ("Anna", "Ben")[mover.state["seat"]]
    assert clients[1 - mover.state["seat"]].act("draw")["reason"] == f"Nyt on vuorossa {name}."


def test_an_onlooker_cannot_act(server):
    onlooker = server.join(server.table()[0].code, None)
    assert "no seat" in onlooker.act("draw")["reason"]


@pytest.mark.parametrize(
    "text",
    ["", "[]", "{", "[" * 5000, '{"type": 3}', '{"type": "dance"}', '{"type": "act", "id": "a"}',
     '{"type": "act", "id": "b", "version": true, "action": "draw"}',
     '{"type": "act", "id": "c", "version": 2, "action": "\\ud800"}',
     '{"type": "move", "id": "d", "seat": 9, "to": 0}'],
    ids=lambda text: text[:30],
)  # fmt: skip
def test_a_bad_message_is_refused_and_the_socket_lives(server, text):
    client = server.table()[0]
    client.socket.send(text)
    assert client.next("refused", "ok")["reason"]
    client.send("ping")
    client.next("pong")


def test_hello_comes_first(server):
    client = Client(server.socket(server.room()))
    client.send("act", id="a", version=0, action="draw")
    assert "hello" in client.next("refused", "state")["reason"]


def test_a_latecomer_takes_over_a_bot(server):
    [anna] = server.table(1, pace=600)
    ben = server.join(anna.code, server.sit(anna.code, "Ben"), language="en")
    assert (ben.state["seat"], len(ben.state["hand"])) == (1, 7)
    assert [seat["bot"] for seat in ben.latest["room"]["seats"]] == [None, None]
    assert server.request("POST", f"/api/rooms/{anna.code}/seats", {"name": "Cai"})[0] == 409


@pytest.mark.slow
def test_an_absent_seat_is_lent_and_hosting_passes_on_until_the_person_returns(server):
    anna, ben = server.table(language="en", hold=2)
    anna.socket.close()
    room = ben.until(lambda room: room["seats"][0]["bot"], "room")
    assert (room["host"], room["seats"][0]["name"]) == (1, "Anna")
    assert server.request("POST", f"/api/rooms/{ben.code}/seats", {"name": "Cai"})[0] == 409
    step([ben]), step([ben])
    assert ben.state["hand_sizes"][0] < 7
    anna = server.join(ben.code, anna.token, language="en")
    room = anna.latest["room"]
    assert (anna.state["seat"], room["host"], room["seats"][0]["bot"]) == (0, 0, None)


def test_the_host_arranges_the_lobby(server):
    code = server.room(grow=True)
    anna, ben, cai = (server.join(code, server.sit(code, n), language="en") for n in "ABC")
    assert "host" in ben.ask("remove", seat=0)["reason"]
    anna.ask("bot", bot="expert")
    assert "no bot" in anna.ask("bot", bot="../brain.json")["reason"]
    anna.ask("move", seat=0, to=3)
    anna.ask("remove", seat=1)
    assert "no longer" in cai.next("refused")["reason"]
    room = ben.until(lambda room: len(room["seats"]) == 3 and room["host"] == 2, "room")
    assert [(s["name"], s["bot"]) for s in room["seats"]] == [
        ("B", None),
        ("Ada", "expert"),
        ("A", None),
    ]
    assert "both fill the slot" in anna.ask("rules", use=["lowest-total", "rounds-won"])["reason"]
    assert anna.ask("rules", rules="dice")["type"] == "ok"
    assert server.begin(code, anna.token) == (400, {"error": "Dice is for 2 players, not 3"})
    anna.ask("remove", seat=1)
    assert server.begin(code, anna.token)[0] == 200
    assert ben.until(lambda state: state["hand"])["seat"] == 0


def test_a_move_is_taken_back_only_with_consent(server):
    clients = server.table(language="en")
    mover = due(clients)
    other, hand = clients[1 - mover.state["seat"]], mover.state["hand"]
    played = mover.act(mover.state["legal"][0])["version"]
    mover.ask("undo")
    assert mover.ask("consent", agree=True)["type"] == "refused"
    assert other.ask("consent", agree=False)["version"] == played
    mover.ask("undo")
    assert mover.reach(other.ask("consent", agree=True)["version"])["hand"] == hand


@pytest.mark.slow
def test_new_rules_hold_from_the_next_deal_and_a_rematch_goes_on_counting_versions(server):
    anna, _ = clients = server.table(language="en", set={"hand_size": 1}, rounds=2)
    step(clients)
    scores = anna.until(lambda state: state["round"] == 2)["scores"]
    assert anna.state["table"]["prompt"] == "round-over"
    assert anna.ask("again")["type"] == "refused"
    state = anna.reach(anna.ask("rules", set={"hand_size": 2})["version"])
    assert (state["hand_sizes"], state["scores"]) == ([2, 2], scores)
    play_out(clients)
    last = anna.state["version"]
    state = anna.reach(anna.ask("again")["version"])
    assert state["version"] > last
    assert (state["round"], state["scores"], state["hand_sizes"]) == (1, [0, 0], [2, 2])
    assert "changed" in due(clients).act("draw", version=last - 1)["reason"]


@pytest.mark.slow
def test_a_clock_runs_out_but_stands_still_in_an_empty_room(server):
    code = server.room(use=["turn-clock"], set={"turn_seconds": 2})
    tokens = [server.sit(code, name) for name in "AB"]
    server.begin(code, tokens[0])
    time.sleep(2.5)
    client = server.join(code, tokens[0], language="en")
    state = client.state
    assert (state["hand_sizes"], state["table"]["clocks"][0]["left"] > 1) == ([7, 7], True)
    later = client.reach(state["version"] + 1)
    assert (later["hand_sizes"][state["waiting_on"]], later["waiting_on"]) == (
        8,
        1 - state["waiting_on"],
    )


@pytest.mark.slow
def test_rules_know_the_players_names(server):
    _, ben = server.table(use=["handicap"], set={"handicapped": ["Ben"]}, language="en")
    assert ben.state["hand_sizes"] == [7, 5]
    assert "player_names" not in json.dumps(ben.latest["rules"])
