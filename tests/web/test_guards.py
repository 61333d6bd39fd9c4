import json
import re
import subprocess
import sys

import pytest
from fuzz.damage import chances, reshaped
from support import uno
from web.serving import Client, Server, due, step
from websockets.exceptions import ConnectionClosed, InvalidStatus

from unodsl.web import limits, requests
from unodsl.web.rates import Allowances


def test_making_a_room_needs_the_key(server):
    for key in (None, "nearly" + server.key):
        assert server.request("POST", "/api/rooms", {"players": 2}, key)[0] == 401


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"players": None}, "`players` must be a whole number"),
        ({"players": 11}, "for 2 to 10 players"),
        ({"rules": "flop"}, "did you mean `flip`"),
        ({"use": "jump-in"}, "`use` must be a list"),
        ({"set": {"hand_sise": 3}}, "hand_size"),
        ({"rounds": 0}, "`rounds`"),
        ({"pace": -1}, "from 0 to 600"),
        ({"pace": float("nan")}, "from 0 to 600"),
    ],
)
def test_a_bad_room_is_refused_in_words(server, body, words):
    status, answer = server.make(**body)
    assert status == 400
    assert words in answer["error"]


@pytest.mark.slow
def test_a_browser_reaches_no_file(server, home):
    for name in (
        "private-notes",
        "private-notes.yaml",
        "private-note.yaml",
        f"{home}/private-notes",
    ):
        for body in ({"rules": name}, {"use": [name]}, {"drop": [name]}):
            status, answer = server.make(**body)
            assert status == 400
            assert "hunter2" not in answer["error"]
            assert "mean `private" not in answer["error"]
    status, answer = server.make(text=f"extends: classic\nuse: ['{home}/private-notes.yaml']")
    assert (status, "opens no files" in answer["error"]) == (400, True)
    assert server.request("GET", "/static/../app.py")[0] == 404


def test_nobody_is_told_the_owners_folders(server, home):
    mover = due(server.table(language="en"))
    lines = mover.ask("why", action=mover.state["legal"][0])["value"]
    assert any(re.search(r"\((plain|unodsl\S+)\.yaml:", line) for line in lines), lines
    assert str(home) not in json.dumps(mover.heard)


@pytest.mark.parametrize("name", ["", "  ", "x" * 17, "a\x1b[2J", "anna", "p1", 5])
def test_a_bad_name_is_refused(server, name):
    server.sit(code := server.room(), "Anna")
    status, answer = server.request("POST", f"/api/rooms/{code}/seats", {"name": name})
    assert status in (400, 409)
    assert answer["error"]


def test_a_token_opens_only_its_own_room(server):
    token = server.sit(server.room(), "Anna")
    client = Client(server.socket(code := server.room()))
    client.send("hello", token=token)
    assert client.next("refused", "state")["type"] == "refused"
    assert server.begin(code, token)[0] == 403


def test_host_and_origin_are_checked(server):
    def status(**headers):
        return server.request("GET", "/api/server", headers=headers)[0]

    own = f"localhost:{server.port}"
    assert [status(Host=own), status(Host=own, Origin=f"http://{own}")] == [200, 200]
    assert "default-src 'none'" in server.headers["content-security-policy"]
    assert "unsafe" not in server.headers["content-security-policy"]
    assert [status(Host="rebound.example"), status(Host="localhost.example")] == [403, 403]
    assert [status(Origin="null"), status(Origin="http://127.0.0.1:1")] == [403, 403]
    with pytest.raises(InvalidStatus):
        server.socket(server.room(), origin="http://other.example")


def test_sizes_are_limited(server):
    assert server.make(text="#" * limits.BODY_BYTES)[0] == 413
    client = server.table()[0]
    with pytest.raises(ConnectionClosed) as closed:
        client.act("x" * limits.MESSAGE_BYTES)
    assert closed.value.rcvd is None or closed.value.rcvd.code == 1009


def test_a_flood_is_refused(server):
    client = server.table()[0]
    for number in range(100):
        client.send("log", id=str(number))
    answers = [client.next("answer", "refused") for _ in range(100)]
    assert answers[0]["type"] == "answer"
    assert any("too many" in answer.get("reason", "") for answer in answers)


def test_onlookers_are_limited(server):
    code = server.room()
    for _ in range(limits.ONLOOKERS):
        server.join(code, None)
    client = Client(server.socket(code))
    client.send("hello", token=None)
    assert "limit of 50 onlookers" in client.next("refused", "state")["reason"]
    assert server.join(code, server.sit(code, "Anna")).state["seat"] == 0


def test_an_ipv6_network_counts_as_one_client():
    allowances = Allowances(1, 0)
    addresses = ("2001:db8::1", "2001:db8::2", "2001:db8:1::1", "127.0.0.1", "::ffff:127.0.0.1")
    assert [allowances.of(each).spend() for each in addresses] == [True, False, True, True, False]


