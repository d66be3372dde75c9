"""Lets Selenium drive Firefox through its own Marionette port, since Debian has no geckodriver."""

import json
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from selenium.webdriver.remote.command import Command

START_SECONDS = 60
PREFERENCES = {
    "marionette.port": 0,  # Any free one; Firefox writes it into the profile.
    "network.dns.disabled": True,
    "ui.prefersReducedMotion": 1,
    "devtools.console.stdout.content": True,
}
COMMANDS = {
    Command.NEW_SESSION: "WebDriver:NewSession",
    Command.SET_TIMEOUTS: "WebDriver:SetTimeouts",
    Command.SET_WINDOW_RECT: "WebDriver:SetWindowRect",
    Command.GET: "WebDriver:Navigate",
    Command.GO_BACK: "WebDriver:Back",
    Command.SWITCH_TO_FRAME: "WebDriver:SwitchToFrame",
    Command.W3C_EXECUTE_SCRIPT: "WebDriver:ExecuteScript",
    Command.W3C_EXECUTE_SCRIPT_ASYNC: "WebDriver:ExecuteAsyncScript",
    Command.W3C_ACTIONS: "WebDriver:PerformActions",
    Command.FIND_ELEMENT: "WebDriver:FindElement",
    Command.FIND_ELEMENTS: "WebDriver:FindElements",
    Command.FIND_CHILD_ELEMENT: "WebDriver:FindElement",
    Command.CLICK_ELEMENT: "WebDriver:ElementClick",
    Command.GET_ELEMENT_RECT: "WebDriver:GetElementRect",
    Command.GET_ELEMENT_TEXT: "WebDriver:GetElementText",
    Command.GET_ELEMENT_VALUE_OF_CSS_PROPERTY: "WebDriver:GetElementCSSValue",
    Command.SCREENSHOT: "WebDriver:TakeScreenshot",
    Command.QUIT: "Marionette:Quit",
}


class Marionette:
    """A headless Firefox, as a command executor for `webdriver.Remote`."""

    def __init__(self, firefox: str) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="firefox-")
        profile = Path(self._folder.name)
        lines = (f'user_pref("{key}", {json.dumps(value)});' for key, value in PREFERENCES.items())
        (profile / "user.js").write_text("\n".join(lines))
        with open(profile / "log", "w") as log:
            command = [firefox, "--headless", "--marionette", "--no-remote", "--profile", profile]
            self._process = subprocess.Popen(command, stdout=log, stderr=log)
        self._log = open(profile / "log", errors="replace")
        with socket.create_connection(("127.0.0.1", self._wait_for_port(profile))) as connection:
            self._stream = connection.makefile("rwb")
        self._receive()  # The greeting.

    def _wait_for_port(self, profile: Path) -> int:
        file = profile / "MarionetteActivePort"
        deadline = time.monotonic() + START_SECONDS
        while not (file.exists() and file.read_text()):
            if time.monotonic() > deadline or self._process.poll() is not None:
                self._process.kill()
                raise RuntimeError(f"Firefox did not start:\n{self._log.read()}")
            time.sleep(0.05)
        return int(file.read_text())

    def _receive(self) -> Any:
        length = b"".join(iter(lambda: self._stream.read(1).strip(b":"), b""))
        return json.loads(self._stream.read(int(length)))

    def execute(self, command: str, parameters: dict[str, Any]) -> dict[str, Any]:
        """Answers as a WebDriver server would."""
        parameters.pop("sessionId", None)
        if command == Command.NEW_SESSION:
            parameters = {}
        elif command == Command.FIND_CHILD_ELEMENT:
            parameters = {**parameters, "element": parameters["id"]}
        message = json.dumps([0, 0, COMMANDS[command], parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        if error:
            return {"status": 500, "value": json.dumps({"value": error})}
        return result if isinstance(result, dict) and "value" in result else {"value": result}

    def take_console_messages(self) -> list[str]:
        """The errors and warnings of pages. Firefox's own scripts log to the same file."""
        starts = ("JavaScript error", "JavaScript warning")
        logged = (line for line in self._log if line.startswith(starts))
        return [line for line in logged if " data:" in line or " file:" in line]

    def close(self) -> None:
        self._stream.close()
        self._process.wait()
        self._log.close()
        self._folder.cleanup()
