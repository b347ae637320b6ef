"""A smoke test in Firefox and WebKit, each driven by its own protocol: open the app, make a move, open the page."""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack

import pytest

import azul_records as azul
from azul_records.view.page import viewer_html
from tests.games import game

# Keeps Firefox from calling home. Marionette's own recommended settings do the rest.
_QUIET_FIREFOX = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "services.settings.server": "data:,",
    "browser.newtabpage.enabled": False,
    "browser.startup.page": 0,
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def until(condition):
    deadline = time.monotonic() + 90
    while time.monotonic() < deadline:
        try:
            if found := condition():
                return found
        except ConnectionRefusedError:
            pass
        time.sleep(0.1)
    raise AssertionError("The browser did not get there.")


def launch(stack, arguments, **options):
    if not shutil.which(arguments[0]):
        pytest.skip(f"{arguments[0]} is not on the PATH")
    process = subprocess.Popen(arguments, start_new_session=True, stderr=subprocess.DEVNULL, **options)
    stack.callback(process.communicate)
    stack.callback(os.killpg, process.pid, signal.SIGKILL)
    return process


def firefox(stack, home):
    port = free_port()
    settings = {**_QUIET_FIREFOX, "marionette.port": port}
    (home / "user.js").write_text(
        "".join(f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items())
    )
    launch(
        stack, ["firefox-esr", "--headless", "--marionette", "--profile", home], env={**os.environ, "HOME": str(home)}
    )
    stream = stack.enter_context(until(lambda: socket.create_connection(("127.0.0.1", port), 90))).makefile("rwb")

    def receive():
        return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

    def send(command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        stream.write(b"%d:%b" % (len(message), message))
        stream.flush()
        _, _, error, result = receive()
        assert error is None
        return result.get("value")

    def click(selector):
        (element,) = send("FindElement", using="css selector", value=selector).values()
        send("ElementClick", id=element)

    receive()
    send("NewSession")
    return lambda url: send("Navigate", url=url), lambda script: send("ExecuteScript", script=script, args=[]), click


def webkit(stack, home):
    screen = launch(stack, ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True)
    port = free_port()
    environment = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(home)}
    launch(stack, ["WebKitWebDriver", f"--port={port}"], env=environment)

    def send(path, **parameters):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=90)
        connection.request("POST", f"/session{path}", json.dumps(parameters))
        response = connection.getresponse()
        value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    session = "/" + until(lambda: send("", capabilities={}))["sessionId"]

    def click(selector):
        (element,) = send(f"{session}/element", using="css selector", value=selector).values()
        send(f"{session}/element/{element}/click")

    return (
        lambda url: send(f"{session}/url", url=url),
        lambda script: send(f"{session}/execute/sync", script=script, args=[]),
        click,
    )


@pytest.mark.parametrize("driver", [firefox, webkit])
def test_the_app_and_the_offline_page_work(driver, server, saved, tmp_path):
    server.start()
    page = saved(viewer_html([azul.replay(game())]), "page.html")
    (tmp_path / "home").mkdir()
    with ExitStack() as stack:
        go, run, click = driver(stack, tmp_path / "home")

        def says(words):
            return until(lambda: words in (run("return document.getElementById('caption')?.textContent") or ""))

        go(server.address)
        until(lambda: run("return document.querySelectorAll('.candidate').length") == 3)
        click('[data-part="factory1/R"]')
        click('[data-part="board1/line5"]')
        assert says("(1R5)") and azul.load(server.folder).rounds[0].moves[0].variations == [["1R5"]]
        go(page.as_uri())
        says("Round 1 is dealt")
        click("#last")
        shown = run("return [...document.querySelectorAll('.score')].map((each) => Number(each.textContent))")
        assert shown == game()["result"]["scores"]
        assert run("return document.querySelector('.board').getBoundingClientRect().width") > 120