@pytest.mark.slow
def test_guessing_is_slowed_but_locks_no_player_out(own_server):
    anna, _ = own_server.table()

    def guess(code):
        return own_server.request("POST", f"/api/rooms/{code}/seats", {"name": "Eve"})[0]

    statuses = [guess(f"AAAA{number:04}") for number in range(100)]
    assert (statuses[0], 429 in statuses) == (404, True)
    assert 429 in [guess(code) for _ in range(5) for code in ("AAAAAAAA", anna.code)][1::2]
    assert own_server.join(anna.code, anna.token).state["seat"] == 0


@pytest.mark.slow
def test_a_public_server_behind_a_proxy(tmp_path):
    with Server(tmp_path / "data", "--public", "--url", "https://games.example/uno/") as server:
        headers = {"Host": "games.example", "Origin": "https://games.example"}
        for path in ("/api/rooms", "/uno/api/rooms"):
            assert server.request("POST", path, {"players": 2}, headers=headers)[0] == 201
        assert server.request("GET", "/uno/static/main.js")[0] == 200
        statuses = [server.request("POST", "/api/rooms", {"players": 2})[0] for _ in range(130)]
        assert 429 in statuses
        assert server.make()[0] == 201


@pytest.mark.slow
def test_a_folder_and_a_port_serve_one_server(server, tmp_path):
    assert "another server is using" in uno("serve", "--port", 0, "--data", server.folder).stderr
    assert "in use" in uno("serve", "--port", server.port, "--data", tmp_path).stderr


FAULTY = """
extends: plain
rules:
  broken: {after: play, when: card is 5, do: player takes 1 / (round - 1)}
"""
SLOW = """
extends: plain
rules:
  slow:
    after: draw
    do: |
      while true
        say "{draw_pile} {draw_pile} {draw_pile} {draw_pile}"
"""


@pytest.mark.slow
def test_a_rule_that_breaks_down_stops_that_action_alone(server):
    clients = server.table(text=FAULTY.replace("card is 5", "true"), players=3, grace=0)
    mover = due(clients)
    refusal = mover.act(mover.state["legal"][0])["reason"]
    assert "house-rules.yaml:4" in refusal
    assert "divides by 0" in refusal
    # The bot's plays break down too, so it has to find something else.
    while mover.state["hand_sizes"][2] < 9:
        mover = due(clients)
        mover.reach(mover.act(mover.state["legal"][-1])["version"])


@pytest.mark.slow
def test_rules_sent_as_text_stall_no_other_room(server):
    others, clients = server.table(), server.table(text=SLOW)
    mover = due(clients)
    mover.send("act", id="slow", version=mover.state["version"], action="draw")
    assert step(others)
    assert "limit" in mover.next("ok", "refused")["reason"]
    assert mover.act(mover.state["legal"][0])["type"] == "ok"


@pytest.mark.slow
def test_a_text_with_no_parent_is_a_variant(server):
    anna, _ = server.table(rules="flip", text="\ufeffset: {hand_size: 3}\r\n", language="en")
    assert anna.latest["rules"]["summary"]["title"] == "Flip"
    assert min(anna.state["hand_sizes"]) == 3


@pytest.mark.slow
def test_other_commands_do_not_import_the_server():
    code = "import sys; from unodsl.cli import make_app; make_app(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert {"typer", "starlette", "uvicorn", "unodsl.web"} & set(loaded.split()) == {"typer"}


@pytest.mark.slow
def test_no_damaged_message_harms_the_server(own_server):
    """The fixture fails the test if the server has printed a traceback."""
    room = {"players": 3, "rules": "classic", "use": ["mercy"], "set": {"target": 9}, "rounds": 1}
    for chance in chances("requests", 20):
        status, _ = own_server.request("POST", "/api/rooms", reshaped(room, chance), own_server.key)
        assert status == 201 or 400 <= status < 500
    sound = {"seat": 1, "to": 0, "bot": "random", "agree": True, "name": "A", "call": False}
    sound |= {"pace": 0, "rounds": 2, "action": "draw", "options": {"pace": 0}, **room}
    for chance in chances("messages", 4):
        code = own_server.room(players=3)
        path = f"/api/rooms/{code}/seats"
        token = own_server.sit(code, "Anna")
        assert own_server.request("POST", path, reshaped({"name": "B"}, chance))[0] < 500
        client = own_server.join(code, token)
        for number in range(40):
            if number == 15:
                own_server.begin(code, token)
            type = chance.choice(sorted({*requests.CHANGES, *requests.QUESTIONS} - {"leave"}))
            keys = {"type": type, "id": str(number), "version": client.state["version"]}
            damaged = reshaped(reshaped(sound, chance), chance) | keys
            text = json.dumps(reshaped(damaged, chance) if number % 4 == 0 else damaged)
            client.socket.send(text[: limits.MESSAGE_BYTES - chance.randrange(2)])
        client.send("ping")
        assert client.next("pong")
