"""Reloads, restarts, dead sockets and a proxy, in Chromium."""

import json
import re
import shutil
import socket
import subprocess
import time
from contextlib import suppress

import pytest
from support import ROOT
from web.browsing import DESKTOP, expect, from_menu, hand, hurried, in_turn, press, tap
from web.serving import PATIENCE, Server

pytestmark = pytest.mark.slow

PAIR = ("Anna", "Ben")


def test_a_reload_and_a_personal_link_return_to_the_seat(server, devices):
    anna, _ = devices.table(server, PAIR)
    held = hand(anna)
    assert "token" not in anna.url
    anna.reload()
    expect(anna.locator(".held")).to_have_count(7)
    from_menu(anna, "Play on another device")
    laptop = devices.open(anna.get_by_label("Link").input_value(), DESKTOP)
    expect(laptop.locator(".held")).to_have_count(7)
    assert hand(anna) == hand(laptop) == held


def test_the_pages_carry_on_after_a_kill(own_server, devices):
    first, second = in_turn(devices.table(own_server, PAIR))
    tap(first.locator(".held").first)
    second.wait_for_selector(".due")
    own_server.kill()
    expect(second.locator(".offline")).to_be_visible()
    tap(second.locator(".held").first)
    expect(second.locator(".note")).to_have_text("You are offline, so that was not sent.")
    own_server.start()
    expect(second.locator(".offline")).to_be_hidden()
    tap(second.locator(".held").first)
    first.wait_for_selector(".due")
    assert [len(hand(page)) for page in (first, second)] == [6, 6]


@pytest.mark.parametrize("lost", ["request", "answer"])
def test_a_move_on_a_socket_that_dies_in_silence_is_made_once(server, devices, lost):
    acts = []

    def relay(near):
        far, is_dead = near.connect_to_server(), False

        def from_page(text):
            nonlocal is_dead
            if json.loads(text)["type"] == "act":
                acts.append(text)
                if len(acts) == 1:
                    is_dead = True
                    if lost == "answer":
                        far.send(text)
            if not is_dead:
                far.send(text)

        near.on_message(from_page)
        far.on_message(lambda text: is_dead or near.send(text))

    options = {"before": lambda page: page.route_web_socket("**/socket", relay)}
    [page] = in_turn(devices.table(server, options=options))
    tap(page.locator(".held").first)
    # As when a phone wakes.
    page.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
    expect(page.locator(".due .held")).to_have_count(6)
    press(page, "Hint")
    expect(page.get_by_role("alert")).to_contain_text("Hint")
    assert (len(hand(page)), acts) == (6, [acts[0]] * 2)


def test_an_unknown_room_is_said_to_be_so(server, devices):
    page = devices.open(f"{server.url}#room=AAAA-AAAA")
    expect(page.get_by_role("heading", name="There is no room with that code.")).to_be_visible()


@pytest.fixture
def proxied(tmp_path):
    """A server behind nginx, with the manual's configuration moved to loopback."""
    if not (nginx := shutil.which("nginx")) or not shutil.which("openssl"):
        pytest.skip("needs nginx and openssl")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    url = f"https://localhost:{port}/uno/"
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    files = ["-keyout", "games.key", "-out", "games.pem"]
    subprocess.run([*certify.split(), *files], cwd=tmp_path, check=True, capture_output=True)
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/serving.md").read_text("utf-8"), re.S)[1]
    with Server(tmp_path / "data", "--url", url) as server:
        moves = {"listen 443": f"listen 127.0.0.1:{port}", ":8108": f":{server.port}"}
        for old, new in (moves | {"/etc/ssl": str(tmp_path)}).items():
            assert old in site
            site = site.replace(old, new)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f"http {{ access_log off; {scratch} {site} }}"
        )
        process = subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
        try:
            for _ in range(20 * PATIENCE):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                assert process.poll() is None
                time.sleep(0.05)
            yield server, url
        finally:
            process.terminate()
            process.wait()


def test_the_manuals_proxy_serves_a_game_under_https_and_a_prefix(proxied, devices):
    server, url = proxied
    options = {"ignore_https_errors": True, "before": hurried}
    page = devices.open(f"{url.rstrip('/')}#key={server.key}", **options)
    printed = next(line for line in server.process.stdout if line.startswith("To play"))
    link = re.fullmatch(rf"To play, open ({url}#room=\w{{8}})\n", printed)[1]
    page.get_by_role("link", name="Join").click()
    page.get_by_label("Your name").fill("Anna")
    press(page, "Join")
    expect(page.get_by_label("Link")).to_have_value(link)
    press(page, "Start with a bot")
    page.wait_for_selector(".due")
    press(page, "Hint")
    expect(page.get_by_role("alert")).to_contain_text("Hint: ")
