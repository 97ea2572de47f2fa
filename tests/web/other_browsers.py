"""Firefox and WebKit, each driven over its own protocol, behind the same few methods.

These block, and the server runs in the test's event loop, so a test calls them through `asyncio.to_thread`.
"""

import base64
import gc
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
from marionette_driver import Wait
from marionette_driver.marionette import Marionette

from tests.support.needs import missing
from tests.support.postgres import free_port

PATIENCE_SECONDS = 90
WINDOW = {"width": 500, "height": 760}


def wait_until(condition, message, ignoring=()):
    Wait(None, PATIENCE_SECONDS, 0.2, ignored_exceptions=ignoring).until(lambda _: condition(), message=message)


class Firefox:
    def __init__(self, driver):
        self._driver = driver

    def open(self, address):
        self._driver.navigate(address)

    def find(self, selector, using="css selector"):
        return self._driver.find_element(using, selector)

    def click(self, element):
        element.click()

    def type(self, element, text):
        element.send_keys(text)

    def run(self, function, *arguments):
        script = f"Promise.resolve(({function})(...[...arguments].slice(0, -1))).then([...arguments].at(-1))"
        return self._driver.execute_async_script(script, list(arguments))

    def drag(self, start, end):
        mouse = self._driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*start).pointer_down().pointer_move(*end).pointer_up().perform()


@contextmanager
def firefox(folder):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        missing("Firefox (apt-get install firefox-esr)")
    driver = Marionette(
        bin=program,
        port=free_port(),
        headless=True,
        prefs={"network.dns.disabled": True, "network.proxy.type": 0, "fission.autostart": False},
        workspace=str(folder),
        gecko_log=str(folder / "gecko.log"),
    )
    try:
        driver.start_session()
        driver.timeout.implicit = driver.timeout.script = PATIENCE_SECONDS
        driver.set_window_rect(**WINDOW)
        yield (browser := Firefox(driver))
        del browser._driver
    finally:
        driver.cleanup()
        del driver
        gc.collect()  # its profile tidies up when collected, which fails once Python is shutting down


class WebKit:
    """Speaks W3C WebDriver to WebKitGTK, which has the engine of Safari."""

    def __init__(self, http, program):
        self._http, self._session = http, ""
        milliseconds = 1000 * PATIENCE_SECONDS
        wanted = {
            "webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]},
            "proxy": {"proxyType": "direct"},
            "timeouts": {"implicit": milliseconds, "script": milliseconds},
        }
        self._session = "/" + self.ask("", capabilities={"alwaysMatch": wanted})["sessionId"]
        self.ask("/window/rect", **WINDOW)

    def ask(self, command, method="POST", **fields):
        reply = self._http.request(
            method, f"/session{self._session}{command}", json=fields if method == "POST" else None
        )
        assert reply.is_success, (command, fields, reply.text)
        return reply.json()["value"]

    def open(self, address):
        self.ask("/url", url=address)

    def find(self, selector, using="css selector"):
        [element] = self.ask("/element", using=using, value=selector).values()
        return element

    def click(self, element):
        self.ask(f"/element/{element}/click")

    def type(self, element, text):
        self.ask(f"/element/{element}/value", text=text)

    def run(self, function, *arguments):
        return self.ask("/execute/sync", script=f"return ({function})(...arguments)", args=arguments)

    def drag(self, start, end):
        moves = [{"type": "pointerMove", "x": x, "y": y} for x, y in (start, end)]
        steps = [moves[0], {"type": "pointerDown", "button": 0}, moves[1], {"type": "pointerUp", "button": 0}]
        self.ask("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def screenshot(self):
        return base64.b64decode(self.ask("/screenshot", "GET"))


@contextmanager
def webkit(folder):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (program and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        missing("WebKit and a virtual screen (apt-get install webkit2gtk-driver xvfb)")
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
            stack.callback(process.terminate)
            return process

        screen = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE)
        environment = os.environ | {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "HOME": str(folder),
            "NO_AT_BRIDGE": "1",
        }
        port = free_port()
        start("WebKitWebDriver", f"--port={port}", env=environment)
        http = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=2 * PATIENCE_SECONDS, trust_env=False)
        stack.enter_context(http)
        wait_until(lambda: http.get("/status"), "WebKit's driver", ignoring=httpx.ConnectError)
        browser = WebKit(http, program)
        stack.callback(browser.ask, "", "DELETE")
        yield browser
