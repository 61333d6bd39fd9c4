"""A real `uno serve` on loopback, and clients that speak its protocol."""

import http.client
import json
import subprocess
import sys
from contextlib import suppress
from itertools import count
from urllib.parse import urlsplit

from websockets.sync.client import connect

PATIENCE = 90
_ids = count()


class Server:
    def __init__(self, folder, *flags, cwd=None, command="serve", uno=None):
        self._uno, self._command = uno or (sys.executable, "-m", "unodsl"), command
        self.folder, self._flags, self._cwd, self.port = folder, flags, cwd, 0
        self._sockets = []
        self.start()

    def start(self):
        """Again on the same port, if it has had one."""
        self._errors = self.folder.with_suffix(".errors")
        command = [self._command, "--port", self.port, "--data", self.folder, *self._flags]
        with self._errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*self._uno, *map(str, command)],
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
                cwd=self._cwd,
            )
        self.link = self.process.stdout.readline().strip()
        assert self.link, self._errors.read_text()
        self.port, self.key = urlsplit(self.link).port, self.link.partition("#key=")[2]
        self.url = f"http://127.0.0.1:{self.port}/"

    def kill(self):
        self.process.kill()
        self.process.communicate()
        while self._sockets:
            self._sockets.pop().close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
        assert "Traceback" not in self._errors.read_text(), self._errors.read_text()

    def request(self, method, path, body=None, bearer=None, headers=()):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        headers = dict(headers) | ({"Authorization": f"Bearer {bearer}"} if bearer else {})
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        try:
            connection.request(method, path, data, headers)
            response = connection.getresponse()
            self.headers, answer = response.headers, response.read()
        finally:
            connection.close()
        with suppress(ValueError):
            answer = json.loads(answer)
        return response.status, answer

    def make(self, **body):
        return self.request("POST", "/api/rooms", {"players": 2, "pace": 0, **body}, self.key)

    def room(self, **body):
        status, answer = self.make(**body)
        assert status == 201, answer
        return answer["room"]

    def sit(self, code, name, **body):
        status, answer = self.request("POST", f"/api/rooms/{code}/seats", {"name": name, **body})
        assert status == 201, answer
        return answer["token"]

    def begin(self, code, token):
        return self.request("POST", f"/api/rooms/{code}/start", bearer=token)

    def socket(self, code, **options):
        address = f"ws://127.0.0.1:{self.port}/api/rooms/{code}/socket"
        opened = connect(address, proxy=None, max_queue=None, open_timeout=PATIENCE, **options)
        self._sockets.append(opened.__enter__())
        return self._sockets[-1]

    def join(self, code, token, **hello):
        client = Client(self.socket(code), code, token)
        client.send("hello", token=token, **hello)
        client.next("state")
        return client

    def table(self, people=2, language=None, **body):
        """The clients of a match that has begun."""
        code = self.room(**{"players": max(people, 2), **body})
        tokens = [self.sit(code, name) for name in ("Anna", "Ben", "Cai", "Dev")[:people]]
        assert self.begin(code, tokens[0]) == (200, {})
        return [self.join(code, token, language=language) for token in tokens]


class Client:
    """Keeps every message, and the `latest` of each type."""

    def __init__(self, socket, code=None, token=None):
        self.socket, self.code, self.token = socket, code, token
        self.heard, self.latest = [], {}

    @property
    def state(self):
        return self.latest["state"]

    def send(self, type, **keys):
        self.socket.send(json.dumps({"type": type, **keys}))

    def next(self, *types):
        while True:
            message = json.loads(self.socket.recv(PATIENCE))
            self.heard.append(message)
            self.latest[message["type"]] = message
            if message["type"] in types:
                return message

    def until(self, holds, type="state"):
        while not (type in self.latest and holds(self.latest[type])):
            self.next(type)
        return self.latest[type]

    def reach(self, version):
        return self.until(lambda state: state["version"] >= version)

    def ask(self, type, **keys):
        keys = {"id": f"id-{next(_ids)}", **keys}
        self.send(type, **keys)
        answer = self.next("ok", "refused", "answer")
        assert answer["id"] == keys["id"]
        return answer

    def act(self, action, **keys):
        return self.ask("act", **{"version": self.state["version"], "action": action, **keys})


def due(clients):
    """The client whom the game waits for, once all know the same; None if the match is over."""
    while True:
        version = max(client.state["version"] for client in clients)
        states = [client.reach(version) for client in clients]
        if any(state["version"] != version for state in states):
            continue
        if states[0]["over"]:
            return None
        for client in clients:
            if client.state["seat"] == client.state["waiting_on"] and client.state["legal"]:
                return client
        clients[0].next("state")


def step(clients):
    """The person who is due takes their first legal action."""
    if client := due(clients):
        answer = client.act(client.state["legal"][0], call=True)
        client.reach(answer.get("version", client.state["version"] + 1))
    return client


def play_out(clients):
    for _ in range(5000):
        if not step(clients):
            return
    raise AssertionError("the match did not end")
