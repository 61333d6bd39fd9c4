"""What is on disk: after a kill, with no room left, and as rooms grow old."""

import asyncio
import math
import sys
import time
from contextlib import closing

import pytest
from support import library, load, uno
from web.serving import Server, due, step

from unodsl.web import limits, seating
from unodsl.web.hall import Hall
from unodsl.web.offer import Offer
from unodsl.web.refusals import Denied
from unodsl.web.store import Store


@pytest.mark.slow
def test_every_acknowledged_action_outlives_a_kill(own_server):
    clients, key = own_server.table(), own_server.key
    lobby = own_server.room()
    host = own_server.sit(lobby, "Anna")
    step(clients)
    mover = due(clients)
    seat = mover.state["seat"]
    refused = mover.act("pass", id="wrong")
    done = mover.act(mover.state["legal"][0], id="last")
    states = [client.reach(done["version"]) for client in clients]
    own_server.kill()
    own_server.start()
    assert own_server.key == key
    clients = [own_server.join(client.code, client.token) for client in clients]
    assert [client.state for client in clients] == states
    assert [clients[seat].act("draw", id=id) for id in ("wrong", "last")] == [refused, done]
    assert due(clients).act("draw")["version"] == done["version"] + 1
    assert own_server.begin(lobby, host)[0] == 200


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk_refuses_the_action_and_says_so(own_server):
    import resource

    def allow(size):
        resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, (size, -1))

    mover = due(own_server.table())
    before = mover.state
    allow(1000)
    assert "disk is full" in mover.act("draw", id="tap")["reason"]
    assert "disk is full" in own_server.make()[1]["error"]
    assert own_server.join(mover.code, mover.token).state == before
    allow(-1)
    assert mover.act("draw", id="tap")["version"] == before["version"] + 1


def test_idle_rooms_leave_memory_and_old_ones_the_disk(tmp_path, monkeypatch):
    async def run(hall):
        lobby, match = [await hall.make_room({"players": 2}) for _ in range(2)]
        party, _ = await hall.find(match, None, "")
        _, token = await seating.sit(party, "Anna", None)
        await seating.start(party, party.roster.people[0])
        with pytest.raises(Denied, match="limit of 2 rooms"):
            await hall.make_room({"players": 2})
        await hall.put_away(math.inf)
        assert hall.parties == {}
        assert (await hall.find(match.lower(), token, ""))[0].progress.version == 2
        left, now = [], time.time()
        for days in (0.9, 1.1, 29.9, 30.1):
            monkeypatch.setattr(time, "time", lambda days=days: now + days * 86400)
            await hall.store.remove_old(())
            left.append(set(hall.store.codes))
        assert left == [{lobby, match}, {match}, {match}, set()]

    monkeypatch.setattr(limits, "ROOMS", 2)
    with closing(Store(tmp_path)) as store:
        asyncio.run(run(Hall(Offer(load().origin, [], library()), store, public=False)))
    with closing(Store(tmp_path)) as store:
        assert store.codes == set()


@pytest.mark.slow
def test_a_trained_bot_plays_sent_rules_and_outlives_its_file(tmp_path):
    pytest.importorskip("numpy")
    file = tmp_path / "ours.json"
    uno("train", "--players", 2, "--effort", 0.01, "--jobs", 1, "--out", file)
    with Server(tmp_path / "data", "--bots", file) as server:
        code = server.room(text="extends: classic", pace=600)
        anna = server.join(code, server.sit(code, "Anna"))
        assert anna.ask("bot", bot="ours.json")["type"] == "ok"
        assert server.begin(code, anna.token) == (200, {})
    with Server(tmp_path / "data") as server:
        room = server.join(code, anna.token, language="en").latest["room"]
        assert [seat["bot"] for seat in room["seats"]] == [None, "ours.json"]
